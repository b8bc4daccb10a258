/** A buffer for reading one file after another. Allocating a new one for each file would cost more than the read. */
export class ReusedBuffer {
  #bytes = new Uint8Array(1 << 16);

  /** A buffer of at least `size` bytes. It is not cleared between uses. */
  atLeast(size: number): Uint8Array {
    if (size > this.#bytes.length) this.#bytes = new Uint8Array(Math.max(size, 2 * this.#bytes.length));
    return this.#bytes;
  }
}
