/**
 * Takes an identifier apart. Underscores cut it into pieces, and changes of case cut a piece into words:
 *
 *     parse_HTTPHeader    pieces: parse, httpheader    words: parse, http, header
 *     Format3DParser      pieces: format3dparser       words: format, 3d, parser
 *
 * Ranking wants words. `grep` wants pieces, since a pattern that ignores case does not show where the words are.
 */
import { ACCENT, classOf, DIGIT, FOLDED, IDEOGRAPH, LOWER, SEPARATOR, UNDERSCORE, UPPER } from "./characters.ts";

/** A number after more letters than this is a word of its own. After fewer it is part of a code, such as `utf8`. */
const MAX_LETTERS_OF_CODE = 3;

/** Reused from one identifier to the next, since a large tree has millions of them. */
export class Identifier {
  /** The folded letters and digits, without underscores. */
  units: Uint16Array = new Uint16Array(256);
  length = 0;
  /** Offsets into `units`. */
  pieceEnds: Int32Array = new Int32Array(256);
  pieceCount = 0;
  wordEnds: Int32Array = new Int32Array(256);
  wordCount = 0;

  /** Splits `text[start..end]`, which holds no separator. */
  split(text: string, start: number, end: number): this {
    if (end - start > this.units.length) {
      this.units = new Uint16Array(2 * (end - start));
      this.pieceEnds = new Int32Array(this.units.length);
      this.wordEnds = new Int32Array(this.units.length);
    }
    const { units, pieceEnds, wordEnds } = this;
    let length = 0;
    let pieces = 0;
    let words = 0;
    let wordStart = 0;
    let previous = UNDERSCORE;
    let isNumber = false;
    for (let i = start; i < end; i++) {
      const unit = text.charCodeAt(i);
      const kind = classOf(unit);
      if (kind === ACCENT) continue;
      if (previous === UNDERSCORE) {
        isNumber = kind === DIGIT;
      } else if (kind === UNDERSCORE || kind === IDEOGRAPH || previous === IDEOGRAPH) {
        pieceEnds[pieces++] = wordEnds[words++] = wordStart = length;
        isNumber = kind === DIGIT;
      } else if (kind !== previous && !isNumber) {
        const startsWord = kind === UPPER
          ? previous !== DIGIT || !isLoneCapital(text, i, end)
          : kind === DIGIT && (length - wordStart > MAX_LETTERS_OF_CODE || isLoneCapital(text, i + 1, end));
        if (startsWord) wordEnds[words++] = wordStart = length;
        // The last capital of a run starts the next word, unless all that follows is the `s` of `URLs`.
        else if (kind === LOWER && previous === UPPER && length - wordStart > 1 && !isPluralEnding(text, i, end)) {
          wordEnds[words++] = wordStart = length - 1;
        }
      }
      if (kind !== UNDERSCORE) units[length++] = FOLDED[unit]!;
      previous = kind;
    }
    if (previous !== UNDERSCORE) pieceEnds[pieces++] = wordEnds[words++] = length;
    this.length = length;
    this.pieceCount = pieces;
    this.wordCount = words;
    return this;
  }

  text(start = 0, end: number = this.length): string {
    let text = "";
    for (let i = start; i < end; i++) text += String.fromCharCode(this.units[i]!);
    return text;
  }

  pieces(): string[] {
    return Array.from({ length: this.pieceCount }, (_, i) => this.text(this.pieceEnds[i - 1], this.pieceEnds[i]));
  }

  words(): string[] {
    return Array.from({ length: this.wordCount }, (_, i) => this.text(this.wordEnds[i - 1], this.wordEnds[i]));
  }
}

/** Whether a capital stands here that starts no word of its own, as the `D` of `3D` and of `3DParser`. */
function isLoneCapital(text: string, offset: number, end: number): boolean {
  const classAt = (at: number): number => at < end ? classOf(text.charCodeAt(at)) : UNDERSCORE;
  const next = classAt(offset + 1);
  return classAt(offset) === UPPER && (next === UNDERSCORE || (next === UPPER && classAt(offset + 2) === LOWER));
}

function isPluralEnding(text: string, offset: number, end: number): boolean {
  return text[offset] === "s" && (offset + 1 === end || classOf(text.charCodeAt(offset + 1)) !== LOWER);
}

export interface SplitIdentifier {
  start: number;
  end: number;
  /** As in the text. */
  written: string;
  pieces: string[];
  words: string[];
}

const scratch = new Identifier();

/** The identifiers of a short text, such as a question or a name. Files go through `Vocabulary`, which is faster. */
export function identifiersOf(text: string): SplitIdentifier[] {
  const found: SplitIdentifier[] = [];
  for (let start = 0, end = 0; start < text.length; start = ++end) {
    while (end < text.length && classOf(text.charCodeAt(end)) !== SEPARATOR) end++;
    if (scratch.split(text, start, end).length === 0) continue;
    found.push({ start, end, written: text.slice(start, end), pieces: scratch.pieces(), words: scratch.words() });
  }
  return found;
}

/** The folded words of a short text, in order. */
export function wordsOf(text: string): string[] {
  return identifiersOf(text).flatMap((identifier) => identifier.words);
}

/** The part of an identifier that folds to `word`, with the accents and letters such as `й` that folding drops. */
export function asWritten(word: string, { written, pieces }: SplitIdentifier): string {
  const letters = written.replaceAll("_", "");
  const folded = pieces.join("");
  const at = letters.length === folded.length ? folded.indexOf(word) : -1;
  return at < 0 ? word : letters.slice(at, at + word.length).toLowerCase();
}
