/**
 * On which lines of one file each term stands. It lets ranking score a file's functions without reading the file.
 *
 *     term count:u32, line count:u32, terms:u32[] ascending, ends:u32[], lines:(u16 or u32)[], words on each line:u8[]
 *
 * The lines of `terms[i]` are `lines[ends[i - 1]..ends[i]]`, ascending, each once. They take 32 bits only in a file of
 * more than 65,535 lines.
 */
import type { Term } from "../tokens/terms.ts";

const HEADER_BYTES = 8;

export type Lines = Uint16Array | Uint32Array;

export class LineIndex {
  readonly bytes: Uint8Array;
  readonly terms: Uint32Array;
  readonly ends: Uint32Array;
  readonly lines: Lines;
  /** At most 255 each. The first item is for line 1. */
  readonly wordsOnLine: Uint8Array;

  /** `bytes` must start at a multiple of 4. */
  constructor(bytes: Uint8Array) {
    const { buffer, byteOffset } = bytes;
    const [termCount = 0, lineCount = 0] = new Uint32Array(buffer, byteOffset, 2);
    const Width = widthOf(lineCount);
    const linesStart = HEADER_BYTES + 8 * termCount;
    const entries = (bytes.length - linesStart - lineCount) / Width.BYTES_PER_ELEMENT;
    this.bytes = bytes;
    this.terms = new Uint32Array(buffer, byteOffset + HEADER_BYTES, termCount);
    this.ends = new Uint32Array(buffer, byteOffset + HEADER_BYTES + 4 * termCount, termCount);
    this.lines = new Width(buffer as ArrayBuffer, byteOffset + linesStart, entries);
    this.wordsOnLine = bytes.subarray(bytes.length - lineCount);
  }

  /** Allocates an empty index for `buildLineIndex` to fill in. */
  static allocate(termCount: number, entries: number, lineCount: number): LineIndex {
    const size = HEADER_BYTES + 8 * termCount + widthOf(lineCount).BYTES_PER_ELEMENT * entries + lineCount;
    const bytes = new Uint8Array(size);
    new Uint32Array(bytes.buffer, 0, 2).set([termCount, lineCount]);
    return new LineIndex(bytes);
  }

  get lineCount(): number {
    return this.wordsOnLine.length;
  }

  /** The lines that hold the term. Undefined if none does. */
  linesOf(term: Term): Lines | undefined {
    const { terms } = this;
    let low = 0;
    for (let high = terms.length; low < high;) {
      const middle = (low + high) >> 1;
      if (terms[middle]! < term) low = middle + 1;
      else high = middle;
    }
    return low < terms.length && terms[low] === term
      ? this.lines.subarray(low === 0 ? 0 : this.ends[low - 1], this.ends[low])
      : undefined;
  }
}

function widthOf(lineCount: number): Uint16ArrayConstructor | Uint32ArrayConstructor {
  return lineCount > 0xffff ? Uint32Array : Uint16Array;
}
