/** C#. */
import type { Language } from "../language.ts";
import { TRIPLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const csharp: Language = {
  name: "csharp",
  files: ".cs .csx",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "csharp",
    strings: new RegExp(`\\$?(?:@\\$?"[^"]*"?|${TRIPLE_QUOTED.source})`),
    interpolation: /^@?\$[^]*\{[^{}]*$/,
    reach: "package",
    overloadsAcrossFiles: () => true,
    // A method that implements an interface explicitly is written after the interface's name and a dot.
    mayDefine: (before) => /[\w>\]?] [\w.]*(?:<.*>)?\.$/.test(before) || undefined,
    selfNames: ["this"],
    implicitSelf: true,
    openTypes: "reopened",
    overloadsInherited: true,
    importTarget: "declaration",
    packagesIgnoreFolders: true,
    usableWithoutImport: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
};
