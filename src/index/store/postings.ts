/**
 * The format of postings. A segment files its terms in 2^`bits` blocks of about 2 KB, by the top bits of the term, so
 * that looking one up reads one row. All numbers are LEB128 varints.
 *
 *     block:    for each term, ascending:  term - previous term, byte length of its postings, postings
 *     posting:  (file - previous file) * 2 + has a weight, [weight: one byte]
 *     weight:   min(count, 127) * 2 + looks declared;  if absent, one use
 *
 * A block's first term is counted from the lowest that the block could hold, a list's first file from 0.
 */
import type { IntList } from "../tokens/int_list.ts";
import type { Term } from "../tokens/terms.ts";

export const ONE_USE = 2;
const MAX_COUNT = 127;
const BLOCK_BYTES = 2048;
export const MAX_BLOCK_BITS = 16;

export function weightOf(count: number, isDeclared: boolean): number {
  return 2 * Math.min(count, MAX_COUNT) + (isDeclared ? 1 : 0);
}

export function blockOf(term: Term, bits: number): number {
  return bits === 0 ? 0 : term >>> (32 - bits);
}

function lowestTermOf(block: number, bits: number): Term {
  return block * 2 ** (32 - bits);
}

export interface EncodedPostings {
  bits: number;
  bytes: Uint8Array;
  /** Where each block ends in `bytes`. */
  ends: Int32Array;
}

function writeVarint(bytes: Uint8Array, offset: number, value: number): number {
  for (; value & ~127; value >>>= 7) bytes[offset++] = value | 128;
  bytes[offset] = value;
  return offset + 1;
}

/** Writes `entries[start..end]` to `list`, and returns its length. */
function writeList(list: Uint8Array, entries: Int32Array, start: number, end: number): number {
  let length = 0;
  for (let i = start, previousFile = 0; i < end; i++) {
    const file = entries[i]! >> 8;
    const weight = entries[i]! & 255;
    const hasWeight = weight === ONE_USE ? 0 : 1;
    length = writeVarint(list, length, 2 * (file - previousFile) + hasWeight);
    list[length] = weight;
    length += hasWeight;
    previousFile = file;
  }
  return length;
}

function writeTerm(bytes: Uint8Array, offset: number, step: number, list: Uint8Array, length: number): number {
  const start = writeVarint(bytes, writeVarint(bytes, offset, step), length);
  for (let i = 0; i < length; i++) bytes[start + i] = list[i]!;
  return start + length;
}

/** `terms` ascend. The entries of `terms[i]` are `entries[starts[i]..starts[i + 1]]`, each `file * 256 + weight`. */
export function encodePostings(terms: Uint32Array, starts: Int32Array, entries: Int32Array): EncodedPostings {
  const estimate = 4 * terms.length + 1.6 * entries.length;
  const bits = Math.min(MAX_BLOCK_BITS, 32 - Math.clz32(estimate / BLOCK_BYTES));
  // Pages that are never written take no memory.
  const bytes = new Uint8Array(9 * terms.length + 5 * entries.length);
  const list = new Uint8Array(5 * entries.length);
  const ends = new Int32Array(2 ** bits);
  let offset = 0;
  let next = 0;
  const writeBlock = (block: number): void => {
    let previous = lowestTermOf(block, bits);
    for (; next < terms.length && blockOf(terms[next]!, bits) === block; previous = terms[next++]!) {
      const length = writeList(list, entries, starts[next]!, starts[next + 1]!);
      offset = writeTerm(bytes, offset, (terms[next]! - previous) | 0, list, length);
    }
  };
  for (let block = 0; block < ends.length; ends[block++] = offset) writeBlock(block);
  return { bits, bytes: bytes.slice(0, offset), ends };
}

/** Appends `(base + file) * 256 + weight` to `found` for each posting of `term` in its block. */
export function decodePostings(block: Uint8Array, bits: number, term: Term, base: number, found: IntList): void {
  let offset = 0;
  const readVarint = (): number => {
    let byte = block[offset++]!;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = block[offset++]!;
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  };
  let current = lowestTermOf(blockOf(term, bits), bits);
  while (offset < block.length) {
    current += readVarint();
    if (current > term) return;
    const end = readVarint() + offset;
    if (current === term) {
      for (let file = base; offset < end;) {
        const step = readVarint();
        file += step >> 1;
        found.push(file * 256 + (step & 1 ? block[offset++]! : ONE_USE));
      }
      return;
    }
    offset = end;
  }
}

/** The files that hold a term, ascending. */
export class Postings {
  readonly #entries: Int32Array;

  constructor(entries: Int32Array) {
    this.#entries = entries;
  }

  get length(): number {
    return this.#entries.length;
  }

  file(i: number): number {
    return this.#entries[i]! >> 8;
  }

  /** How often the term occurs there, up to 127. */
  count(i: number): number {
    return (this.#entries[i]! & 255) >> 1;
  }

  looksDeclared(i: number): boolean {
    return (this.#entries[i]! & 1) === 1;
  }

  has(file: number): boolean {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.file(middle) < file) low = middle + 1;
      else high = middle;
    }
    return low < this.length && this.file(low) === file;
  }

  /** The files that hold either term, with their counts added. */
  union(other: Postings): Postings {
    if (this.length === 0 || other.length === 0) return this.length === 0 ? other : this;
    const merged = new Int32Array(this.length + other.length);
    let length = 0;
    for (let i = 0, k = 0; i < this.length || k < other.length;) {
      const mine = i < this.length ? this.file(i) : Infinity;
      const theirs = k < other.length ? other.file(k) : Infinity;
      if (mine !== theirs) merged[length++] = mine < theirs ? this.#entries[i++]! : other.#entries[k++]!;
      else {
        const isDeclared = this.looksDeclared(i) || other.looksDeclared(k);
        merged[length++] = mine * 256 + weightOf(this.count(i++) + other.count(k++), isDeclared);
      }
    }
    return new Postings(merged.subarray(0, length));
  }
}
