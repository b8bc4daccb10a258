/** Puts what a search found into the result shape that all operations share. */
import { type Answer, type Citation, QueryType, type QuotedLine } from "../../result/answer.ts";

const FIRST_LINE: QuotedLine = { line: 1, text: "" };

export function citationOf(path: string, type: string, reason: string, { line, text } = FIRST_LINE): Citation {
  const place = { file: `${path}:${line}`, path, startLine: line, endLine: line };
  return { ...place, symbol: "", type, score: 1, primary: false, snippet: text.trim(), reason };
}

export function answerOf(query: string, results: Citation[], notes: string[]): Answer {
  return { query, queryType: QueryType.PATTERN, results, notes };
}
