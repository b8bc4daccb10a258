/** PHP. */
import type { Language } from "../language.ts";
import { anyOf, HASH_COMMENTS, SLASH_COMMENTS } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const php: Language = {
  name: "php",
  files: ".php .phtml",
  interpreters: "php",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "php",
    comments: anyOf(SLASH_COMMENTS, HASH_COMMENTS),
    interpolation: /^"[^]*(?:\{[{$!][^}]*|\$\w+->|\$)$/,
    reach: "package",
    ignoresCase: true,
    beforeConstructed: /\bnew\s+[\p{L}\p{N}_\\]*$/iu,
    separateVariables: true,
    colonPaths: true,
    selfNames: ["this", "self", "static"],
    constructorNames: ["__construct"],
    typing: {
      memberOperators: ["->", "::", "\\"],
      dynamicVariables: true,
      primitives: /^(?:string|int|float|bool|array|void)$/,
      unknownTypes: /^(?:mixed|object|callable|iterable|Closure|stdClass|\w*Mock\w*)$/,
      makers: /^(?:app|resolve|createMock|createStub)$/,
    },
    importTarget: "declaration",
    usableWithoutImport: true,
    testMarks: "in doc comment too",
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [["composer.json", /"require" ?:/]],
    tests: [["composer.json", /^[ \t]*"test" ?:/m]],
  },
};
