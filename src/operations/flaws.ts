/** The note on an answer that rests on a file with a syntax error or with mixed line ends. */
import type { Flaw, Outline } from "../syntax/facts.ts";

/** What comes before a flaw is read as in any other file, so only an answer that reaches its line is in doubt. */
export function flawUpTo({ flaw }: Outline, lastLine: number): Flaw | undefined {
  return flaw && flaw.line <= lastLine ? flaw : undefined;
}

export function flawNote(path: string, { cause, line }: Flaw): string {
  return cause === "line ends"
    ? `${path} mixes line ends: from line ${line} some are a lone \\r, which line numbers do not count`
    : `${path} did not parse: syntax error near line ${line}; the code around it was recovered`;
}
