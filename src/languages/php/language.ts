/** PHP. */
import type { Language } from "../language.ts";
import { heredoc, NEVER } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const php: Language = {
  name: "php",
  files: ".php .phtml",
  interpreters: "php",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "php",
    // The tag `?>` ends a line comment too.
    comments: /(?:\/\/|#(?!\[))(?:[^?\n]|\?(?!>))*|\/\*[^]*?(?:\*\/|$)/,
    strings: /'[^'\\]*(?:\\[^][^'\\]*)*'?/,
    stringForms: [
      heredoc(/<<< ?'\w+/, { escape: NEVER }),
      heredoc(/<<< ?"?\w+/, { code: /\{(?=\$)/, escape: /\\./ }),
      { start: /"/, end: /"/, code: /\{(?=\$)/ },
      // The page around the code, with the tags and directives of Blade.
      {
        start: /^(?!<\?)|\?>|@endphp\b/,
        end: /<\?(?:php|=)?|@php\s(?!\()/,
        code: /\{(?=\{(?!--)|!!)|\B@\w+ ?\(/,
        escape: NEVER,
      },
    ],
    interpolation: /^["\n][^]*(?<!\\)\$(?:\w+->)?$|\s:[\w-]+="[^"]*$/,
    reach: "package",
    namespaceSeparator: "\\",
    ignoresCase: true,
    beforeConstructed: /\bnew\s+[\p{L}\p{N}_\\]*$/iu,
    separateVariables: true,
    colonPaths: true,
    selfNames: ["this", "self", "static"],
    constructorNames: ["__construct"],
    typing: {
      memberOperators: ["->", "::", "\\"],
      dynamicVariables: true,
      outerVariables: /(?:\buse ?\((?=[^)\n]*&)|\bglobal )([$\w,& ]+)/g,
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
