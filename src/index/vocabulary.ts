/**
 * The tokeniser for files. It numbers each distinct identifier and takes it apart once, so every later occurrence costs
 * one pass over its characters and one probe of a table.
 */
import { CLASSES, classOf, IDEOGRAPH, SEPARATOR, UNKNOWN } from "./characters.ts";
import { Keyword, keywordOf, looksDeclared, MAX_KEYWORD_LENGTH } from "./declarations.ts";
import { Identifier } from "./identifier.ts";
import { Interner, IntList } from "./int_list.ts";
import {
  JOINT_REACH,
  jointOfUnits,
  LONG_PIECE,
  MAX_PIECE_LENGTH,
  stemOfWord,
  type Term,
  termOf,
  termOfUnits,
} from "./terms.ts";

/** An occurrence is `token id * 2`, plus 1 if it looks declared there; or it is this. */
export const LINE_END = -1;

/** The fields of a token in `Vocabulary.tokens`. Its term ids are `termIds[START..END]`, with the joints last. */
export const Token = { START: 0, JOINTS: 1, END: 2, WORDS: 3, KEYWORD: 4, SIZE: 5 } as const;

const BATCH = 1 << 14;
const NEWLINE = 10;
const OPEN_PARENTHESIS = 40;
const SPACE = 32;
/** `export const ` and the like end within this many columns. */
const BINDING_COLUMNS = 14;

export class Vocabulary {
  readonly tokens: IntList = new IntList();
  readonly termIds: IntList = new IntList();
  readonly #tokenIds = new Interner();
  readonly #terms = new Interner();
  readonly #spellings = new Interner();
  /** For each spelling, the id of its stem's term plus one, or 0 if it was never a word. */
  readonly #stems = new IntList();
  #lexicon = new Uint16Array(1 << 16).fill(NEWLINE, 0, 1);
  #lexiconLength = 1;
  readonly #identifier = new Identifier();
  readonly #batch = new Int32Array(BATCH + 1);

  get termCount(): number {
    return this.#terms.size;
  }

  get tokenCount(): number {
    return this.#tokenIds.size;
  }

  termAt(id: number): Term {
    return this.#terms.keys.items[2 * id]! >>> 0;
  }

  idOfTerm(term: Term): number {
    return this.#terms.intern(term | 0, 0);
  }

  /** Every distinct word and piece, folded, each between two line ends. */
  lexicon(): string {
    return new TextDecoder("utf-16le").decode(this.#lexicon.subarray(0, this.#lexiconLength));
  }

  /** Hands the occurrences in `text` to `visit`, in order, a batch at a time. */
  scan(text: string, visit: (occurrences: Int32Array, count: number) => void): void {
    const batch = this.#batch;
    const { length } = text;
    let count = 0;
    let lineStart = 0;
    let previousEnd = 0;
    let previous: number = Keyword.NONE;
    for (let i = 0; i < length;) {
      let unit = text.charCodeAt(i);
      if (CLASSES[unit] === SEPARATOR) {
        i++;
        if (unit !== NEWLINE) continue;
        lineStart = i;
        batch[count++] = LINE_END;
      } else if (CLASSES[unit] === UNKNOWN) {
        classOf(unit);
      } else {
        const start = i;
        let first = 0x811c9dc5 | 0;
        let second = 0;
        do {
          first = Math.imul(first ^ unit, 0x01000193);
          second = (Math.imul(second, 8191) + unit) | 0;
          unit = ++i < length ? text.charCodeAt(i) : NEWLINE;
        } while ((CLASSES[unit] || classOf(unit)) !== SEPARATOR);

        const id = this.#tokenIds.intern(first, second);
        if (id * Token.SIZE === this.tokens.length) this.#describe(text, start, i);
        const mayBeDeclared = start === lineStart || (start - previousEnd <= 2 &&
          text.charCodeAt(start - 1) !== 46 &&
          (unit === OPEN_PARENTHESIS || previous !== Keyword.NONE ||
            (start - lineStart <= BINDING_COLUMNS && text.charCodeAt(lineStart) > SPACE)));
        const isDeclared = mayBeDeclared && looksDeclared(text, start, i, lineStart, previousEnd, previous);
        batch[count++] = 2 * id + (isDeclared ? 1 : 0);
        previous = this.tokens.items[id * Token.SIZE + Token.KEYWORD]!;
        previousEnd = i;
      }
      if (count === BATCH) {
        visit(batch, count);
        count = 0;
      }
    }
    visit(batch, count);
  }

  /** Appends a new token and its terms. */
  #describe(text: string, start: number, end: number): void {
    const { units, length, pieceEnds, pieceCount, wordEnds, wordCount } = this.#identifier.split(text, start, end);
    const { tokens, termIds } = this;
    tokens.push(termIds.length);
    for (let piece = 0, word = 0, from = 0; piece < pieceCount; piece++) {
      const pieceStart = from;
      const pieceEnd = pieceEnds[piece]!;
      const isLong = pieceEnd - pieceStart > MAX_PIECE_LENGTH;
      if (isLong) termIds.push(this.idOfTerm(LONG_PIECE));
      else if (wordEnds[word] !== pieceEnd) {
        this.#spell(pieceStart, pieceEnd);
        termIds.push(this.idOfTerm(termOfUnits(units, pieceStart, pieceEnd)));
      }
      for (; from < pieceEnd; from = wordEnds[word++]!) {
        if (!isLong) termIds.push(this.#idOfStem(from, wordEnds[word]!));
      }
      if (piece > 0 && CLASSES[units[pieceStart]!] === IDEOGRAPH && CLASSES[units[pieceStart - 1]!] === IDEOGRAPH) {
        termIds.push(this.idOfTerm(termOfUnits(units, pieceStart - 1, pieceEnd)));
      }
    }
    const isOnePair = length === 2 && CLASSES[units[0]!] === IDEOGRAPH && CLASSES[units[1]!] === IDEOGRAPH;
    if (pieceCount > 1 && !isOnePair) termIds.push(this.idOfTerm(termOfUnits(units, 0, length)));

    tokens.push(termIds.length);
    for (let piece = 1, from = 0; piece < pieceCount; from = pieceEnds[piece++ - 1]!) {
      const cut = pieceEnds[piece - 1]!;
      if (CLASSES[units[cut]!] === IDEOGRAPH || CLASSES[units[cut - 1]!] === IDEOGRAPH) continue;
      const joint = jointOfUnits(
        units,
        Math.max(from, cut - JOINT_REACH),
        Math.min(pieceEnds[piece]!, cut + JOINT_REACH),
      );
      termIds.push(this.idOfTerm(joint));
    }
    tokens.push(termIds.length);
    tokens.push(wordCount);
    tokens.push(end - start <= MAX_KEYWORD_LENGTH ? keywordOf(text.slice(start, end)) : Keyword.NONE);
  }

  /** Puts part of the current identifier in the lexicon, and returns the id of that spelling. */
  #spell(start: number, end: number): number {
    const { units } = this.#identifier;
    const known = this.#spellings.size;
    const id = this.#spellings.intern(termOfUnits(units, start, end) | 0, jointOfUnits(units, start, end) | 0);
    if (id < known) return id;
    this.#stems.push(0);
    if (this.#lexiconLength + end - start >= this.#lexicon.length) {
      const larger = new Uint16Array(2 * this.#lexicon.length);
      larger.set(this.#lexicon);
      this.#lexicon = larger;
    }
    for (let i = start; i < end; i++) this.#lexicon[this.#lexiconLength++] = units[i]!;
    this.#lexicon[this.#lexiconLength++] = NEWLINE;
    return id;
  }

  #idOfStem(start: number, end: number): number {
    const spelling = this.#spell(start, end);
    const stems = this.#stems.items;
    if (stems[spelling] === 0) {
      const { units } = this.#identifier;
      const mayStem = units[start]! >= 97 && units[end - 1]! >= 97 && units[end - 1]! <= 122;
      const term = mayStem ? termOf(stemOfWord(this.#identifier.text(start, end))) : termOfUnits(units, start, end);
      stems[spelling] = this.idOfTerm(term) + 1;
    }
    return stems[spelling]! - 1;
  }
}
