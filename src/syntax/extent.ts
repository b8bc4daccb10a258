/** Finds how far a definition reaches around its own node: wrappers, attributes, the signature and the doc comment. */

import { ATTRIBUTE, type Captured, COMMENT, WRAPPER } from "./captures.ts";
import { NONE, type Tree } from "./tree.ts";

const DEEPEST_WRAPPER = 16;

export interface Extent {
  start: number;
  end: number;
  /** The outermost node that starts the definition. */
  first: number;
}

/** Whether the next named sibling in one direction has the node's own type, as in `const a = 1, b = 2`. */
function hasTwin(tree: Tree, node: number, direction: "previousSibling" | "nextSibling"): boolean {
  let sibling = tree[direction](node);
  while (sibling !== NONE && (tree.extra[sibling] || !tree.grammar.named[tree.type[sibling]!])) {
    sibling = tree[direction](sibling);
  }
  return sibling !== NONE && tree.type[sibling] === tree.type[node];
}

function outermost({ tree, marks }: Captured, node: number, direction: "previousSibling" | "nextSibling"): number {
  for (let depth = 0; depth < DEEPEST_WRAPPER && node > 0; depth++) {
    if (!(marks[tree.parent[node]!]! & WRAPPER) || hasTwin(tree, node, direction)) break;
    node = tree.parent[node]!;
  }
  return node;
}

/** A block without a closing token takes in the comments that follow it; they are no part of the definition. */
function endOfCode({ tree, marks }: Captured, node: number): number {
  let last = tree.after[node]! - 1;
  if (!(marks[last]! & COMMENT)) return tree.end[node]!;
  while (last > node && marks[last]! & COMMENT) last--;
  return tree.end[last]!;
}

export function extentOf(captured: Captured, node: number, body: number): Extent {
  const { tree, marks } = captured;
  let first = outermost(captured, node, "previousSibling");
  for (let above = tree.previousSibling(first); above !== NONE; above = tree.previousSibling(above)) {
    if (marks[above]! & ATTRIBUTE) first = above;
    else if (!(marks[above]! & COMMENT)) break;
  }
  const end = endOfCode(captured, outermost(captured, node, "nextSibling"));
  return { first, start: tree.start[first]!, end: body >= tree.after[node]! ? Math.max(end, tree.end[body]!) : end };
}

/** The line of the last token before the body. */
export function signatureEndOf({ tree, marks }: Captured, body: number): number {
  let before = body - 1;
  while (before > 0 && (marks[before]! & COMMENT || tree.after[before]! > body)) before--;
  return tree.lineBefore(tree.end[before]!);
}

/** The lines of the unbroken run of comments that ends directly above a node. */
export function commentsAbove({ tree, marks }: Captured, node: number): [number, number] | undefined {
  let top = tree.lineAt(tree.start[node]!);
  let bottom = 0;
  // A grammar may file a comment under the previous node or outside the enclosing block, so go by source order.
  for (let above = node - 1; above > 0; above--) {
    if (tree.after[above]! > node && tree.start[above] === tree.start[node]) continue;
    if (!(marks[above]! & COMMENT)) break;
    if (marks[tree.parent[above]!]! & COMMENT) continue;
    const last = tree.lineBefore(tree.end[above]!);
    if (last < top - 1 || !tree.startsLine(above)) break;
    bottom ||= last;
    top = tree.lineAt(tree.start[above]!);
  }
  return bottom ? [top, bottom] : undefined;
}
