/** A file's text and its lines. Both are read by offset, which is far quicker than asking a node in WASM. */

import type { Node } from "web-tree-sitter";

/** A node with its offsets. */
export interface Span {
  node: Node;
  start: number;
  end: number;
}

export function spanOf(node: Node): Span {
  return { node, start: node.startIndex, end: node.endIndex };
}

/** Source order, in which a node precedes what it holds. */
export function inOrder(a: Omit<Span, "node">, b: Omit<Span, "node">): number {
  return a.start - b.start || b.end - a.end;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export class Source {
  readonly #lineStarts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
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

  /** Where the last visible character before an offset ends. */
  visibleEnd(offset: number): number {
    while (offset > 1 && this.text.charCodeAt(offset - 1) <= 32) offset--;
    return offset;
  }

  /** The line of the last visible character before an offset. */
  lineBefore(offset: number): number {
    return this.lineAt(this.visibleEnd(offset) - 1);
  }

  /** Whether only white space precedes an offset on its line. */
  startsLine(offset: number): boolean {
    let at = offset - 1;
    while (this.text[at] === " " || this.text[at] === "\t") at--;
    return at < 0 || this.text[at] === "\n";
  }
}
