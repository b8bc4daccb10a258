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

/** Numbers 64-bit keys from 0, in the order in which they are first seen. */
export class Interner {
  /** Two items for each id. */
  readonly keys: IntList = new IntList();
  /** Open addressing. A slot holds an id plus one, or 0. */
  #slots = new Int32Array(4096);
  #shift = 20;

  get size(): number {
    return this.keys.length >> 1;
  }

  /** The id of the key, which is the former `size` if the key is new. */
  intern(first: number, second: number): number {
    const slots = this.#slots;
    const keys = this.keys.items;
    let slot = Math.imul(first, 0x9e3779b1) >>> this.#shift;
    for (let id = slots[slot]! - 1; id >= 0; id = slots[slot]! - 1) {
      if (keys[2 * id] === first && keys[2 * id + 1] === second) return id;
      slot = (slot + 1) & (slots.length - 1);
    }
    this.keys.push(first);
    this.keys.push(second);
    slots[slot] = this.size;
    if (2 * this.size > slots.length) this.#grow();
    return this.size - 1;
  }

  #grow(): void {
    const slots = this.#slots = new Int32Array(2 * this.#slots.length);
    const shift = --this.#shift;
    const keys = this.keys.items;
    for (let id = 0, size = this.size; id < size; id++) {
      let slot = Math.imul(keys[2 * id]!, 0x9e3779b1) >>> shift;
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = id + 1;
    }
  }
}
