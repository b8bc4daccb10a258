/** Converts offsets between a file and the same text with insertions. */

import type { Insertion } from "./error_search.ts";

/** How many of the ascending numbers are less than a value. */
function countBelow(numbers: number[], value: number): number {
  let low = 0;
  for (let high = numbers.length; low < high;) {
    const middle = (low + high) >> 1;
    if (numbers[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Shifts {
  readonly #inFile: number[] = [];
  readonly #inMended: number[] = [];
  /** By a count of insertions: their total length. */
  readonly #lengths = [0];

  /** The insertions are in order. */
  constructor(insertions: Insertion[]) {
    for (const { offset, text } of insertions) {
      const shift = this.#lengths.at(-1)!;
      this.#inFile.push(offset);
      this.#inMended.push(offset + shift);
      this.#lengths.push(shift + text.length);
    }
  }

  inMended(offset: number): number {
    return offset + this.#lengths[countBelow(this.#inFile, offset)]!;
  }

  /** An offset inside an insertion gives the place where that was made. */
  inFile(offset: number): number {
    const count = countBelow(this.#inMended, offset);
    return Math.max(this.#inFile[count - 1] ?? 0, offset - this.#lengths[count]!);
  }
}
