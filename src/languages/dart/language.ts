/** Dart. */
import type { Language } from "../language.ts";
import { DOLLAR_INTERPOLATION, TRIPLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const dart: Language = {
  name: "dart",
  files: ".dart",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "dart",
    strings: TRIPLE_QUOTED,
    interpolation: DOLLAR_INTERPOLATION,
    reach: "file",
    capitalsAreTypes: true,
    // A definition can look just like a call.
    mayDefine: () => true,
    selfNames: ["this"],
    implicitSelf: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["pubspec.yaml", /\bdependencies ?[{:]/]],
  },
};
