/** The language of 1C:Enterprise, and OneScript, which runs it outside that platform. */
import { idOf, isNamed } from "./modules.ts";
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

const DEFINING_WORD = /(?:процедура|функция|procedure|function)\s+$|перем\s|var\s/i;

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
    importTarget: "library",
    usableWithoutImport: true,
    globalModules: { idOf, isNamed },
  },
  audit,
  imports: () => import("./imports.ts"),
};
