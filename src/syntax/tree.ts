/**
 * A syntax tree as flat arrays. A node is its index in pre-order: the root is 0, a first child follows its parent,
 * and `after` leads to the next sibling. Reading a node therefore never crosses into WASM.
 */

import type { Grammar } from "./grammar.ts";

export const NONE = -1;

export class Tree {
  size = 0;
  readonly type: Uint16Array;
  readonly field: Uint16Array;
  /** 1 for a node that may stand anywhere, such as a comment. */
  readonly extra: Uint8Array;
  readonly start: Int32Array;
  readonly end: Int32Array;
  readonly parent: Int32Array;
  /** The first node that follows this node's descendants. */
  readonly after: Int32Array;
  readonly #lineStarts = [0];

  constructor(readonly grammar: Grammar, readonly source: string, capacity: number) {
    const buffer = new ArrayBuffer(21 * capacity);
    this.start = new Int32Array(buffer, 0, capacity);
    this.end = new Int32Array(buffer, 4 * capacity, capacity);
    this.parent = new Int32Array(buffer, 8 * capacity, capacity);
    this.after = new Int32Array(buffer, 12 * capacity, capacity);
    this.type = new Uint16Array(buffer, 16 * capacity, capacity);
    this.field = new Uint16Array(buffer, 18 * capacity, capacity);
    this.extra = new Uint8Array(buffer, 20 * capacity, capacity);
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  text(node: number): string {
    return this.source.slice(this.start[node], this.end[node]);
  }

  lineAt(offset: number): number {
    const starts = this.#lineStarts;
    let low = 0;
    let high = starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The line of the last visible character before an offset. */
  lineBefore(offset: number): number {
    while (offset > 1 && this.source.charCodeAt(offset - 1) <= 32) offset--;
    return this.lineAt(offset - 1);
  }

  /** Whether only white space precedes a node on its line. */
  startsLine(node: number): boolean {
    let at = this.start[node]! - 1;
    while (this.source[at] === " " || this.source[at] === "\t") at--;
    return at < 0 || this.source[at] === "\n";
  }

  previousSibling(node: number): number {
    const parent = this.parent[node]!;
    let previous = node - 1;
    if (previous === parent) return NONE;
    while (this.parent[previous] !== parent) previous = this.parent[previous]!;
    return previous;
  }

  nextSibling(node: number): number {
    const next = this.after[node]!;
    return node > 0 && next < this.after[this.parent[node]!]! ? next : NONE;
  }

  childInField(node: number, field: number): number {
    for (let child = node + 1; child < this.after[node]!; child = this.after[child]!) {
      if (this.field[child] === field) return child;
    }
    return NONE;
  }
}
