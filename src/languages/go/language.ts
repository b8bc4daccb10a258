/** Go. */
import type { Language } from "../language.ts";
import { anyOf, QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const go: Language = {
  name: "go",
  files: ".go",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "go",
    strings: anyOf(QUOTED, /`[^`]*`?/),
    keysAreExpressions: true,
    implicitInterfaces: () => import("./interfaces.ts"),
    reach: "folder",
    selfInSignature: /^func \((\w+) /,
    openTypes: "folder",
    staticDispatch: true,
    typing: {
      memberOperators: ["."],
      squareGenerics: true,
      typeAssertions: true,
      optionalSecondValue: true,
      staticResults: true,
      primitives: /^(?:string|bool|byte|rune|error|u?int\d*|float\d+)$/,
      unknownTypes: /^(?:any|interface)$/,
      holders: /^Pointer$/,
      lists: /^Seq$/,
      elementMethods: /^Load$/,
      makers: /^(?:new|make)$/,
      // Few functions are generic, and any other result needs a type assertion.
      plainFunctions: /^(?!(?:.*\/)?(?:slices|maps|cmp|lo|errors)\.|sync\.Once).*\./,
    },
    importTarget: "folder",
    // The last part of the path that is not a major version.
    localModuleName: /([^/.-]+)(?:[/.]v\d+)?$/,
    usableWithoutImport: true,
    testNames: /^(?!TestMain$)(?:Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [["go.mod", /^require\b/m]],
  },
};
