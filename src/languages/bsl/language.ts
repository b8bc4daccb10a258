/** The language of 1C:Enterprise, and OneScript, which runs it outside that platform. */
import { FOLDERS } from "./kinds.ts";
import { fitOfMetadata, fitOfProcedure, idOf, isNamed } from "./modules.ts";
import type { Language } from "../language.ts";
import type { PlatformEntry } from "../platform.ts";
import { audit } from "./audit.ts";

const DEFINING_WORD = /(?:процедура|функция|procedure|function)\s+$|перем\s|var\s/i;

export const enterprise: PlatformEntry = {
  family: "bsl",
  marks: ["MetaDataObject", "mdclass", "КонецПроцедуры", "EndProcedure"],
  load: () => import("./platform/platform.ts"),
};

export const bsl: Language = {
  name: "bsl",
  files: ".bsl .os",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  parseLimit: 16 * 2 ** 20,
  rules: {
    family: "bsl",
    reach: "file",
    ignoresCase: true,
    separateVariables: true,
    mayDefine: (before, after) => DEFINING_WORD.test(before) || (before.trim() === "" && !/^\s*[(.=]/.test(after)),
    selfNames: ["ЭтотОбъект", "ThisObject"],
    comments: /\/\/.*/,
    strings: /["|][^"\n]*(?:""[^"\n]*)*"?/,
    importTarget: "library",
    usableWithoutImport: true,
    globalModules: { idOf, isNamed, fitOfOwners: fitOfProcedure },
  },
  audit,
  imports: () => import("./imports.ts"),
};

/** The XML that declares a configuration's objects, forms and rights. */
export const metadata: Language = {
  name: "1c-metadata",
  files: ".mdo .form .rights .dcs",
  // A path only makes a file a candidate. Its root element decides.
  paths: new RegExp(
    String.raw`\.xml$(?<=(?:^|/)(?:Configuration|Ext/(?:Form|Rights|Template|Predefined|Content)|` +
      String.raw`(?:${FOLDERS.join("|")}|Forms|Templates)/[^/]+)\.xml)`,
  ),
  syntax: () => import("./metadata/syntax.ts"),
  hasScanner: true,
  parseLimit: 16 * 2 ** 20,
  rules: {
    family: "bsl",
    isMetadata: true,
    reach: "file",
    ignoresCase: true,
    separateVariables: true,
    mayDefine: (before) => /(?:<(?:name|form|template)>| name=")$/i.test(before),
    selfNames: [],
    comments: /<!--[^]*?-->/,
    strings: /"[^"\n]*"|>[^<]+/,
    globalModules: { idOf, isNamed: () => false, fitOfOwners: fitOfMetadata },
  },
};
