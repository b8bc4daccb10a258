/** Java, Kotlin and Scala, which call each other and share their build tools. */
import type { Language } from "../language.ts";
import { anyOf, CHARACTER, DOLLAR_INTERPOLATION, DOUBLE_QUOTED, NEVER, TRIPLE_QUOTED } from "../shared/literals.ts";
import type { Rules, StringForm, TypingRules } from "../rules.ts";
import { audit, auditWithInterpolation } from "./audit.ts";

/** The head of a block in which `this` stays what it was. */
const KOTLIN_PLAIN_BLOCK =
  /\b(?:fun|class|object|constructor|init|if|else|for|while|do|when|try|catch|finally)\b|(?:->|\$|\.(?:let|also|forEach|map|filter))\s*$|^\s*\)(?::.*)?\s*$/;

/** The base of the anonymous class whose body follows this text, as after `new Disk()`. */
function typeOfAnonymousClass(head: string): string | undefined {
  return /\bnew ([\w.]+)(?:<.*>|\[.*\])?(?:\((?:[^()]|\([^()]*\))*\))?\s*$/.exec(head)?.[1];
}

const typing: TypingRules = {
  memberOperators: [".", "::"],
  staticResults: true,
  primitives: /^(?:String|StringBuilder|StringBuffer|int|long|short|byte|char|boolean|float|double|void)$/,
  unknownTypes: /^(?:var|Any|AnyRef|dynamic)$/,
  holders:
    /^(?:Optional|Option|Supplier|Provider|Callable|(?:Completable)?Future|Deferred|ThreadLocal|(?:Atomic|Weak|Soft)Reference)$/,
  lists: /^(?:\w*(?:List|Set|Queue|Deque|Collection|Iterable|Iterator)|Stream|Stack|Vector|Array|Seq|Sequence|Flow)$/,
  maps: /^\w*Map$/,
  elementMethods:
    /^(?:get|getFirst|getLast|getOrDefault|getOrElse|computeIfAbsent|orElse\w*|next|peek|poll|pop|join|first|last|head|find|(?:first|last|single|get|elementAt|random|m(?:in|ax)(?:By)?|remove\w+)OrNull)$/,
  viewMethods: /^(?:stream|iterator|values|filter|sorted|sortedBy|distinct|limit|toList|findFirst|findAny)$/,
  callbackMethods:
    /^(?:forEach|foreach|map|flatMap|mapTo\w+|filter|removeIf|ifPresent|\w+Match|any|all|exists|find|thenApply|thenAccept)$/,
  rootMembers: /^(?:toString|equals|hashCode|getClass|clone|name|ordinal|compareTo)$/,
  plainFunctions:
    /(?:^|\.)(?:String|Integer|Long|Double|Boolean|Character|Math|Pattern|Paths?|Files|Calendar|Instant|Duration|Local\w+|Big\w+)\.\w+$/,
  overrides: /@Override\b|\boverride\b/,
  classTypes: /^K?Class$/,
  openMembers: /^(?:transform|collect|query|let|run|pipe|fold\w*|zip|mapNotNull|mapIndexed|associate\w*)$/,
  mappingMethods: /^(?:map|thenApply)$/,
  plainMembers: /^(?:size|length|toString|hashCode|getClass)$/,
  genericFunctions: [
    [/\bObjects\.requireNonNull$|\bPreconditions\.checkNotNull$/, "argument"],
    [/\bOptional\.of(?:Nullable)?$/, "holder"],
    [/\bArrays\.stream$|\bCollections\.unmodifiable(?:List|Set|Collection)$|\b(?:List|Set)\.copyOf$/, "elements"],
  ],
  makers: /^(?:mock|asInstanceOf)$/,
};

const rules: Rules = {
  family: "jvm",
  strings: TRIPLE_QUOTED,
  reach: "package",
  capitalsAreTypes: true,
  selfNames: ["this"],
  implicitSelf: true,
  overloadsInherited: true,
  importTarget: "declaration",
  packagesDoNotNest: true,
  usableWithoutImport: true,
};

const shared = {
  rules,
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
};

/** The strings of Kotlin and Scala that may hold `${…}`. `prefix` is the pattern of what must stand before one. */
function stringsWithCode(prefix: string): StringForm[] {
  return [
    { start: new RegExp(`${prefix}"""`), end: /"{3,}/, code: /\$\{/, escape: NEVER },
    { start: new RegExp(`${prefix}"`), end: /["\n]/, code: /\$\{/ },
  ];
}

export const java: Language = {
  ...shared,
  name: "java",
  files: ".java",
  syntax: () => import("./java_syntax.ts"),
  rules: {
    ...rules,
    separateVariables: true,
    fieldsAreNotCallable: true,
    typing: {
      ...typing,
      prefixCasts: true,
      countsArguments: true,
      lambdaArrow: "->",
      functionalInterfaces: true,
      rootType: "Object",
      typeOfSelfIn: typeOfAnonymousClass,
    },
  },
  manifests: {
    dependencies: [["pom.xml", /<dependencies>/], ["build.gradle build.gradle.kts", /\bdependencies ?[{:]/]],
  },
};

export const kotlin: Language = {
  ...shared,
  name: "kotlin",
  files: ".kt .kts",
  syntax: () => import("./kotlin_syntax.ts"),
  audit: auditWithInterpolation,
  rules: {
    ...rules,
    strings: CHARACTER,
    stringForms: stringsWithCode(""),
    interpolation: DOLLAR_INTERPOLATION,
    overloadsAcrossFiles: () => true,
    constructorNames: ["constructor"],
    companionName: "Companion",
    typing: {
      ...typing,
      copyMethods: /^(?:copy|apply|also)$/,
      extensions: /\bfun (?:<.*?> )?[\w.<>?, *]+\.\w+\(|\bva[lr] (?:<.*?> )?[\w.<>?*]+\.\w+/,
      typeOfSelfIn(head, isForField) {
        const written = /\bfun (?:<.*?> )?([\w.]+)(?:<.*>)?\??\.\w+\(|\bobject ?: ([\w.]+)/.exec(head);
        if (written) return written[1] ?? written[2];
        // Many classes have fields of the same name, so those are doubted only where a lambda surely has a receiver.
        if (isForField) return /\bwith ?\(|\.(?:apply|run)\s*$/.test(head) ? "" : undefined;
        // Any other block is a lambda, and any lambda may have a receiver.
        return KOTLIN_PLAIN_BLOCK.test(head) ? undefined : "";
      },
    },
    openTypes: "extended",
    packagesHoldValues: true,
  },
};

export const scala: Language = {
  ...shared,
  name: "scala",
  files: ".scala .sc .sbt",
  syntax: () => import("./scala_syntax.ts"),
  audit: auditWithInterpolation,
  rules: {
    ...rules,
    strings: anyOf(/"""[^]*?(?:"{3,}|$)/, DOUBLE_QUOTED, CHARACTER),
    stringForms: stringsWithCode("(?<=\\w)"),
    interpolation: DOLLAR_INTERPOLATION,
    overloadsAcrossFiles: () => true,
    // A definition can look just like a call.
    mayDefine: () => true,
    typing: {
      ...typing,
      memberOperators: ["."],
      squareGenerics: true,
      copyMethods: /^copy$/,
      factoryMethod: "apply",
      typeOfSelfIn: typeOfAnonymousClass,
      getters: /\bdef \w+\s*[:=]/,
      extensions: /\b(?:implicit|extension)\b|Ops\b/,
    },
  },
  manifests: {
    dependencies: [["build.sbt", /\blibraryDependencies\b/]],
  },
};
