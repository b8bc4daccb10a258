/** Chooses what of an answer fits in a number of tokens, for any text layout. */
import { cutNote } from "../search/printer.ts";
import type { Citation, Findings, QuotedLine } from "../workspace/answer.ts";
import { byteLength, BYTES_PER_TOKEN } from "./tokens.ts";

/** The part of the budget that one-line results may claim before the primary ones get their lines. */
const LIST_SHARE = 0.45;
/** At least this much is kept for the note on what was cut. */
const CUT_NOTE_BYTES = 64;

export interface Layout {
  /** A result with these of its lines, which are in file order and may be none. Ends with a line end. */
  result(citation: Citation, lines: QuotedLine[]): string;
  /** At least what one more line adds to a result. */
  lineBytes(line: QuotedLine): number;
  /** At least what having any lines adds. */
  blockBytes: number;
  note(text: string): string;
}

/** The text of the results, and that of the notes, which follows it. */
export interface LaidOut {
  body: string;
  notes: string;
  /** The results that `body` holds, each with the lines that it quotes there, in file order. */
  shown: Shown[];
}

export interface Shown {
  citation: Citation;
  lines: QuotedLine[];
}

/** The results, and the lines of each, that fit in `room` bytes. The best result is always among them. */
function choose(results: Citation[], room: number, layout: Layout): Shown[] {
  const shown: Shown[] = [];
  const addResults = (share: number): Shown[] => {
    const before = shown.length;
    for (const citation of results.slice(before)) {
      const size = byteLength(layout.result(citation, []));
      if (shown.length > 0 && size > Math.min(share, room)) break;
      shown.push({ citation, lines: [] });
      share -= size;
      room -= size;
    }
    return shown.slice(before);
  };
  const addLine = ({ citation, lines }: Shown): boolean => {
    const line = citation.lines?.[lines.length];
    if (!line) return false;
    const size = layout.lineBytes(line) + (lines.length === 0 ? layout.blockBytes : 0);
    if (size > room) return false;
    lines.push(line);
    room -= size;
    return true;
  };

  const listed = addResults(room * LIST_SHARE);
  // In rounds, so that every primary result gets lines. The best gets two for each one of the others.
  let growing = [...listed.slice(0, 1), ...listed];
  while (growing.length > 0) growing = growing.filter(addLine);
  for (const entry of addResults(room)) {
    while (addLine(entry));
  }
  return shown;
}

/** For a budget that the best result and the notes overrun: the result, if only as its place, and the notes that fit. */
function squeeze(best: Citation | undefined, allNotes: string[], limit: number, layout: Layout): LaidOut {
  let body = best ? layout.result(best, []) : "";
  if (best && byteLength(body) > limit) {
    body = layout.result({ ...best, symbol: "", reason: "", snippet: "", signals: {} }, []);
  }
  const shown = best ? [{ citation: best, lines: [] }] : [];
  let notes = "";
  for (const note of allNotes.map(layout.note)) {
    if (byteLength(body + notes + note) <= limit) notes += note;
  }
  if (best || notes !== "" || allNotes.length === 0) return { body, notes, shown };
  // An empty answer keeps the start of its reason.
  for (let length = limit;; length = Math.floor(length * 0.9)) {
    const start = layout.note(`${allNotes[0]!.slice(0, length).toWellFormed()}…`);
    if (length === 0 || byteLength(start) <= limit) return { body, notes: start, shown };
  }
}

/** Lays out as much as fits, and counts what is left out. Only the best result's place may exceed the budget. */
export function layOut(findings: Findings, maxTokens: number, layout: Layout): LaidOut {
  const { results, total = results.length } = findings;
  const limit = maxTokens * BYTES_PER_TOKEN;
  const cutNoteBytes = Math.max(CUT_NOTE_BYTES, byteLength(layout.note(cutNote(results.length, total))));
  const noteBytes = byteLength(findings.notes.map(layout.note).join(""));
  const shown = choose(results, limit - noteBytes - cutNoteBytes, layout);

  const allNotes = shown.length < total ? [cutNote(shown.length, total), ...findings.notes] : findings.notes;
  const body = shown.map(({ citation, lines }) => layout.result(citation, lines.sort((a, b) => a.line - b.line))).join(
    "",
  );
  const notes = allNotes.map(layout.note).join("");
  return byteLength(body + notes) <= limit ? { body, notes, shown } : squeeze(results[0], allNotes, limit, layout);
}
