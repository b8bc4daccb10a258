/**
 * Values that a later query may need again. When they outgrow their room, all are dropped: they are cheap to make anew,
 * and every command loads this, so it is spared loading a library.
 */

const ENTRY_BYTES = 200;

export class Memo<Key, Value> {
  readonly #values = new Map<Key, Value>();
  readonly #room: number;
  #used = 0;

  constructor(room: number) {
    this.#room = room;
  }

  get(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  /** `size`, like the room, is in bytes. */
  set(key: Key, value: Value, size: number): void {
    if (size > this.#room / 4) return;
    if ((this.#used += size + ENTRY_BYTES) > this.#room) {
      this.#values.clear();
      this.#used = size;
    }
    this.#values.set(key, value);
  }
}
