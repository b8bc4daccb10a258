/** C#. */
import type { Language } from "../language.ts";
import { anyOf, NEVER, TRIPLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const csharp: Language = {
  name: "csharp",
  files: ".cs .csx",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "csharp",
    strings: anyOf(/@"[^"]*(?:""[^"]*)*"?/, TRIPLE_QUOTED),
    stringForms: [
      { start: /\$\$"""/, end: /"""/, code: /\{\{/, escape: NEVER },
      { start: /\$"""/, end: /"""/, code: /\{/, escape: NEVER },
      { start: /\$@"|@\$"/, end: /"/, code: /\{(?!\{)/, escape: /""|\{\{/ },
      { start: /\$"/, end: /["\n]/, code: /\{(?!\{)/, escape: /\\.|\{\{/ },
    ],
    reach: "package",
    overloadsAcrossFiles: () => true,
    // A method that implements an interface explicitly is written after the interface's name and a dot.
    mayDefine: (before) => /[\w>\]?] [\w.]*(?:<.*>)?\.$/.test(before) || undefined,
    selfNames: ["this"],
    implicitSelf: true,
    openTypes: "reopened",
    typing: {
      memberOperators: ["."],
      prefixCasts: true,
      staticResults: true,
      countsArguments: true,
      overrides: /\boverride\b/,
      rootType: "object",
      lambdaArrow: "=>",
      primitives: /^(?:string|u?int|u?long|u?short|byte|char|bool|float|double|decimal|object|void)$/,
      unknownTypes: /^(?:var|dynamic)$/,
      holders: /^(?:Task|ValueTask|Lazy|Nullable|IOptions\w*|Mock)$/,
      lists: /^(?:\w*(?:List|Set|Queue|Stack|Collection|Enumerable|Array|Span)|IQueryable)$/,
      maps: /^\w*Dictionary$/,
      elementMethods: /^(?:(?:First|Last|Single)(?:OrDefault)?|ElementAt|Find|Peek|Pop|Dequeue|Value|Result|Object)$/,
      viewMethods:
        /^(?:Where|(?:Order|Then)By(?:Descending)?|Distinct|Skip|Take|ToList|ToArray|Values|ConfigureAwait)$/,
      callbackMethods:
        /^(?:ForEach|Select|SelectMany|Where|Any|All|Count|Find|(?:First|Last|Single)(?:OrDefault)?|OrderBy|GroupBy)$/,
      openMembers: /^(?:ViewBag|Aggregate|Zip|Join|ToDictionary)$/,
      makers: /^Get(?:Required)?Service$/,
      rootMembers: /^(?:ToString|Equals|GetHashCode|GetType)$/,
      extensions: /(?:\(|^)\s*this /,
    },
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
