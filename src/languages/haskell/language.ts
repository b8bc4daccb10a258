/** Haskell. */
import type { Language } from "../language.ts";

export const haskell: Language = {
  name: "haskell",
  files: ".hs",
  rules: {
    family: "haskell",
    reach: "file",
    // A definition can look just like a call.
    mayDefine: () => true,
    methodsAreFunctions: true,
    importsAreExports: true,
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
