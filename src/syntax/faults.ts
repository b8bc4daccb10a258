/**
 * Decides which lines of a broken file are at fault. The search in `error_search.ts` relies on the strings and comments of
 * a tree that has errors, so its answer is checked here against the whole file and against an open quote or comment.
 */

import { type Line, linesOf, type Literal } from "./blocks.ts";
import { balanceOf } from "./brackets.ts";
import { ErrorSearch, type Fault, leftOut } from "./error_search.ts";
import { mended } from "./mending.ts";
import { isOpenComment, type Session, type Tree } from "./parser.ts";
import type { Query } from "./query.ts";
import { inOrder } from "./source.ts";

/** How many faults, strings or comments are each tried as the one cause of all errors. */
const SUSPECTS = 4;

export function isBalancedIn(lines: Line[]): boolean {
  return balanceOf(lines.flatMap(({ brackets }) => brackets)).isBalanced;
}

export function literalsOf(text: string, tree: Tree, maskQuery: Query): Literal[] {
  const captures = maskQuery.run(tree.root).matches.flatMap(({ captures }) => captures);
  return captures.filter(({ name }) => name !== "code").sort(inOrder).map(({ name, start, end }) => {
    if (name === "comment") return { start, end, isComment: true };
    // A capture may be only the content of a string. Its closing quote may start a line, which is then a part of it.
    const endsBeforeQuote = text[end - 1] === "\n" || text[end] === '"';
    return {
      start: text[start - 1] === '"' ? start - 1 : start,
      end: endsBeforeQuote ? end + 1 : end,
      isComment: false,
    };
  });
}

function lengthOf(faults: Fault[]): number {
  return faults.flatMap(({ lines }) => lines).reduce((sum, { text }) => sum + text.length, 0);
}

/** The first line of a string or comment that was left open: it has no end, or the file parses without that line. */
function openLiteral(session: Session, text: string, multiline: Literal[], near: number): Fault | undefined {
  const after = multiline.filter(({ start }) => start >= near).slice(0, SUSPECTS);
  const before = multiline.filter(({ start }) => start < near).slice(-SUSPECTS);
  const longest = multiline.toSorted((a, b) => (b.end - b.start) - (a.end - a.start)).slice(0, 1);
  for (const literal of new Set([...after, ...before.reverse(), ...longest])) {
    const start = text.lastIndexOf("\n", literal.start) + 1;
    const end = text.indexOf("\n", literal.start);
    const line = { start, end, text: text.slice(start, end), indent: 0, brackets: ['"'], isJoined: false };
    const isNeverClosed = literal.isComment && literal.end >= text.trimEnd().length &&
      isOpenComment(text.slice(literal.start, literal.end));
    if (isNeverClosed || session.accepts(text.slice(0, start) + text.slice(end))) return leftOut([line]);
  }
}

/** The faults, or fewer or blunter ones, with which the whole file parses. */
function sufficient(session: Session, text: string, faults: Fault[]): Fault[] | undefined {
  // The tree may lack the strings after an error, which makes false faults of them. So each is tried alone first.
  const choices = faults.slice(0, SUSPECTS).map((fault) => [fault]);
  if (faults.length > 1) choices.push(faults);
  // A line that parses alone once it is completed may still not fit among its neighbours.
  if (faults.some(({ isLeftOut }) => !isLeftOut)) choices.push(faults.map(({ lines }) => leftOut(lines)));
  return choices.find((choice) => session.accepts(mended(text, choice)));
}

export function findFaults(
  session: Session,
  text: string,
  literals: Literal[],
): { faults: Fault[]; isBalanced: boolean } {
  const search = new ErrorSearch((text) => session.accepts(text), text.length);
  const lines = linesOf(text, literals);
  const isBalanced = isBalancedIn(lines);
  const all = search.faultsIn(lines);
  if (search.isSpent) return { faults: all, isBalanced };
  const hasJoinedLine = all.some(({ lines }) => lines.some((line) => line.isJoined));
  // Valid code that the grammar lacks ends here, at the least cost.
  if (isBalanced && !hasJoinedLine && all.length === 1 && all[0]!.isLeftOut) return { faults: all, isBalanced };

  const faults = sufficient(session, text, all) ?? all;
  const isPlain = !hasJoinedLine && faults.length === 1;
  if (isPlain && faults[0]!.isLeftOut && faults !== all) return { faults, isBalanced };
  const near = all[0]?.start ?? text.length;
  const multiline = literals.filter(({ start, end }) => text.slice(start, end - 1).includes("\n"));
  const open = openLiteral(session, text, multiline, near);
  if (open) return { faults: [open], isBalanced: false };
  const hasStringAfter = multiline.some(({ start, isComment }) => start > near && !isComment);
  if (isPlain || !(hasJoinedLine || hasStringAfter)) return { faults, isBalanced };

  // After a quote that is not closed, the tree has code for strings and strings for code. So search again without them,
  // from the string before the fault, which may be the one that was left open.
  const doubtful = multiline.findLast(({ end }) => end < near)?.start ?? 0;
  const others = search.faultsIn(linesOf(text, literals.filter(({ end }) => end <= doubtful)));
  return { faults: others.length > 0 && lengthOf(others) < lengthOf(faults) ? others : faults, isBalanced };
}
