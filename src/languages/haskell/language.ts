/** Haskell. */
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

export const haskell: Language = {
  name: "haskell",
  files: ".hs",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "haskell",
    reach: "file",
    // A definition can look just like a call.
    mayDefine: () => true,
    methodsAreFunctions: true,
    importsAreExports: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
