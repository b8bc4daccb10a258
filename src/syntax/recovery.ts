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
import { Shifts } from "./shifts.ts";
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

/** How many faults, strings or comments are each tried as the one cause of all errors. */
const SUSPECTS = 4;

function isBalancedIn(lines: Line[]): boolean {
  return balanceOf(lines.flatMap(({ brackets }) => brackets)).isBalanced;
}

function literalsOf(text: string, tree: Tree, maskQuery: Query): Literal[] {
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

/** The faults, or fewer or blunter ones, with which the whole file parses. */
function sufficient(session: Session, text: string, faults: Fault[]): Fault[] | undefined {
  // The tree may lack the strings after an error, which makes false faults of them. So each is tried alone first.
  const choices = faults.slice(0, SUSPECTS).map((fault) => [fault]);
  if (faults.length > 1) choices.push(faults);
  // A line that parses alone once it is completed may still not fit among its neighbours.
  if (faults.some(({ isLeftOut }) => !isLeftOut)) choices.push(faults.map(({ lines }) => leftOut(lines)));
  return choices.find((choice) => session.accepts(mended(text, choice)));
}

function findFaults(session: Session, text: string, literals: Literal[]): { faults: Fault[]; isBalanced: boolean } {
  const search = new ErrorSearch((text) => session.accepts(text), text.length);
  const lines = linesOf(text, literals);
  const isBalanced = isBalancedIn(lines);
  const all = search.faultsIn(lines);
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

/** In order. The faults of a block come before those inside it, and its closer goes after theirs. */
function insertionsOf(faults: Fault[]): Insertion[] {
  return faults.flatMap(({ insertion }) => insertion ?? []).reverse().sort((a, b) => a.offset - b.offset);
}

function withInsertions(text: string, insertions: Insertion[]): string {
  return replaced(text, insertions.map(({ offset, text }) => ({ start: offset, end: offset, text })));
}

/** The text with each fault completed or blanked. */
function mended(text: string, faults: Fault[]): string {
  const lines = faults.flatMap(({ lines, isLeftOut }) => isLeftOut ? lines : []).sort(inOrder);
  const blanked = replaced(text, lines.map((line) => ({ ...line, text: blank(line.text) })));
  return withInsertions(blanked, insertionsOf(faults));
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

/** Whether every error lies within one line and involves no bracket, quote or comment, so that it can hide nothing else. */
export function hasOnlySmallErrors({ root }: Tree): boolean {
  const flawed = root.hasError ? [root] : [];
  for (const node of flawed) {
    const text = node.isMissing ? node.type : node.isError ? node.text : "";
    if (/[\n(){}"']|\/\*/.test(text)) return false;
    for (const child of node.children) if (child.hasError) flawed.push(child);
  }
  return flawed.length > 0;
}

/** Undefined if no fault is found, so that the first tree is the best there is. */
export function recover(session: Session, file: string, first: Tree, maskQuery: Query): Recovered | undefined {
  const { faults, isBalanced } = findFaults(session, file, literalsOf(file, first, maskQuery));
  if (faults.length === 0) return undefined;
  const insertions = insertionsOf(faults);
  const tree = session.parse(mended(file, faults));
  if (!tree) return undefined;
  // Blanked lines are read from a tree that has them. Those with balanced brackets may be valid code that the grammar
  // lacks, so they get a tree of their own, in which no open bracket before them can hide them.
  const blanked = faults.filter(({ isLeftOut }) => isLeftOut);
  const groups = [...Map.groupBy(blanked, ({ lines }) => isBalancedIn(lines)).values()].map((group) => {
    const members = new Set(group);
    const source = mended(file, faults.map((fault) => members.has(fault) ? { ...fault, isLeftOut: false } : fault));
    return { group, root: (source === file ? first : session.parse(source))?.root };
  });
  const text = withInsertions(file, insertions.map((one) => ({ ...one, text: one.text.replaceAll("\n", " ") })));
  const shifts = new Shifts(insertions);
  const rangeOf = ({ lines }: Fault): Range => ({
    start: shifts.inMended(lines[0]!.start),
    end: shifts.inMended(lines.at(-1)!.end),
  });

  return {
    text,
    tree,
    run(query) {
      const { matches, isComplete } = query.run(tree.root);
      const kept = groups.flatMap(({ group, root }) =>
        root ? matchesWithin(query.run(root).matches, group.map(rangeOf), text.length) : []
      );
      return { matches: [...matches, ...kept], isComplete };
    },
    offsetInFile: (offset) => shifts.inFile(offset),
    offsets: faults.map(({ start }) => start),
    mistake: faults.find(({ lines, insertion }) =>
      insertion?.text.match(/^\n\w/) || (!isBalanced && !isBalancedIn(lines))
    )?.start,
  };
}
