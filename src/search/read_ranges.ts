/** Reads several ranges as one answer, so that they can share a budget. */
import type { Findings, QuotedLine } from "../result/answer.ts";
import { windowOf } from "../result/answer.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { citationOf } from "./output/answers.ts";
import { rangeOf, RangeReader } from "./read.ts";
import { MAX_READ_CHARS } from "./output/read_output.ts";

export interface RangeLimits {
  maxLines: number;
  maxBytes: number;
}

/** Cites one range whole, and quotes its lines up to the limits. */
export function citeRange(workspace: Workspace, target: string, { maxLines, maxBytes }: RangeLimits): Findings {
  const reader = new RangeReader(workspace, rangeOf(workspace, target));
  const width = maxLines === Infinity && maxBytes === Infinity ? Infinity : MAX_READ_CHARS;
  const lines: QuotedLine[] = [];
  let room = maxBytes;
  let endLine = 0;
  for (const batch of reader) {
    for (const { line, text } of batch) {
      endLine = line;
      if (lines.length >= maxLines || room < 0) continue;
      lines.push({ line, text: windowOf(text, 0, width) });
      room -= Math.min(text.length, width) + 1;
    }
  }
  if (lines.length === 0) return { results: [], notes: reader.notes };
  const citation = citationOf(reader.path, "file", "was asked for", lines[0]);
  return { results: [{ ...citation, endLine, primary: true, lines }], notes: [] };
}
