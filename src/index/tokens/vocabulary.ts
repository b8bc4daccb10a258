/**
 * The tokeniser for files. It numbers each distinct token and takes it apart once, so every later occurrence costs one
 * probe of a table. A token is one of the `Runs`: an identifier, or several with punctuation beyond ASCII between them.
 */
import { classOf, isIdeograph, SEPARATOR } from "./characters.ts";
import { Keyword, keywordOf, looksDeclared, OPEN_PARENTHESIS } from "./declarations.ts";
import { Identifier } from "./identifier.ts";
import { Interner, IntList } from "./int_list.ts";
import { MAX_RUNS, Runs } from "./runs.ts";
import {
  JOINT_REACH,
  jointOfUnits,
  LONG_PIECE,
  MAX_PIECE_LENGTH,
  mayHaveSuffix,
  stemOfWord,
  type Term,
  termOf,
  termOfUnits,
} from "./terms.ts";

/** `scan` reports a line end as this value, and a token as its id times two, plus one if it looks declared there. */
export const LINE_END = -1;

/** The fields of a token in `Vocabulary.tokens`. Its term ids are `termIds[START..END]`, with the joints last. */
export const Token = { START: 0, JOINTS: 1, END: 2, WORDS: 3, SIZE: 4 } as const;

const NEWLINE = 10;
const encoder = new TextEncoder();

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
  readonly #joints = new IntList();
  /** The `Keyword` of each token. */
  readonly #keywords = new IntList();
  readonly #runs = new Runs();
  /** The token of each run in the stretch. */
  readonly #ids = new Int32Array(MAX_RUNS);
  readonly #batch = new Int32Array(MAX_RUNS);
  /** The state that `#writeOccurrences` carries from one stretch to the next. */
  #lineStart = 0;
  #previousEnd = 0;
  #previous = 0;

  get termCount(): number {
    return this.#terms.size;
  }

  get tokenCount(): number {
    return this.#tokenIds.size;
  }

  /** Whether the last text that was scanned held encoded data, which gives no occurrences. */
  get skippedEncodedData(): boolean {
    return this.#runs.hasEncodedData;
  }

  termAt(id: number): Term {
    return this.#terms.keys[2 * id]! >>> 0;
  }

  idOfTerm(term: Term): number {
    return this.#terms.intern(term | 0, 0);
  }

  /** Every distinct word and piece, folded, each between two line ends. */
  lexicon(): string {
    return new TextDecoder("utf-16le").decode(this.#lexicon.subarray(0, this.#lexiconLength));
  }

  /** The terms of a short text, such as a path, with repeats and without joints. */
  termsOf(text: string): Term[] {
    const terms: Term[] = [];
    this.scan(encoder.encode(text), (occurrences, count) => {
      const tokens = this.tokens.items;
      for (let i = 0; i < count; i++) {
        if (occurrences[i] === LINE_END) continue;
        const token = (occurrences[i]! >> 1) * Token.SIZE;
        for (let k = tokens[token + Token.START]!; k < tokens[token + Token.JOINTS]!; k++) {
          terms.push(this.termAt(this.termIds.items[k]!));
        }
      }
    });
    return terms;
  }

  /** Hands the occurrences in the text to `visit`, in order, a batch at a time. */
  scan(utf8: Uint8Array, visit: (occurrences: Int32Array, count: number) => void): void {
    const runs = this.#runs;
    runs.load(utf8);
    this.#lineStart = this.#previousEnd = this.#previous = 0;
    while (runs.advance()) {
      const known = this.#tokenIds.size;
      this.#tokenIds.internAll(runs.keys, runs.count, this.#ids);
      if (this.#tokenIds.size > known) this.#addNewTokens(runs.textOfNew(this.#ids, known));
      const count = runs.count + runs.lineEndCount;
      this.#batch.fill(LINE_END, 0, count);
      this.#writeOccurrences();
      if (runs.lineEndCount > 0) this.#lineStart = runs.lineEnds[runs.lineEndCount - 1]! + 1;
      visit(this.#batch, count);
    }
  }

  /** Writes the occurrences of the stretch's tokens into the batch, leaving a `LINE_END` wherever a line ends. */
  #writeOccurrences(): void {
    const { bytes, edges, count, lineEnds } = this.#runs;
    const keywords = this.#keywords.items;
    const ids = this.#ids;
    const batch = this.#batch;
    let lineStart = this.#lineStart;
    for (let i = 0, line = 0; i < count; i++) {
      const start = edges[2 * i]!;
      const end = edges[2 * i + 1]!;
      while (lineEnds[line]! < start) lineStart = lineEnds[line++]! + 1;
      const mayBeDeclared = start === lineStart || bytes[end] === OPEN_PARENTHESIS || this.#previous !== Keyword.NONE;
      const isDeclared = mayBeDeclared &&
        looksDeclared(bytes, start, end, lineStart, this.#previousEnd, this.#previous);
      batch[i + line] = 2 * ids[i]! + (isDeclared ? 1 : 0);
      this.#previous = keywords[ids[i]!]!;
      this.#previousEnd = end;
    }
  }

  /** Adds new tokens and their terms. `text` has one token on each line. */
  #addNewTokens(text: string): void {
    const { tokens, termIds } = this;
    const joints = this.#joints;
    const isComposed = text.normalize() === text;
    for (let start = 0; start < text.length;) {
      const end = text.indexOf("\n", start);
      this.#keywords.push(keywordOf(text, start, end));
      const firstTerm = termIds.length;
      tokens.push(firstTerm);
      const words = this.#addIdentifiers(text, start, end);
      if (!isComposed) this.#addComposedForm(text.slice(start, end), firstTerm);
      tokens.push(termIds.length);
      for (; joints.length > 0; joints.length--) termIds.push(joints.items[joints.length - 1]!);
      tokens.push(termIds.length);
      tokens.push(words);
      start = end + 1;
    }
  }

  /** Appends the terms of `text[start..end]`, which a line end follows, and returns the number of its words. */
  #addIdentifiers(text: string, start: number, end: number): number {
    let words = 0;
    for (let to = start; to < end; start = ++to) {
      while (classOf(text.charCodeAt(to)) !== SEPARATOR) to++;
      words += this.#identifier.split(text, start, to).wordCount;
      this.#addWords();
      if (this.#identifier.pieceCount > 1) this.#addJoints();
    }
    return words;
  }

  /**
   * `grep` looks for text as it is written, while a question is composed (NFC) first. So a token that is not composed,
   * such as Hangul written as separate letters, also gets those terms of its composed form that it lacks.
   */
  #addComposedForm(token: string, firstTerm: number): void {
    const composed = token.normalize();
    if (composed === token) return;
    const { termIds } = this;
    const writtenEnd = termIds.length;
    this.#addIdentifiers(`${composed}\n`, 0, composed.length);
    const written = new Set(termIds.items.subarray(firstTerm, writtenEnd));
    const lacking = termIds.items.subarray(writtenEnd, termIds.length).filter((id) => !written.has(id));
    termIds.length = writtenEnd;
    for (const id of lacking) termIds.push(id);
  }

  #addWords(): void {
    const { units, length, pieceEnds, pieceCount, wordEnds } = this.#identifier;
    const { termIds } = this;
    for (let piece = 0, word = 0, from = 0; piece < pieceCount; piece++) {
      const pieceStart = from;
      const pieceEnd = pieceEnds[piece]!;
      const isLong = pieceEnd - pieceStart > MAX_PIECE_LENGTH;
      if (isLong) termIds.push(this.idOfTerm(LONG_PIECE));
      else if (wordEnds[word] !== pieceEnd) {
        this.#idOfSpelling(pieceStart, pieceEnd);
        termIds.push(this.idOfTerm(termOfUnits(units, pieceStart, pieceEnd)));
      }
      for (; from < pieceEnd; from = wordEnds[word++]!) {
        if (!isLong) termIds.push(this.#idOfStem(from, wordEnds[word]!));
      }
      if (piece > 0 && isIdeograph(units[pieceStart]!) && isIdeograph(units[pieceStart - 1]!)) {
        termIds.push(this.idOfTerm(termOfUnits(units, pieceStart - 1, pieceEnd)));
      }
    }
    const isOnePair = length === 2 && isIdeograph(units[0]!) && isIdeograph(units[1]!);
    if (pieceCount > 1 && !isOnePair) termIds.push(this.idOfTerm(termOfUnits(units, 0, length)));
  }

  #addJoints(): void {
    const { units, pieceEnds, pieceCount } = this.#identifier;
    for (let piece = 1, from = 0; piece < pieceCount; from = pieceEnds[piece++ - 1]!) {
      const cut = pieceEnds[piece - 1]!;
      if (isIdeograph(units[cut]!) || isIdeograph(units[cut - 1]!)) continue;
      const joint = jointOfUnits(
        units,
        Math.max(from, cut - JOINT_REACH),
        Math.min(pieceEnds[piece]!, cut + JOINT_REACH),
      );
      this.#joints.push(this.idOfTerm(joint));
    }
  }

  /** Puts part of the current identifier in the lexicon, and returns the id of that spelling. */
  #idOfSpelling(start: number, end: number): number {
    const { units } = this.#identifier;
    const known = this.#spellings.size;
    let first = 0x811c9dc5 | 0;
    let second = 0;
    for (let i = start; i < end; i++) {
      first = Math.imul(first ^ units[i]!, 0x01000193);
      second = (Math.imul(second, 0x2c1b3c6d) + (second >>> 15) + units[i]!) | 0;
    }
    const id = this.#spellings.intern(first, second);
    if (id === known) this.#addSpelling(start, end);
    return id;
  }

  #addSpelling(start: number, end: number): void {
    const { units } = this.#identifier;
    this.#stems.push(0);
    if (this.#lexiconLength + end - start >= this.#lexicon.length) {
      const larger = new Uint16Array(2 * this.#lexicon.length);
      larger.set(this.#lexicon);
      this.#lexicon = larger;
    }
    for (let i = start; i < end; i++) this.#lexicon[this.#lexiconLength++] = units[i]!;
    this.#lexicon[this.#lexiconLength++] = NEWLINE;
  }

  #idOfStem(start: number, end: number): number {
    const spelling = this.#idOfSpelling(start, end);
    const stems = this.#stems.items;
    if (stems[spelling] === 0) {
      const { units } = this.#identifier;
      const mayStem = mayHaveSuffix(units, start, end);
      const term = mayStem ? termOf(stemOfWord(this.#identifier.text(start, end))) : termOfUnits(units, start, end);
      stems[spelling] = this.idOfTerm(term) + 1;
    }
    return stems[spelling]! - 1;
  }
}
