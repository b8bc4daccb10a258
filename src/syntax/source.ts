/** A file's text and its lines. Both are read by offset, which is far quicker than asking a node in WASM. */

import type { Node } from "web-tree-sitter";
import { SourceText } from "../workspace/text.ts";

/** A node with its offsets. */
export interface Span {
  node: Node;
  start: number;
  end: number;
}

export function spanOf(node: Node): Span {
  return { node, start: node.startIndex, end: node.endIndex };
}

/** Compares by source order, in which a node comes before the nodes inside it. */
export function inOrder(a: Omit<Span, "node">, b: Omit<Span, "node">): number {
  return a.start - b.start || b.end - a.end;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export class Source extends SourceText {
  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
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
