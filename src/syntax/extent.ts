/** Finds how far a definition reaches around its own node: wrappers, attributes, the signature and the doc comment. */

import type { Node } from "web-tree-sitter";
import type { Captured } from "./captures.ts";
import type { Span } from "./source.ts";

const DEEPEST_WRAPPER = 16;

export interface Extent {
  start: number;
  end: number;
}

/** Widens a span to its wrappers, unless a sibling on that side shares the wrapper, as in `const a = 1, b = 2`. */
function outermost({ wrapped }: Captured, span: Span, direction: -1 | 1): Span {
  for (let depth = 0; depth < DEEPEST_WRAPPER; depth++) {
    const place = wrapped.get(span.node.id);
    const sibling: Node | undefined = place?.siblings[place.index + direction];
    if (!place || sibling?.typeId === span.node.typeId) break;
    span = place.wrapper;
  }
  return span;
}

/** Where the last token before an offset ends. */
export function endOfCode({ source, comments }: Captured, offset: number): number {
  let end = source.visibleEnd(offset);
  for (let above = comments.get(end); above && above.start < end; above = comments.get(end)) {
    end = source.visibleEnd(above.start);
  }
  return end;
}

export function extentOf(captured: Captured, span: Span, body: Span | undefined): Extent {
  let { start } = outermost(captured, span, -1);
  while (captured.attributes.size > 0) {
    const attribute = captured.attributes.get(endOfCode(captured, start));
    if (!attribute || attribute.start >= start) break;
    start = attribute.start;
  }
  // A block without a closing token takes in the comments that follow it; they are no part of the definition.
  const end = Math.max(span.start, endOfCode(captured, outermost(captured, span, 1).end));
  return { start, end: body && body.start >= span.end ? Math.max(end, body.end) : end };
}

/** The line of the last token before the body. */
export function signatureEndOf(captured: Captured, body: Span): number {
  return captured.source.lineBefore(endOfCode(captured, body.start));
}

/** The lines of the unbroken run of comments that ends directly above an offset. */
export function commentsAbove({ source, comments }: Captured, offset: number): [number, number] | undefined {
  let top = source.lineAt(offset);
  let bottom = 0;
  while (true) {
    const above = comments.get(source.visibleEnd(offset));
    if (!above || above.start >= offset) break;
    const last = source.lineBefore(above.end);
    if (last < top - 1 || !source.startsLine(above.start)) break;
    bottom ||= last;
    offset = above.start;
    top = source.lineAt(offset);
  }
  return bottom ? [top, bottom] : undefined;
}
