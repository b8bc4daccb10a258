/**
 * Values that a later query may need again, in bounded room. They are kept in two generations: when the younger is full
 * the older is dropped, and a value that is used moves to the younger. Every command loads this, and `lru-cache` would
 * cost Deno as long to load as ranking takes.
 */

const ENTRY_BYTES = 200;

interface Entry<Value> {
  value: Value;
  size: number;
}

export class Memo<Key, Value> {
  #young = new Map<Key, Entry<Value>>();
  #old = new Map<Key, Entry<Value>>();
  readonly #room: number;
  #used = 0;

  constructor(room: number) {
    this.#room = room;
  }

  get(key: Key): Value | undefined {
    const young = this.#young.get(key);
    if (young) return young.value;
    const old = this.#old.get(key);
    if (old) this.set(key, old.value, old.size);
    return old?.value;
  }

  /** `size`, like the room, is in bytes. */
  set(key: Key, value: Value, size: number): void {
    if (size > this.#room / 4) return;
    if (this.#used + size > this.#room / 2) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#used = 0;
    }
    this.#used += size + ENTRY_BYTES;
    this.#young.set(key, { value, size });
  }
}
