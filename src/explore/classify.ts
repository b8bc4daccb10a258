/** Tells what a question asks for, from its form and its words alone. It loads neither the index nor a parser. */
import { selectRules } from "../operations/audit/topics.ts";
import { isReport } from "../rank/query/report.ts";
import type { QueryType } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import type { FormRoute } from "./form_patterns.ts";
import { type Intent, readForm } from "./forms.ts";

export interface Question {
  /** The query as it would be typed: plain quotes and line ends, composed accents, no terminal escapes. */
  text: string;
  type: QueryType;
  /** Set if the question has an exact answer. */
  form?: Intent;
}

/** Long bug reports have about 40,000. */
export const MAX_QUERY_CHARS = 1_000_000;

const TYPE_OF_ROUTE: Partial<Record<FormRoute, QueryType>> = {
  audit: "SECURITY",
  callees: "FUNCTION",
  callers: "FUNCTION",
  definition: "FUNCTION",
  dependencies: "IMPORTS",
  importers: "IMPORTS",
  imports: "IMPORTS",
  outline: "FUNCTION",
  subtypes: "FUNCTION",
  suite: "TESTS",
  tests: "TESTS",
  trace: "FUNCTION",
  understand: "FUNCTION",
};

/** The first type that has a word in the question wins. */
const TYPE_WORDS: [QueryType, RegExp][] = [
  ["SECURITY", /^(?:security|audits?|eval|malicious|vulnerabilit(?:y|ies)|insecure)$/],
  ["TESTS", /^(?:tests?|specs?|unittests?)$/],
  ["IMPORTS", /^(?:imports?|imported|dependenc(?:y|ies)|requires?)$/],
  ["FUNCTION", /^(?:functions?|methods?|defs?|class(?:es)?|understand)$/],
];

const ASKS = /^(?:how|what|which|where|who|find|show|list|understand|explain|audit|check|are|is)\b/i;
const COMPLAINS =
  /\b(?:fail(?:s|ed|ing)|crash(?:es|ed)?|raises|throws|hangs|breaks|broken?|wrong|should|cannot|when|after|not)\b|n't\b|(?:Error|Exception):/i;
/** Words that ask for dangerous code, as opposed to naming a feature such as `sql` or `hash`. */
const ASKS_FOR_AUDIT =
  /\b(?:security|audit|eval|malicious|vulnerab\w+|insecure|unsafe|dangerous|risky|weak|injections?|xss|rce|cwe-\d+|overflows?|raw html|(?:built from|concatenated) strings|disabled? (?:tls|ssl|cert\w*))\b/i;

/** The escape sequences of ECMA-48: colours and cursor moves, strings such as links and titles, and the short ones. */
// deno-lint-ignore no-control-regex
const TERMINAL_ESCAPE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\x9c\n]*[\x07\x9c]?|\x1b[ -/]*[0-~]/g;

function cleaned(query: string): string {
  if (query.length > MAX_QUERY_CHARS) throw new InputError(`the query is longer than ${MAX_QUERY_CHARS} characters`);
  const text = query.replace(TERMINAL_ESCAPE, "").normalize("NFC").replace(/\r\n?/g, "\n").replace(
    /[\u2018\u2019]/g,
    "'",
  )
    .replace(/[\u201c\u201d]/g, '"').replaceAll("\u00a0", " ").replace(/[\ufeff\u200b]/g, "").trim();
  if (text === "") throw new InputError("the query is empty");
  return text;
}

/** A request for an audit says nothing but that, its topics and perhaps a place. */
function auditForm(text: string, form: Intent | undefined): Intent | undefined {
  const isAboutOneName = form && !["symbol", "uses", "callers"].includes(form.route);
  if (isAboutOneName || (form?.isCode && !/^(?:[A-Z]+|CWE-\d+)$/.test(form.subject))) return undefined;
  const place = / (?:in|under|of) (\S*[./]\S*?)[?.]?$/.exec(text);
  const topic = place ? text.slice(0, place.index) : text;
  if (!ASKS_FOR_AUDIT.test(topic)) return undefined;
  const isExplicit = /^(?:security )?audit(?: security)?:/i.test(topic);
  if (!isExplicit && selectRules(topic).unknown.length > 0) return undefined;
  return { route: "audit", subject: topic, isCode: false, ...(place && { place: place[1] }) };
}

function typeOfWords(text: string): QueryType {
  if (COMPLAINS.test(text) && !ASKS.test(text)) return "PATTERN";
  const words = text.toLowerCase().replace("dependency injection", "").split(/[\s,:;?!()"']+/)
    .map((word) => word.replace(/\.$/, ""));
  return TYPE_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0] ?? "PATTERN";
}

/** Undefined for the forms that leave the type to the question's words. */
export function typeOfForm({ route }: Intent): QueryType | undefined {
  return TYPE_OF_ROUTE[route];
}

export function readQuestion(query: string): Question {
  const text = cleaned(query);
  // The words of a report say nothing of its type, and every wording that has a route fits on one line.
  if (isReport(text) || text.includes("\n")) return { text, type: "PATTERN" };
  const plain = readForm(text);
  const form = auditForm(text, plain) ?? plain;
  return { text, type: (form && typeOfForm(form)) ?? typeOfWords(text), form };
}

/** What a question asks for: `IMPORTS`, `FUNCTION`, `TESTS`, `SECURITY` or, by default, `PATTERN`. */
export function discoverQueryType(query: string): QueryType {
  return readQuestion(query).type;
}
