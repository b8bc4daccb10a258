/** Chooses what of an answer fits in a number of tokens, for any text layout. */
import { sortedBy } from "../workspace/lists.ts";
import { cutNote } from "./printer.ts";
import type { Citation, Findings, QuotedLine } from "./answer.ts";
import { byteLength, BYTES_PER_TOKEN } from "./budget.ts";
import { wordNotes } from "./notes.ts";

/** The share of the budget that headers may take before any result is given lines of code. */
export const LIST_SHARE = 0.45;
/** The least room that is reserved for the note that says how many results were cut. */
const CUT_NOTE_BYTES = 64;
/** A longer list seldom fits whole, so it is not laid out just to find that out. */
const MAX_TRIED_WHOLE = 60;

/** A text format. The three sizes are upper bounds in bytes, so that what is chosen by them is sure to fit. */
export interface Layout {
  /**
   * Prints a result with the given lines, which are in file order and may be none. The text ends with a newline.
   * `isSameFile` is true if the result above is from the same file.
   */
  result(citation: Citation, lines: QuotedLine[], isSameFile: boolean): string;
  /** The size of one quoted line. */
  lineBytes(line: QuotedLine): number;
  /** The size of one mark for omitted lines. */
  cutBytes(citation: Citation): number;
  /** The fixed cost of quoting any lines at all, such as a code fence. */
  blockBytes(citation: Citation): number;
  note(text: string): string;
}

interface LaidOut {
  /** The warnings, and then the results. */
  body: string;
  /** The other notes, which follow the body. */
  notes: string;
  /** The results that `body` holds, each with the lines that it quotes there, in file order. */
  shown: Shown[];
}

export interface Shown {
  citation: Citation;
  lines: QuotedLine[];
}

function isOutlineEntry({ depth }: Citation): boolean {
  return depth !== undefined;
}

/** The order in which results get room. Outlines go level by level, alternating between files; others keep their order. */
function byImportance(results: Citation[]): Citation[] {
  if (!results.every(isOutlineEntry)) return results;
  const levels = Map.groupBy(results, ({ path, depth }) => `${depth} ${path}`);
  const turns = new Map([...levels.values()].flatMap((level) => level.map((entry, turn) => [entry, turn])));
  return sortedBy(results, (entry) => [entry.depth!, turns.get(entry)!]);
}

/** Sorts each result's lines by number, and puts the entries of outlines back in the order of their files. */
function inReadingOrder(shown: Shown[]): Shown[] {
  for (const { lines } of shown) lines.sort((a, b) => a.line - b.line);
  if (!shown.every(({ citation }) => isOutlineEntry(citation))) return shown;
  return [...Map.groupBy(shown, ({ citation }) => citation.path).values()]
    .flatMap((entries) => sortedBy(entries, ({ citation }) => citation.startLine));
}

/** A result whose lines are added one at a time, the most informative first. */
class Quotation implements Shown {
  readonly citation: Citation;
  readonly lines: QuotedLine[] = [];
  readonly #taken = new Set<number>();

  constructor(citation: Citation) {
    this.citation = citation;
  }

  /** The bytes that the next line would add. Undefined if there is none. */
  nextBytes(layout: Layout): number | undefined {
    const { citation } = this;
    const next = citation.lines?.[this.lines.length];
    if (!next) return undefined;
    // A new line splits a gap in two (one more mark), shortens it (no change) or fills it (one mark fewer).
    const isClosedAbove = this.#taken.has(next.line - 1) || next.line === citation.startLine;
    const isClosedBelow = this.#taken.has(next.line + 1) || next.line === citation.endLine;
    const isInRange = citation.startLine <= next.line && next.line <= citation.endLine;
    const newCuts = citation.isDigest
      ? 0
      : isInRange
      ? 1 - Number(isClosedAbove) - Number(isClosedBelow)
      : Number(!isClosedBelow);
    const opening = this.lines.length === 0 ? layout.blockBytes(citation) + layout.cutBytes(citation) : 0;
    return opening + layout.lineBytes(next) + newCuts * layout.cutBytes(citation);
  }

  takeNext(): void {
    const next = this.citation.lines![this.lines.length]!;
    this.lines.push(next);
    this.#taken.add(next.line);
  }
}

/** The results, and the lines of each, that fit in `room` bytes. The best result is always among them. */
function choose(results: Citation[], room: number, layout: Layout): Shown[] {
  const shown: Quotation[] = [];
  const outlinedFiles = new Set<string>();
  const addResults = (share: number): Quotation[] => {
    const before = shown.length;
    for (const citation of results.slice(before)) {
      const isSameFile = outlinedFiles.has(citation.path) || shown.at(-1)?.citation.path === citation.path;
      const size = byteLength(layout.result(citation, [], isSameFile));
      if (shown.length > 0 && size > Math.min(share, room)) break;
      shown.push(new Quotation(citation));
      if (isOutlineEntry(citation)) outlinedFiles.add(citation.path);
      share -= size;
      room -= size;
    }
    return shown.slice(before);
  };
  const addLine = (quotation: Quotation): boolean => {
    const size = quotation.nextBytes(layout);
    if (size === undefined || size > room) return false;
    quotation.takeNext();
    room -= size;
    return true;
  };

  const listed = addResults(room * LIST_SHARE);
  // Lines are handed out in rounds, so that every result gets some. The best result gets two in each round.
  let growing = [...listed.slice(0, 1), ...listed];
  while (growing.length > 0) growing = growing.filter(addLine);
  for (const quotation of addResults(room)) {
    while (addLine(quotation));
  }
  return shown;
}

function textOf(shown: Shown[], layout: Layout): string {
  return shown.map(({ citation, lines }, i) =>
    layout.result(citation, lines, shown[i - 1]?.citation.path === citation.path)
  ).join("");
}

/** For a budget too small for the best result and the notes: prints at least its location, then the notes that fit. */
function squeeze(best: Citation | undefined, allNotes: string[], limit: number, layout: Layout): LaidOut {
  let body = best ? layout.result(best, [], false) : "";
  if (best && byteLength(body) > limit) {
    body = layout.result({ ...best, symbol: "", reason: "", snippet: "", signals: {}, depth: undefined }, [], false);
  }
  const shown = best ? [{ citation: best, lines: [] }] : [];
  let notes = "";
  for (const note of allNotes.map(layout.note)) {
    if (byteLength(body + notes + note) <= limit) notes += note;
  }
  if (best || notes !== "" || allNotes.length === 0) return { body, notes, shown };
  // An empty answer must still say why, so the first note is shortened until it fits.
  for (let length = limit;; length = Math.floor(length * 0.9)) {
    const start = layout.note(`${allNotes[0]!.slice(0, length).toWellFormed()}…`);
    if (length === 0 || byteLength(start) <= limit) return { body, notes: start, shown };
  }
}

/** Lays out as much as fits, and counts what is left out. Only the best result's location may exceed the budget. */
export function layOut(findings: Findings, maxTokens: number, layout: Layout): LaidOut {
  const { results, total = results.length, warnings = [] } = findings;
  const limit = maxTokens * BYTES_PER_TOKEN;
  const otherNotes = wordNotes(findings.notes).filter((note) => !warnings.includes(note));
  const cutNoteBytes = Math.max(CUT_NOTE_BYTES, byteLength(layout.note(cutNote(results.length, total))));
  const noteBytes = byteLength([...warnings, ...otherNotes].map(layout.note).join(""));
  // `choose` keeps room for marks and a note that an answer which fits whole does not need.
  const whole = results.slice(0, MAX_TRIED_WHOLE).map((citation) => ({ citation, lines: [...citation.lines ?? []] }));
  const fitsWhole = whole.length === total && byteLength(textOf(inReadingOrder(whole), layout)) <= limit - noteBytes;
  const shown = inReadingOrder(
    fitsWhole ? whole : choose(byImportance(results), limit - noteBytes - cutNoteBytes, layout),
  );

  const closingNotes = shown.length < total ? [cutNote(shown.length, total), ...otherNotes] : otherNotes;
  const body = warnings.map(layout.note).join("") + textOf(shown, layout);
  const notes = closingNotes.map(layout.note).join("");
  if (byteLength(body + notes) <= limit) return { body, notes, shown };
  return squeeze(results[0], [...warnings, ...closingNotes], limit, layout);
}
