/** Chooses what of an answer fits in a number of tokens, for any text layout. */
import type { Citation, Findings, QuotedLine } from "../workspace/answer.ts";

/** Code and paths take about this many bytes of UTF-8 for each token. */
export const BYTES_PER_TOKEN = 4;

/** The part of the budget that one-line results may claim before the primary ones get their lines. */
const LIST_SHARE = 0.45;
const CUT_NOTE_BYTES = 64;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

export interface Layout {
  /** A result with these of its lines, which are in file order and may be none. Ends with a line end. */
  result(citation: Citation, lines: QuotedLine[]): string;
  /** At least what one more line adds to a result. */
  lineBytes(line: QuotedLine): number;
  /** At least what having any lines adds. */
  blockBytes: number;
  note(text: string): string;
}

/** Lays out as much as fits. The best result and the notes always appear, and what is left out is counted. */
export function layOut(
  { results, notes, total = results.length }: Findings,
  maxTokens: number,
  layout: Layout,
): string {
  let room = maxTokens * BYTES_PER_TOKEN - byteLength(notes.map(layout.note).join("")) - CUT_NOTE_BYTES;
  const listRoom = room * LIST_SHARE;
  const shown: { citation: Citation; lines: QuotedLine[]; isCut: boolean }[] = [];

  const addResults = (limit: number): void => {
    for (const citation of results.slice(shown.length)) {
      const size = byteLength(layout.result(citation, []));
      if (shown.length > 0 && size > Math.min(limit, room)) return;
      shown.push({ citation, lines: [], isCut: false });
      limit -= size;
      room -= size;
    }
  };
  const addLine = (entry: typeof shown[number]): boolean => {
    const line = entry.citation.lines?.[entry.lines.length];
    if (!line || entry.isCut) return false;
    const size = layout.lineBytes(line) + (entry.lines.length === 0 ? layout.blockBytes : 0);
    if (size > room) return !(entry.isCut = true);
    entry.lines.push(line);
    room -= size;
    return true;
  };

  addResults(listRoom);
  // In rounds, so that every primary result gets lines. The best gets two for each one of the others.
  for (let hasGrown = true; hasGrown;) {
    hasGrown = [...shown.slice(0, 1), ...shown].map(addLine).includes(true);
  }
  for (let count = 0; count !== shown.length;) {
    count = shown.length;
    addResults(room);
    for (const entry of shown.slice(count)) while (addLine(entry));
  }

  const cut = shown.length < total ? [`${shown.length} of ${total} shown; raise --max-tokens or --max-results`] : [];
  const body = shown.map(({ citation, lines }) => layout.result(citation, lines.sort((a, b) => a.line - b.line)));
  return [...body, ...[...cut, ...notes].map(layout.note)].join("");
}
