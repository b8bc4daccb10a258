/** The kinds of risk that `audit` reports, and the rules of every language for them. */
import type { AuditRule, RiskKind } from "../../languages/audit.ts";
import type { Language } from "../../languages/language.ts";
import { LANGUAGES } from "../../languages/table.ts";

export interface Kind {
  cwe: string;
  /** The words of a topic that select it. */
  topic: RegExp;
  /** The risk lies in what is passed, so a call with only constant arguments ranks lower. */
  needsInput?: true;
}

/** The gravest first. */
export const KINDS = {
  "code-evaluation": { cwe: "CWE-95", topic: /^(?:eval(?:s|uat\w+)?|exec|execution|rce)$/, needsInput: true },
  "shell-command": { cwe: "CWE-78", topic: /^(?:shells?|commands?|exec|subprocess\w*|spawn\w*)$/, needsInput: true },
  "unsafe-deserialization": { cwe: "CWE-502", topic: /^(?:(?:de|un)?seriali[sz]\w+|unpickl\w+)$/, needsInput: true },
  "sql-injection": { cwe: "CWE-89", topic: /^(?:sqli?|quer(?:y|ies))$/ },
  "disabled-tls-check": { cwe: "CWE-295", topic: /^(?:tls|ssl|https|cert\w*|verif\w+)$/ },
  "raw-html": { cwe: "CWE-79", topic: /^(?:html|xss|scripting|unescaped)$/, needsInput: true },
  "unsafe-c-string": { cwe: "CWE-120", topic: /^(?:buffers?|overflows?|overruns?|memory|c)$/, needsInput: true },
  "weak-hash": { cwe: "CWE-328", topic: /^(?:hash\w*|digests?|crypto\w*|md5|sha1)$/ },
} satisfies Record<RiskKind, Kind>;
export type KindName = keyof typeof KINDS;

/** Words that select kinds only when no other word does: `SQL injection` is not about shells. */
export const BROAD_TOPICS: Record<string, KindName[]> = {
  injection: ["code-evaluation", "shell-command", "sql-injection", "raw-html"],
  string: ["unsafe-c-string"],
};

export interface Rule extends AuditRule {
  languages: Language[];
}

const pairs = LANGUAGES.flatMap((language) => language.audit?.rules.map((rule) => ({ rule, language })) ?? []);
const order = Object.keys(KINDS);

/** The rules of all languages, the gravest first. A rule that several languages share is listed once. */
export const RULES: readonly Rule[] = [...Map.groupBy(pairs, ({ rule }) => rule)]
  .map(([rule, uses]) => ({ ...rule, languages: uses.map(({ language }) => language) }))
  .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
