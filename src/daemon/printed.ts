/** What a daemon printed on one stream before it went away, so that the same answer, made again, carries on from there. */

const MISMATCH = "the daemon ended in the middle of its answer, and the files have changed since; ask again";

/** Few enough to pass on a command line. */
const TAIL_BYTES = 4096;

/** A `Printed` as plain data: the length, and the tail in base64. */
export type SavedPrinted = [length: number, tail: string];

export class Printed {
  #length: number;
  /** The end of the last piece. If the new answer has it at the same place, the two are taken to be the same. */
  #tail: Uint8Array;
  #skipped = 0;

  constructor([length, tail]: SavedPrinted = [0, ""]) {
    this.#length = length;
    this.#tail = Uint8Array.fromBase64(tail);
  }

  save(): SavedPrinted {
    return [this.#length, this.#tail.toBase64()];
  }

  add(bytes: Uint8Array): void {
    this.#length += bytes.length;
    if (bytes.length > 0) this.#tail = bytes.subarray(-TAIL_BYTES);
  }

  /** The part of the new answer's next piece that has not been printed yet. */
  unseen(text: string): string | Uint8Array {
    if (this.#skipped === this.#length) return text;
    const bytes = new TextEncoder().encode(text);
    const seen = bytes.subarray(0, this.#length - this.#skipped);
    const offset = this.#skipped - (this.#length - this.#tail.length);
    if (seen.some((byte, i) => offset + i >= 0 && byte !== this.#tail[offset + i])) throw new Error(MISMATCH);
    this.#skipped += seen.length;
    return bytes.subarray(seen.length);
  }

  /** Call it when the new answer is over. */
  finish(): void {
    if (this.#skipped < this.#length) throw new Error(MISMATCH);
  }
}
