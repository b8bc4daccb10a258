/** What a tool gives back, and how the outputs of one turn share one budget. */
import { OutputBudget } from "../result/budget.ts";
import { sortedBy } from "../workspace/lists.ts";
import { escapeLine } from "./escape.ts";
import type { FileLine } from "./seen.ts";

/** One line of output. */
export interface Row {
  text: string;
  /** The line of a file that this row quotes. Headings and notices quote none. */
  quotes?: FileLine;
}

export interface ToolOutput {
  rows: Row[];
  /** Lines that follow the rows. If rows are cut, `advice` takes their place. */
  notices?: string[];
  /** The text that opens a code fence, given the number of rows that fit. */
  fence?(kept: number): string;
  /** How the model can get the rows that were cut, given the number that fit. */
  advice?(kept: number): string;
  /** The same output with less detail, to be tried before any row is cut. */
  shorter?(): ToolOutput;
  /** The call failed or found nothing. */
  isEmpty?: boolean;
}

/** An output as it is sent to the model. */
export interface FittedOutput {
  text: string;
  /** For each line of `text`, the line of a file that it quotes, if any. */
  quotes: (FileLine | undefined)[];
  isEmpty: boolean;
}

/** The room that is reserved for the fence and the notices of each output. */
const FRAME_CHARS = 250;

/** The output of a call that failed or found nothing. */
export function emptyOutput(notice: string): ToolOutput {
  return { rows: [], notices: [notice], isEmpty: true };
}

function charsOfRow(text: string): number {
  return escapeLine(text).length + 1;
}

function sizeOf({ rows }: ToolOutput): number {
  return rows.reduce((sum, { text }) => sum + charsOfRow(text), 0);
}

/** Divides `budget`: small needs are met in full, and the large ones split the rest evenly. */
function sharesOf(needs: number[], budget: number): number[] {
  const shares = [...needs];
  const order = sortedBy(needs.keys(), (at) => needs[at]!);
  for (const [rank, at] of order.entries()) {
    shares[at] = Math.min(needs[at]!, Math.floor(budget / (order.length - rank)));
    budget -= shares[at];
  }
  return shares;
}

function fitOutput(output: ToolOutput, room: number): FittedOutput {
  while (output.shorter && sizeOf(output) > room) output = output.shorter();
  const { rows, notices = [], fence, advice, isEmpty = false } = output;
  const budget = new OutputBudget(room, charsOfRow);
  const kept = rows.filter(({ text }) => budget.admit(text));
  const body = fence && kept.length > 0 ? [{ text: "```" + fence(kept.length) }, ...kept, { text: "```" }] : kept;
  const cutNotice = `[Cut to fit this turn's output. ${advice?.(kept.length) ?? "Narrow the search."}]`;
  const lines = [...body.map(({ text }) => text), ...kept.length < rows.length ? [cutNotice] : notices];
  return { text: lines.map(escapeLine).join("\n"), quotes: body.map((row: Row) => row.quotes), isEmpty };
}

/** Shortens the outputs so that together they take no more than `budget` characters. */
export function fitOutputs(outputs: ToolOutput[], budget: number): FittedOutput[] {
  const shares = sharesOf(outputs.map(sizeOf), Math.max(budget / 2, budget - FRAME_CHARS * outputs.length));
  return outputs.map((output, at) => fitOutput(output, shares[at]!));
}
