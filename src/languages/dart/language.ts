/** Dart. */
import type { Language } from "../language.ts";
import { quotedWithCode } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const dart: Language = {
  name: "dart",
  files: ".dart",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "dart",
    strings: /\br(?:"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)|"[^"\n]*"?|'[^'\n]*'?)/,
    stringForms: [...quotedWithCode('"', /\$\{/), ...quotedWithCode("'", /\$\{/)],
    interpolation: /^["'][^]*(?<!\\)\$$/,
    reach: "file",
    capitalsAreTypes: true,
    // A definition can look just like a call.
    mayDefine: () => true,
    selfNames: ["this"],
    implicitSelf: true,
    typing: {
      memberOperators: ["."],
      primitives: /^(?:String|int|double|num|bool|void)$/,
      unknownTypes: /^(?:dynamic|Object|Function)$/,
      holders: /^(?:Future|FutureOr)$/,
      lists: /^(?:List|Set|Iterable|Queue|Stream)$/,
      maps: /^\w*Map$/,
      elementMethods: /^(?:first|last|single|firstWhere|elementAt|removeLast)$/,
      viewMethods: /^(?:where|toList|toSet|reversed|values)$/,
      callbackMethods: /^(?:forEach|map|where|any|every|firstWhere|then|listen)$/,
      getters: /\bget \w+/,
      extensions: /^\s*extension /,
    },
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["pubspec.yaml", /\bdependencies ?[{:]/]],
  },
};
