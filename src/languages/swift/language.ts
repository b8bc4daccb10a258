/** Swift. */
import type { Language } from "../language.ts";
import { NEVER, quotedWithCode } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const swift: Language = {
  name: "swift",
  files: ".swift",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "swift",
    strings: NEVER,
    stringForms: [
      { start: /#"""/, end: /"""#/, code: /\\#\(/, escape: NEVER },
      { start: /#"/, end: /"#|\n/, code: /\\#\(/, escape: NEVER },
      ...quotedWithCode('"', /\\\(/),
    ],
    implementationHeader: /\bextension (?<type>[\w.]+) *: *(?<bases>[\w.@, ]+?)(?= where\b|\s*\{)/gm,
    reach: "everywhere",
    capitalsAreTypes: true,
    overloadsAcrossFiles: () => true,
    selfNames: ["self", "Self"],
    constructorNames: ["init"],
    implicitSelf: true,
    openTypes: "extended",
    typing: {
      memberOperators: ["."],
      staticResults: true,
      primitives: /^(?:String|Int|Double|Bool|Void)$/,
      unknownTypes: /^(?:Any|AnyObject|Type)$/,
      wrappers: /^Optional$/,
      lists: /^(?:Array|Set)$/,
      maps: /^Dictionary$/,
      elementMethods: /^(?:first|last|popLast|removeFirst|removeLast)$/,
      viewMethods: /^(?:filter|sorted|reversed|values)$/,
      openMembers: /^reduce$/,
      callbackMethods: /^(?:forEach|map|compactMap|flatMap|filter)$/,
    },
    overloadsInherited: true,
    importTarget: "library",
    usableWithoutImport: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["Package.swift", /\bdependencies ?[{:]/]],
  },
};
