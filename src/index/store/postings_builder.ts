/** Counts the terms of files, one file after another, and sorts the counts into postings. */
import { IntList } from "../tokens/int_list.ts";
import { type EncodedPostings, encodePostings, ONE_USE, weightOf } from "./postings.ts";
import { ENCODED_DATA, type Term } from "../tokens/terms.ts";
import { LINE_END, Token, Vocabulary } from "../tokens/vocabulary.ts";

/**
 * A counter for each id, stored as `count * 2 + looks declared`. It lists the ids in use, so that only those need
 * clearing.
 */
class Tally {
  counts = new Int32Array(1024);
  touched = new Int32Array(1024);
  length = 0;

  /** Makes room for the ids below `size`. */
  reserve(size: number): void {
    if (size < this.counts.length) return;
    const { counts, touched } = this;
    (this.counts = new Int32Array(2 * size)).set(counts);
    (this.touched = new Int32Array(2 * size)).set(touched.subarray(0, this.length));
  }

  add(id: number, tally: number): void {
    const count = this.counts[id]!;
    // This avoids a branch that the processor cannot predict: the id is always written, but the list grows only if its
    // count was 0.
    this.touched[this.length] = id;
    this.length += (count - 1) >>> 31;
    this.counts[id] = (count + (tally & ~1)) | (tally & 1);
  }

  /** Adds a batch of `Vocabulary.scan`, and returns the number of its line ends. */
  addAll(occurrences: Int32Array, count: number): number {
    let lineEnds = 0;
    for (let i = 0; i < count; i++) {
      const occurrence = occurrences[i]!;
      if (occurrence === LINE_END) lineEnds++;
      else this.add(occurrence >> 1, ONE_USE + (occurrence & 1));
    }
    return lineEnds;
  }
}

export class PostingsBuilder {
  readonly vocabulary: Vocabulary = new Vocabulary();
  readonly #tokens = new Tally();
  readonly #terms = new Tally();
  /** Two items for a posting, in file order: the id of its term, and `file * 256 + weight`. */
  readonly #postings = new IntList();

  /** Counts the terms of a file's text, and returns how many words and lines it has. */
  addText(utf8: Uint8Array): { words: number; lines: number } {
    const { vocabulary } = this;
    let lines = 1;
    vocabulary.scan(utf8, (occurrences, count) => {
      this.#tokens.reserve(vocabulary.tokenCount);
      lines += this.#tokens.addAll(occurrences, count);
    });
    const marker = vocabulary.skippedEncodedData ? vocabulary.idOfTerm(ENCODED_DATA) : undefined;
    this.#terms.reserve(vocabulary.termCount);
    if (marker !== undefined) this.#terms.add(marker, ONE_USE);
    return { words: this.#countTermsOfTokens(), lines };
  }

  addPath(text: string, space: (term: Term) => Term): void {
    const { vocabulary } = this;
    for (const term of vocabulary.termsOf(text)) {
      const id = vocabulary.idOfTerm(space(term));
      this.#terms.reserve(vocabulary.termCount);
      this.#terms.add(id, ONE_USE);
    }
  }

  /** Turns the counts since the last call into postings for `file`. */
  endFile(file: number): void {
    const { counts, touched, length } = this.#terms;
    const start = this.#postings.length;
    this.#postings.reserve(this.#postings.length += 2 * length);
    this.#terms.length = 0;
    movePostings(counts, touched, length, file, this.#postings.items, start);
  }

  /** Sorts the postings by term with a counting sort, and encodes them. */
  encode(): EncodedPostings {
    const { vocabulary } = this;
    const postings = this.#postings.items.subarray(0, this.#postings.length);
    const cursors = countByTerm(postings, new Int32Array(vocabulary.termCount));
    const terms = new Uint32Array(vocabulary.termCount).map((_, id) => vocabulary.termAt(id)).sort();
    const starts = new Int32Array(terms.length + 1);
    terms.forEach((term, i) => {
      const id = vocabulary.idOfTerm(term);
      starts[i + 1] = starts[i]! + cursors[id]!;
      cursors[id] = starts[i]!;
    });
    return encodePostings(terms, starts, placeByTerm(postings, cursors, new Int32Array(postings.length / 2)));
  }

  /** Turns the counts of identifiers into counts of their terms, and returns the number of words. */
  #countTermsOfTokens(): number {
    const tokens = this.vocabulary.tokens.items;
    const termIds = this.vocabulary.termIds.items;
    const terms = this.#terms;
    const { counts, touched, length } = this.#tokens;
    this.#tokens.length = 0;
    let words = 0;
    for (let i = 0; i < length; i++) {
      const id = touched[i]!;
      const tally = counts[id]!;
      const token = id * Token.SIZE;
      const joints = tokens[token + Token.JOINTS]!;
      for (let k = tokens[token + Token.START]!; k < joints; k++) terms.add(termIds[k]!, tally);
      // Ranking does not use joints, so each is recorded as a single use, which takes the least space.
      for (let k = joints; k < tokens[token + Token.END]!; k++) {
        if (terms.counts[termIds[k]!] === 0) terms.add(termIds[k]!, ONE_USE);
      }
      words += (tally >> 1) * tokens[token + Token.WORDS]!;
      counts[id] = 0;
    }
    return words;
  }
}

// The long loops are separate small functions, because the runtime optimises those sooner.

function movePostings(
  counts: Int32Array,
  ids: Int32Array,
  length: number,
  file: number,
  target: Int32Array,
  start: number,
): void {
  for (let i = 0; i < length; i++) {
    const id = ids[i]!;
    target[start + 2 * i] = id;
    target[start + 2 * i + 1] = file * 256 + weightOf(counts[id]! >> 1, (counts[id]! & 1) === 1);
    counts[id] = 0;
  }
}

function countByTerm(postings: Int32Array, counts: Int32Array): Int32Array {
  for (let i = 0; i < postings.length; i += 2) counts[postings[i]!]!++;
  return counts;
}

function placeByTerm(postings: Int32Array, cursors: Int32Array, sorted: Int32Array): Int32Array {
  for (let i = 0; i < postings.length; i += 2) sorted[cursors[postings[i]!]!++] = postings[i + 1]!;
  return sorted;
}
