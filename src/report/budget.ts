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

/** For a budget that the best result and the notes overrun: the result, if only as its place, and the notes that fit. */
function squeezed(best: Citation | undefined, notes: string[], limit: number, layout: Layout): string {
  let text = best ? layout.result(best, []) : "";
  if (best && byteLength(text) > limit) {
    text = layout.result({ ...best, symbol: "", reason: "", snippet: "", signals: {} }, []);
  }
  for (const note of notes.map(layout.note)) {
    if (byteLength(text + note) <= limit) text += note;
  }
  if (text !== "" || notes.length === 0) return text;
  // An empty answer keeps the start of its reason.
  for (let length = limit;; length = Math.floor(length * 0.9)) {
    const start = layout.note(`${notes[0]!.slice(0, length).toWellFormed()}…`);
    if (length === 0 || byteLength(start) <= limit) return start;
  }
}

/** Lays out as much as fits, and counts what is left out. Only the best result's place may exceed the budget. */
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
  const text = [...body, ...[...cut, ...notes].map(layout.note)].join("");
  const limit = maxTokens * BYTES_PER_TOKEN;
  return byteLength(text) <= limit ? text : squeezed(results[0], [...cut, ...notes], limit, layout);
}
