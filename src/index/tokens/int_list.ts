/** Growable containers of 32-bit integers. The indexer fills millions of them, too many for arrays and maps. */

export class IntList {
  items: Int32Array = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(this.length + 1);
    this.items[this.length++] = value;
  }

  /** Makes room for `size` items. New ones are 0. */
  reserve(size: number): void {
    if (size <= this.items.length) return;
    const larger = new Int32Array(Math.max(size, 2 * this.items.length));
    larger.set(this.items);
    this.items = larger;
  }
}

function slotOf(first: number, second: number, shift: number): number {
  return Math.imul(first ^ Math.imul(second, 0x2c1b3c6d), 0x9e3779b1 | 0) >>> shift;
}

/** A hash table that gives each 64-bit key an id, counting from 0 in the order in which the keys are first seen. */
export class Interner {
  /** The key of each id, as two 32-bit halves. */
  keys: Int32Array = new Int32Array(4096);
  size = 0;
  /** Open addressing. A slot holds an id plus one, or 0. */
  #slots = new Int32Array(4096);
  #shift = 20;

  /** The id of the key. A new key gets the next unused id. */
  intern(first: number, second: number): number {
    const slots = this.#slots;
    const { keys } = this;
    const home = slotOf(first, second, this.#shift);
    let slot = home;
    let id = slots[slot]! - 1;
    while (id >= 0 && ((keys[2 * id]! ^ first) | (keys[2 * id + 1]! ^ second)) !== 0) {
      slot = (slot + 1) & (slots.length - 1);
      id = slots[slot]! - 1;
    }
    if (id < 0) {
      id = this.size++;
      keys[2 * id] = first;
      keys[2 * id + 1] = second;
    }
    // A key that was just used is likely to be used again, so it is swapped into the first slot that a lookup tries.
    slots[slot] = slots[home]!;
    slots[home] = id + 1;
    if (2 * this.size === keys.length) this.#grow();
    return id;
  }

  /**
   * Looks up `count` keys, of two items each, and writes their ids to `ids`. A first pass reads each key's first slot
   * without branching, which lets the processor fetch many slots at once. Only the keys that it misses need a full
   * lookup.
   */
  internAll(wanted: Int32Array, count: number, ids: Int32Array): void {
    guessIds(this.#slots, this.#shift, wanted, count, ids);
    for (let i = 0; i < count; i++) {
      const id = ids[i]!;
      const first = wanted[2 * i]!;
      const second = wanted[2 * i + 1]!;
      const isFound = id >= 0 && ((this.keys[2 * id]! ^ first) | (this.keys[2 * id + 1]! ^ second)) === 0;
      if (!isFound) ids[i] = this.intern(first, second);
    }
  }

  #grow(): void {
    const keys = new Int32Array(4 * this.keys.length);
    keys.set(this.keys);
    this.keys = keys;
    this.#slots = new Int32Array(keys.length);
    fillSlots(this.#slots, this.#shift -= 2, keys, this.size);
  }
}

function guessIds(slots: Int32Array, shift: number, keys: Int32Array, count: number, ids: Int32Array): void {
  for (let i = 0; i < count; i++) ids[i] = slots[slotOf(keys[2 * i]!, keys[2 * i + 1]!, shift)]! - 1;
}

function fillSlots(slots: Int32Array, shift: number, keys: Int32Array, count: number): void {
  for (let id = 0; id < count; id++) {
    let slot = slotOf(keys[2 * id]!, keys[2 * id + 1]!, shift);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = id + 1;
  }
}
