/** Haskell. */
import type { Language } from "../language.ts";
import { anyOf, CHARACTER, DOUBLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const haskell: Language = {
  name: "haskell",
  files: ".hs",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "haskell",
    comments: /\{-(?!#)[^]*?(?:-\}|$)|--(?![!#$%&*+./<=>?@^|~]).*/,
    strings: anyOf(DOUBLE_QUOTED, CHARACTER),
    implementationHeader: /^instance\s+(?:[^=\n]*=>\s*)?(?<bases>[\w.]+) +\(?(?<type>[\w.]+)/gm,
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
