/** Dart. */
import type { Language } from "../language.ts";

export const dart: Language = {
  name: "dart",
  files: ".dart",
  rules: {
    family: "dart",
    reach: "file",
    capitalsAreTypes: true,
    // A definition can look just like a call.
    mayDefine: () => true,
    selfNames: ["this"],
    implicitSelf: true,
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
