/**
 * A cache in memory that is bounded in bytes, and drops roughly the least recently used values. It keeps two
 * generations: when the younger is full the older is dropped, and a value that is used moves to the younger. Every
 * command loads this, and loading a library such as `lru-cache` would take Deno as long as ranking does.
 */

const ENTRY_BYTES = 200;

interface Entry<Value> {
  value: Value;
  size: number;
}

export class Memo<Key, Value> {
  #young = new Map<Key, Entry<Value>>();
  #old = new Map<Key, Entry<Value>>();
  readonly #maxBytes: number;
  #youngBytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(key: Key): Value | undefined {
    const young = this.#young.get(key);
    if (young) return young.value;
    const old = this.#old.get(key);
    if (old) this.set(key, old.value, old.size);
    return old?.value;
  }

  /** `size` is in bytes. */
  set(key: Key, value: Value, size: number): void {
    if (size > this.#maxBytes / 4) return;
    if (this.#youngBytes + size > this.#maxBytes / 2) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#youngBytes = 0;
    }
    this.#youngBytes += size + ENTRY_BYTES;
    this.#young.set(key, { value, size });
  }
}
