/** How output is counted against a limit. Every front end and format that cuts its output counts it here. */

/** Code and paths take about this many bytes of UTF-8 for each token. */
export const BYTES_PER_TOKEN = 4;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

/** Admits pieces of output in order. Once one piece is refused, so is every later one, so the output has no holes. */
export class OutputBudget {
  #left: number;
  readonly #sizeOf: (text: string) => number;

  /** `limit` is in the unit of `sizeOf`, which by default is bytes. */
  constructor(limit: number, sizeOf: (text: string) => number = byteLength) {
    this.#left = limit;
    this.#sizeOf = sizeOf;
  }

  get isExceeded(): boolean {
    return this.#left < 0;
  }

  /** Counts the text, and tells whether it still fits. */
  admit(text: string): boolean {
    if (this.#left !== Infinity) this.#left -= this.#sizeOf(text);
    return !this.isExceeded;
  }
}
