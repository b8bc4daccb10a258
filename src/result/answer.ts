/** The one result shape, shared by every operation that cites code. */
import type { SourceText } from "../workspace/text.ts";
import type { Note } from "./notes.ts";

/** What a question asks for. */
export const QueryType = {
  IMPORTS: "IMPORTS",
  FUNCTION: "FUNCTION",
  TESTS: "TESTS",
  PATTERN: "PATTERN",
  SECURITY: "SECURITY",
} as const;
export type QueryType = keyof typeof QueryType;

/** One line of a file, verbatim. A long line is shortened, with `…` where it was cut. */
export interface QuotedLine {
  line: number;
  text: string;
  /** In a digest, where `text` describes the lines from `line` to here and does not quote them. */
  endLine?: number;
}

export interface Citation {
  /** `path:startLine`. */
  file: string;
  /** Relative to the work dir, with `/`. */
  path: string;
  /** Lines start at 1 and are inclusive. */
  startLine: number;
  endLine: number;
  /** The qualified name of the definition that is cited or that holds the cited lines. Empty if there is none. */
  symbol: string;
  /** What is cited: a kind of definition, or `call`, `import`, `match`, `file` and the like. */
  type: string;
  /** From 0 to 1. */
  score: number;
  /** Whether this is one of the likeliest answers. Only primary results quote more than their snippet. */
  primary: boolean;
  /** The most informative line, without its indentation. */
  snippet: string;
  /** Why it is cited, in a few words. */
  reason: string;
  /** The lines that are quoted, the most informative first. Text output shows as many as fit. */
  lines?: QuotedLine[];
  /** `snippet` and `lines` describe the source, which is metadata, and do not quote it. */
  isDigest?: true;
  /** Of a definition: its signature, on one line. */
  signature?: string;
  /** Of an entry of an outline: how many definitions enclose it. */
  depth?: number;
  /** With `verbose`: what each ranking signal added to the score. */
  signals?: Record<string, number>;
}

/** What an operation found. Other operations and `explore` read it, so nothing in it has to be parsed back. */
export interface Findings<Result extends Citation = Citation> {
  /** The best first. */
  results: Result[];
  /** What was skipped, cut, withheld or unmatched. */
  notes: Note[];
  /** The notes that put the whole answer in doubt. Text output starts with them. */
  warnings?: string[];
  /** How many results there are in all, where `results` is the start of a longer list. */
  total?: number;
}

/** The findings with more notes after their own. */
export function withNotes<Found extends Findings>(found: Found, notes: Note[]): Found {
  return { ...found, notes: [...found.notes, ...notes] };
}

/** How many results were counted but not cited. */
export function uncitedIn(parts: Findings[]): number {
  return parts.reduce((sum, { results, total = results.length }) => sum + total - results.length, 0);
}

/** Findings as the caller gets them, with the notes in English. */
export interface Answer extends Findings {
  query: string;
  queryType: QueryType;
  notes: string[];
}

/** The most characters of one line that capped output shows. */
export const MAX_LINE_CHARS = 200;

/** The line if it is short, else the part around the offset `focus`. */
export function windowOf(line: string, focus = 0, width = MAX_LINE_CHARS): string {
  if (line.length <= width) return line;
  const start = Math.max(0, Math.min(focus - (width >> 2), line.length - width));
  const end = start + width;
  return `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}

export interface CitationDraft extends Pick<Citation, "path" | "startLine" | "type" | "reason"> {
  endLine?: number;
  symbol?: string;
  score?: number;
  primary?: boolean;
  /** The numbers of the lines to quote, the most informative first. The default is the first line. */
  quote?: readonly number[];
  /** What must stay visible of a line that is too long to print whole: a name, or a function that finds its offset. */
  focus?: string | ((line: string) => number);
}

/** The lines with these numbers. `focus` is as in `CitationDraft`. */
export function quotedLines(
  source: SourceText,
  numbers: readonly number[],
  focus: CitationDraft["focus"] = "",
): QuotedLine[] {
  const offsetIn = (text: string) => typeof focus === "string" ? text.indexOf(focus) : focus(text);
  return numbers.map((line) => {
    const text = source.line(line) ?? "";
    return { line, text: text.length > MAX_LINE_CHARS ? windowOf(text, offsetIn(text)) : text };
  });
}

/** Completes a citation with text from its file. */
export function cite(source: SourceText, draft: CitationDraft): Citation {
  const { path, startLine, endLine = startLine, symbol = "", type, primary = false, reason, focus } = draft;
  const numbers = draft.quote?.length ? [...new Set(draft.quote)] : [startLine];
  const lines = quotedLines(source, primary ? numbers : numbers.slice(0, 1), focus);
  const score = Math.round((draft.score ?? 1) * 1000) / 1000;
  const snippet = lines[0]!.text.trim();
  const citation = { file: `${path}:${startLine}`, path, startLine, endLine, symbol, type, score, primary, snippet };
  return primary ? { ...citation, reason, lines } : { ...citation, reason };
}
