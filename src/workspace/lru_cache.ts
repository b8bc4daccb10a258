/**
 * A cache with a limit in bytes, which drops roughly the least recently used values. It keeps two maps. New and
 * recently used values go into the young one. When that is full it becomes the old one, and the previous old one is
 * dropped.
 *
 * Every command loads this module, and Deno would take as long to load a library such as `lru-cache` as it takes to
 * rank.
 */

const ENTRY_BYTES = 200;

interface Entry<Value> {
  value: Value;
  size: number;
}

/** A string that was sliced from a file's text keeps all of that text in memory. This copy does not. */
function detached<Key>(key: Key): Key {
  return typeof key === "string" ? ` ${key}`.slice(1) as Key : key;
}

export class LruCache<Key, Value> {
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
    this.#young.set(detached(key), { value, size });
  }
}
