/**
 * Decides which lines of a broken file are at fault. The search in `error_search.ts` relies on the strings and comments
 * of a tree that has errors, so its answer is checked here against the whole file and against an open quote or comment.
 */

import { sortedBy } from "../workspace/lists.ts";
import { type Line, linesOf, type Literal } from "./blocks.ts";
import { balanceOf } from "./brackets.ts";
import { conflictFixes } from "./conflicts.ts";
import { ErrorSearch, type Fault, leftOut } from "./error_search.ts";
import { patched } from "./patches.ts";
import { isOpenComment, type ParseSession, type Tree } from "./parser.ts";
import type { Query } from "./query.ts";
import { inOrder } from "./source.ts";

/** This many faults, strings or comments are tried, one at a time, as the single cause of all errors. */
const MAX_SUSPECTS = 4;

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
function openLiteral(session: ParseSession, text: string, multiline: Literal[], near: number): Fault | undefined {
  const after = multiline.filter(({ start }) => start >= near).slice(0, MAX_SUSPECTS);
  const before = multiline.filter(({ start }) => start < near).slice(-MAX_SUSPECTS);
  const longest = sortedBy(multiline, ({ start, end }) => start - end).slice(0, 1);
  for (const literal of new Set([...after, ...before.reverse(), ...longest])) {
    const start = text.lastIndexOf("\n", literal.start) + 1;
    const end = text.indexOf("\n", literal.start);
    const line = { start, end, text: text.slice(start, end), indent: 0, brackets: ['"'], isJoined: false };
    const isNeverClosed = literal.isComment && literal.end >= text.trimEnd().length &&
      isOpenComment(text.slice(literal.start, literal.end));
    if (isNeverClosed || session.accepts(text.slice(0, start) + text.slice(end))) return leftOut([line]);
  }
}

/** Finds a fix with which the whole file parses: one fault alone, all of them, or all with their lines left out. */
function smallestFix(session: ParseSession, text: string, faults: Fault[]): Fault[] | undefined {
  // Strings after an error may be missing from the tree and so look like faults. Each fault is first tried alone.
  const choices = faults.slice(0, MAX_SUSPECTS).map((fault) => [fault]);
  if (faults.length > 1) choices.push(faults);
  // A line that parses alone once it is completed may still not fit among its neighbours.
  if (faults.some(({ isLeftOut }) => !isLeftOut)) choices.push(faults.map(({ lines }) => leftOut(lines)));
  return choices.find((choice) => session.accepts(patched(text, choice)));
}

export function findFaults(
  session: ParseSession,
  text: string,
  literals: Literal[],
): { faults: Fault[]; isBalanced: boolean } {
  const ofConflicts = conflictFixes(text).find((faults) => session.accepts(patched(text, faults)));
  if (ofConflicts) return { faults: ofConflicts, isBalanced: false };
  const search = new ErrorSearch((text) => session.accepts(text), text.length);
  const lines = linesOf(text, literals);
  const isBalanced = isBalancedIn(lines);
  const all = search.faultsIn(lines);
  if (search.isOverBudget) return { faults: all, isBalanced };
  const hasJoinedLine = all.some(({ lines }) => lines.some((line) => line.isJoined));
  // This is usually valid code that the grammar does not know, so no more work is spent on it.
  if (isBalanced && !hasJoinedLine && all.length === 1 && all[0]!.isLeftOut) return { faults: all, isBalanced };

  const faults = smallestFix(session, text, all) ?? all;
  const isPlain = !hasJoinedLine && faults.length === 1;
  if (isPlain && faults[0]!.isLeftOut && faults !== all) return { faults, isBalanced };
  const near = all[0]?.start ?? text.length;
  const multiline = literals.filter(({ start, end }) => text.slice(start, end - 1).includes("\n"));
  const open = openLiteral(session, text, multiline, near);
  if (open) return { faults: [open], isBalanced: false };
  const hasStringAfter = multiline.some(({ start, isComment }) => start > near && !isComment);
  if (isPlain || !(hasJoinedLine || hasStringAfter)) return { faults, isBalanced };

  // After a quote that is not closed, the tree takes strings for code and code for strings. So ignore its strings
  // and search again from the string before the fault, which may be the one that was left open.
  const doubtful = multiline.findLast(({ end }) => end < near)?.start ?? 0;
  const others = search.faultsIn(linesOf(text, literals.filter(({ end }) => end <= doubtful)));
  return { faults: others.length > 0 && lengthOf(others) < lengthOf(faults) ? others : faults, isBalanced };
}
