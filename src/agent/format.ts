/** Prints the agent's answer. Each line is rebuilt from a checked citation, and never copied from the model's reply. */
import { type Layout, layOut } from "../result/layout.ts";
import { rangeOf } from "../result/formats.ts";
import { byteLength, BYTES_PER_TOKEN } from "../result/budget.ts";
import type { Citation, Findings } from "../result/answer.ts";
import type { Dropped } from "./citations.ts";
import { escapeLine } from "./escape.ts";

const MAX_LISTED_DROPS = 10;

export function citationLine(citation: Citation): string {
  return `${escapeLine(rangeOf(citation))}${citation.reason && ` (${citation.reason})`}\n`;
}

export function finalAnswerBlock(lines: string): string {
  return `<final_answer>\n${lines}</final_answer>`;
}

function noteOf(text: string): string {
  return `note: ${escapeLine(text)}\n`;
}

/** The answer lists places and quotes no code, so a line of code is given a size that never fits. */
const LAYOUT: Layout = {
  result: citationLine,
  lineBytes: () => Infinity,
  cutBytes: () => 0,
  blockBytes: () => 0,
  note: noteOf,
};

/** `text` is for stdout. `stderr` lists the citations that failed their check, and with `isBlockOnly` the notes too. */
export function formatAnswer(
  answer: Findings & { turns: number; dropped: Dropped[] },
  { isBlockOnly, maxTokens }: { isBlockOnly: boolean; maxTokens: number },
): { text: string; stderr: string } {
  const heading = `FastContext results\nTurns used: ${answer.turns}\n`;
  const frameTokens = byteLength(isBlockOnly ? finalAnswerBlock("\n") : heading) / BYTES_PER_TOKEN;
  const { body, notes } = layOut(answer, Math.max(0, maxTokens - frameTokens), LAYOUT);
  const dropped = answer.dropped.slice(0, MAX_LISTED_DROPS)
    .map(({ citation, problem }) => noteOf(`dropped ${citation}: ${problem}`)).join("");
  if (isBlockOnly) return { text: `${finalAnswerBlock(body)}\n`, stderr: notes + dropped };
  return { text: heading + body + notes, stderr: dropped };
}
