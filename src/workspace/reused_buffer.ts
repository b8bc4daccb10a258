/** Memory for one file after another. Fresh memory for each would cost more than reading into it does. */
export class ReusedBuffer {
  #bytes = new Uint8Array(1 << 16);

  /** What it holds is left over from earlier uses. */
  atLeast(size: number): Uint8Array {
    if (size > this.#bytes.length) this.#bytes = new Uint8Array(Math.max(size, 2 * this.#bytes.length));
    return this.#bytes;
  }
}
