/** Tells what a question asks for. It loads neither the index nor a parser. */
import { isReport } from "../../rank/query/report.ts";
import type { QueryType } from "../../result/answer.ts";
import { InputError } from "../../workspace/errors.ts";
import type { RouteName } from "./cues.ts";
import type { Intent } from "./intent.ts";
import { type Parts, readParts } from "./parts.ts";
import type { Lookup } from "./words.ts";

export interface Question extends Parts {
  /** The query as it would be typed: plain quotes and line ends, composed accents, no terminal escapes. */
  text: string;
  isReport: boolean;
}

/** Long bug reports have about 40,000. */
export const MAX_QUERY_CHARS = 1_000_000;

const TYPE_OF_ROUTE: Partial<Record<RouteName, QueryType>> = {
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

function typeOfWords(text: string): QueryType {
  if (COMPLAINS.test(text) && !ASKS.test(text)) return "PATTERN";
  const words = text.toLowerCase().replace("dependency injection", "").split(/[\s,:;?!()"']+/)
    .map((word) => word.replace(/\.$/, ""));
  return TYPE_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0] ?? "PATTERN";
}

/** Undefined for the routes that leave the type to the question's words. */
export function typeOfIntent({ route }: Intent): QueryType | undefined {
  return TYPE_OF_ROUTE[route];
}

/** With `lookup`, the index helps to tell names and places from ordinary words. */
export function readQuestion(query: string, lookup?: Lookup): Question {
  const text = cleaned(query);
  // The words of a report say nothing of its type, and a question with an exact answer fits on one line.
  if (isReport(text) || text.includes("\n")) {
    return { text, isReport: true, intents: [], places: [], topic: text, asks: false };
  }
  return { text, isReport: false, ...readParts(text, lookup) };
}

/** What a question asks for: `IMPORTS`, `FUNCTION`, `TESTS`, `SECURITY` or, by default, `PATTERN`. */
export function discoverQueryType(query: string): QueryType {
  const { isReport, intents: [first], topic } = readQuestion(query);
  return isReport ? "PATTERN" : (first && typeOfIntent(first)) ?? typeOfWords(topic);
}
