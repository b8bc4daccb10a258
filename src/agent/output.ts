/** What a tool gives back, and how a turn's outputs share one budget. */
import { inert } from "./inert.ts";

export interface Range {
  path: string;
  startLine: number;
  endLine: number;
}

/** One line of output. */
export interface Row {
  text: string;
  /** The lines that the model has seen once it is sent this row. */
  shows?: Range;
}

export interface ToolOutput {
  rows: Row[];
  /** Lines that follow the rows, whatever is cut. */
  notices?: string[];
  /** The line that opens a code fence around the rows that were kept. */
  fence?(kept: number): string;
  /** How to get what was cut. */
  advice?(kept: number): string;
  /** The call failed or found nothing. */
  isFruitless?: boolean;
}

/** Room for a fence and the notices. */
const FRAME_CHARS = 250;

export function fruitless(text: string): ToolOutput {
  return { rows: [], notices: [text], isFruitless: true };
}

export function lineRow(text: string, path: string, line: number): Row {
  return { text, shows: { path, startLine: line, endLine: line } };
}

/** Shares out `budget`: a small need is met in full, and the large ones split the rest evenly. */
function sharesOf(needs: number[], budget: number): number[] {
  const shares = [...needs];
  const order = [...needs.keys()].sort((a, b) => needs[a]! - needs[b]!);
  for (const [rank, at] of order.entries()) {
    shares[at] = Math.min(needs[at]!, Math.floor(budget / (order.length - rank)));
    budget -= shares[at];
  }
  return shares;
}

/** The text of each output within a budget for all of them, and the lines of files that it shows. */
export function fitOutputs(outputs: ToolOutput[], budget: number): { text: string; shown: Range[] }[] {
  const texts = outputs.map(({ rows }) => rows.map((row) => inert(row.text)));
  const needs = texts.map((lines) => lines.reduce((sum, line) => sum + line.length + 1, 0));
  const shares = sharesOf(needs, Math.max(budget / 2, budget - FRAME_CHARS * outputs.length));
  return outputs.map(({ rows, notices = [], fence, advice }, at) => {
    let room = shares[at]!;
    const kept = texts[at]!.filter((line) => (room -= line.length + 1) >= 0);
    const body = fence && kept.length > 0 ? ["```" + inert(fence(kept.length)), ...kept, "```"] : kept;
    const cut = `[Cut to fit this turn's output. ${advice?.(kept.length) ?? "Narrow the search."}]`;
    return {
      text: [...body, ...kept.length < rows.length ? [cut] : notices.map(inert)].join("\n"),
      shown: rows.slice(0, kept.length).flatMap((row) => row.shows ?? []),
    };
  });
}
