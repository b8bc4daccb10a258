/** Completes or blanks the faulty lines of a file, and converts offsets between the file and the patched text. */

import { countLeading } from "../workspace/lists.ts";
import type { Range } from "./blocks.ts";
import type { Fault, Insertion } from "./error_search.ts";
import { blank } from "./names.ts";
import { inOrder } from "./source.ts";

/** Puts text in place of each range. The ranges are in order and do not overlap. */
function replaced(text: string, edits: (Range & { text: string })[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** The insertions in source order. A block's closer goes after the closers of the blocks inside it. */
export function insertionsOf(faults: Fault[]): Insertion[] {
  return faults.flatMap(({ insertion }) => insertion ?? []).reverse().sort((a, b) => a.offset - b.offset);
}

export function withInsertions(text: string, insertions: Insertion[]): string {
  return replaced(text, insertions.map(({ offset, text }) => ({ start: offset, end: offset, text })));
}

/** The text with each fault completed or blanked. */
export function patched(text: string, faults: Fault[]): string {
  const lines = faults.flatMap(({ lines, isLeftOut }) => isLeftOut ? lines : []).sort(inOrder);
  const blanked = replaced(text, lines.map((line) => ({ ...line, text: blank(line.text) })));
  return withInsertions(blanked, insertionsOf(faults));
}

export class OffsetMap {
  readonly #inFile: number[] = [];
  readonly #inPatched: number[] = [];
  /** Element `n` is the total length of the first `n` insertions. */
  readonly #lengths = [0];

  /** The insertions are in order. */
  constructor(insertions: Insertion[]) {
    for (const { offset, text } of insertions) {
      const shift = this.#lengths.at(-1)!;
      this.#inFile.push(offset);
      this.#inPatched.push(offset + shift);
      this.#lengths.push(shift + text.length);
    }
  }

  inPatched(offset: number): number {
    return offset + this.#lengths[countLeading(this.#inFile, (at) => at < offset)]!;
  }

  /** An offset inside inserted text maps to the place of the insertion. */
  inFile(offset: number): number {
    const count = countLeading(this.#inPatched, (at) => at < offset);
    return Math.max(this.#inFile[count - 1] ?? 0, offset - this.#lengths[count]!);
  }
}
