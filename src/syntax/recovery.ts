/**
 * Reads a file that has syntax errors. Tree-sitter's own recovery often takes all that follows an error for a part of
 * it, so the faulty lines are completed or blanked, and the file is parsed again. What tree-sitter makes of the blanked
 * lines themselves is kept, cut off where they end.
 */

import { type Line, linesOf, type Literal, type Range } from "./blocks.ts";
import { balanceOf } from "./brackets.ts";
import { ErrorSearch, type Fault, type Insertion, leftOut } from "./error_search.ts";
import { blank } from "./names.ts";
import type { Session, Tree } from "./parser.ts";
import { Match, type Query } from "./query.ts";
import { inOrder } from "./source.ts";

export interface Recovered {
  /** The file with the insertions. It has the same lines. */
  text: string;
  /** The tree of the mended text. */
  tree: Tree;
  /** The matches of a query, with their offsets in `text`. */
  run(query: Query): ReturnType<Query["run"]>;
  /** The offset in the file that an offset in `text` stands for. */
  offsetInFile(offset: number): number;
  /** Where each fault starts in the file. */
  offsets: number[];
  /** Where the first fault starts that is sure to be a mistake: a bracket, quote or `end` lacks its partner. */
  mistake?: number;
}

/** How many strings and comments on either side of the first fault may be the one that was left open. */
const SUSPECTS = 4;

function isBalancedIn(lines: Line[]): boolean {
  return balanceOf(lines.flatMap(({ brackets }) => brackets)).isBalanced;
}

function literalsOf(tree: Tree, maskQuery: Query): Literal[] {
  const captures = maskQuery.run(tree.root).matches.flatMap(({ captures }) => captures);
  return captures.filter(({ name }) => name !== "code").sort(inOrder).map(({ name, start, end }) => {
    // A capture may be only the content of a string, and the closing quote may start a line.
    return name === "comment" ? { start, end, isComment: true } : { start: start - 1, end: end + 1, isComment: false };
  });
}

function lengthOf(faults: Fault[]): number {
  return faults.flatMap(({ lines }) => lines).reduce((sum, { text }) => sum + text.length, 0);
}

/** The first line of a string or comment that was left open, if the file parses without that line. */
function openLiteral(session: Session, text: string, multiline: Literal[], near: number): Fault | undefined {
  const after = multiline.filter(({ start }) => start >= near).slice(0, SUSPECTS);
  const before = multiline.filter(({ start }) => start < near).slice(-SUSPECTS);
  for (const literal of [...after, ...before.reverse()]) {
    const start = text.lastIndexOf("\n", literal.start) + 1;
    const end = text.indexOf("\n", literal.start);
    const line = { start, end, text: text.slice(start, end), indent: 0, brackets: ['"'], isJoined: false };
    if (session.accepts(text.slice(0, start) + text.slice(end))) return leftOut([line]);
  }
}

function findFaults(session: Session, text: string, literals: Literal[]): { faults: Fault[]; isBalanced: boolean } {
  const search = new ErrorSearch((text) => session.accepts(text), text.length);
  const lines = linesOf(text, literals);
  const faults = search.faultsIn(lines);
  const isBalanced = isBalancedIn(lines);
  const near = faults[0]?.start ?? text.length;
  const multiline = literals.filter(({ start, end }) => text.slice(start + 1, end - 1).includes("\n"));
  const hasJoinedLine = faults.some(({ lines }) => lines.some((line) => line.isJoined));
  if (isBalanced && !hasJoinedLine && faults.every(({ isLeftOut }) => isLeftOut) && faults.length > 0) {
    return { faults, isBalanced };
  }
  const open = openLiteral(session, text, multiline, near);
  if (open) return { faults: [open], isBalanced: false };
  if (!hasJoinedLine) return { faults, isBalanced };
  // After a quote that is not closed, the tree has code for strings and strings for code. So search again without them,
  // from the string before the fault, which may be the one that was left open.
  const doubtful = multiline.findLast(({ end }) => end < near)?.start ?? 0;
  const others = search.faultsIn(linesOf(text, literals.filter(({ end }) => end <= doubtful)));
  return { faults: others.length > 0 && lengthOf(others) < lengthOf(faults) ? others : faults, isBalanced };
}

/** Puts text in place of each range. The ranges are in order and do not overlap. */
function replaced(text: string, edits: (Range & { text: string })[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** The matches whose name, or else whose first capture, starts in one of the ranges, cut off at the end of it. */
function matchesWithin(matches: Match[], ranges: Range[], length: number): Match[] {
  const endAt = new Int32Array(length + 1);
  for (const { start, end } of ranges) endAt.fill(end, start, end);
  return matches.flatMap((match) => {
    const key = match.span("name") ?? match.span("path") ?? match.captures[0];
    const end = key ? endAt[key.start]! : 0;
    if (!key || end === 0 || (key.end > end && (match.span("name") ?? match.span("path")))) return [];
    const captures = match.captures.filter(({ start }) => start < end);
    return [new Match(match.pattern, captures.map((capture) => ({ ...capture, end: Math.min(capture.end, end) })))];
  }).filter((match) => match.captures.length > 0);
}

/** Undefined if no fault is found, so that the first tree is the best there is. */
export function recover(session: Session, file: string, first: Tree, maskQuery: Query): Recovered | undefined {
  const { faults, isBalanced } = findFaults(session, file, literalsOf(first, maskQuery));
  if (faults.length === 0) return undefined;
  // The faults of a block come before those inside it, and its closer after theirs.
  const insertions = faults.flatMap(({ insertion }) => insertion ?? []).reverse().sort((a, b) => a.offset - b.offset);
  const withInsertions = (text: string, change = (inserted: string) => inserted): string =>
    replaced(text, insertions.map(({ offset, text }) => ({ start: offset, end: offset, text: change(text) })));
  const blanked = faults.filter(({ isLeftOut }) => isLeftOut).map(({ lines }) => lines);
  const blanks = blanked.flat().map((line) => ({ ...line, text: blank(line.text) })).sort(inOrder);

  const completed = insertions.length > 0 ? session.parse(withInsertions(file)) : first;
  const tree = blanks.length > 0 ? session.parse(withInsertions(replaced(file, blanks))) : completed;
  if (!tree) return undefined;
  const text = withInsertions(file, (inserted) => inserted.replaceAll("\n", " "));
  const rangeOf = (lines: Line[]): Range => {
    const shift = insertedBefore(insertions, lines[0]!.start);
    return { start: lines[0]!.start + shift, end: lines.at(-1)!.end + shift };
  };

  return {
    text,
    tree,
    run(query) {
      const { matches, isComplete } = query.run(tree.root);
      if (!completed || completed === tree) return { matches, isComplete };
      const kept = matchesWithin(query.run(completed.root).matches, blanked.map(rangeOf), text.length);
      return { matches: [...matches, ...kept], isComplete };
    },
    offsetInFile(offset) {
      for (const insertion of insertions) {
        if (offset <= insertion.offset) break;
        offset = Math.max(insertion.offset, offset - insertion.text.length);
      }
      return offset;
    },
    offsets: faults.map(({ start }) => start),
    mistake: faults.find(({ lines, insertion }) =>
      insertion?.text.match(/^\n\w/) || (!isBalanced && !isBalancedIn(lines))
    )?.start,
  };
}

function insertedBefore(insertions: Insertion[], offset: number): number {
  return insertions.reduce((sum, insertion) => insertion.offset < offset ? sum + insertion.text.length : sum, 0);
}
