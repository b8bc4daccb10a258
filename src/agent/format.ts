/** The agent's answer as text. Each line is made here from a checked citation, and none is copied from the model. */
import { type Layout, layOut } from "../report/budget.ts";
import { rangeOf } from "../report/formats.ts";
import { byteLength, BYTES_PER_TOKEN } from "../report/tokens.ts";
import type { Citation, Findings } from "../workspace/answer.ts";
import type { Dropped } from "./citations.ts";
import { inert } from "./inert.ts";

const MAX_LISTED_DROPS = 10;

export function lineOf(citation: Citation): string {
  return `${inert(rangeOf(citation))}${citation.reason && ` (${citation.reason})`}\n`;
}

export function blockOf(lines: string): string {
  return `<final_answer>\n${lines}</final_answer>`;
}

function noteOf(text: string): string {
  return `note: ${inert(text)}\n`;
}

/** No lines are quoted. */
const LAYOUT: Layout = {
  result: lineOf,
  lineBytes: () => Infinity,
  cutBytes: () => 0,
  blockBytes: () => 0,
  note: noteOf,
};

/** `aside` is for stderr: the lines that failed their check, and with `isBlockOnly` the notes too. */
export function formatAnswer(
  answer: Findings & { turns: number; dropped: Dropped[] },
  { isBlockOnly, maxTokens }: { isBlockOnly: boolean; maxTokens: number },
): { text: string; aside: string } {
  const heading = `FastContext results\nTurns used: ${answer.turns}\n`;
  const frameTokens = byteLength(isBlockOnly ? blockOf("\n") : heading) / BYTES_PER_TOKEN;
  const { body, notes } = layOut(answer, Math.max(0, maxTokens - frameTokens), LAYOUT);
  const dropped = answer.dropped.slice(0, MAX_LISTED_DROPS)
    .map(({ citation, problem }) => noteOf(`dropped ${citation}: ${problem}`)).join("");
  if (isBlockOnly) return { text: `${blockOf(body)}\n`, aside: notes + dropped };
  return { text: heading + body + notes, aside: dropped };
}
