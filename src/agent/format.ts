/** The agent's answer as text. Each line is made here from a checked citation, and none is copied from the model. */
import { byteLength, BYTES_PER_TOKEN, layOut } from "../report/budget.ts";
import { rangeOf } from "../report/formats.ts";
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

/** The citations that fit beside `frame`, and the notes. */
function fit(findings: Findings, frame: string, maxTokens: number): { lines: string; notes: string } {
  const room = maxTokens - byteLength(frame) / BYTES_PER_TOKEN;
  const layout = { result: lineOf, lineBytes: () => Infinity, blockBytes: 0, note: noteOf };
  const text = layOut(findings, room, layout);
  let at = 0;
  for (const line of findings.results.map(lineOf)) {
    if (!text.startsWith(line, at)) break;
    at += line.length;
  }
  return { lines: text.slice(0, at), notes: text.slice(at) };
}

/** `aside` is for stderr: the lines that failed their check, and with `isBlockOnly` the notes too. */
export function formatAnswer(
  answer: Findings & { turns: number; dropped: Dropped[] },
  { isBlockOnly, maxTokens }: { isBlockOnly: boolean; maxTokens: number },
): { text: string; aside: string } {
  const heading = `FastContext results\nTurns used: ${answer.turns}\n`;
  const { lines, notes } = fit(answer, isBlockOnly ? blockOf("\n") : heading, maxTokens);
  const dropped = answer.dropped.slice(0, MAX_LISTED_DROPS)
    .map(({ citation, problem }) => noteOf(`dropped ${citation}: ${problem}`)).join("");
  if (isBlockOnly) return { text: `${blockOf(lines)}\n`, aside: notes + dropped };
  return { text: heading + lines + notes, aside: dropped };
}
