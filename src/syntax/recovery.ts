/**
 * Reads a file that has syntax errors. Tree-sitter's own recovery often takes all that follows an error for a part of
 * it, so the faulty lines are completed or blanked, and the file is parsed again. What tree-sitter makes of the blanked
 * lines themselves is kept, cut off where they end.
 */

import type { Range } from "./blocks.ts";
import type { Fault } from "./error_search.ts";
import { findFaults, isBalancedIn, literalsOf } from "./faults.ts";
import { insertionsOf, mended, Shifts, withInsertions } from "./mending.ts";
import type { Session, Tree } from "./parser.ts";
import { Match, type Query } from "./query.ts";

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
  /** Where the first fault starts that is sure to be a mistake: a bracket, quote, comment or `end` lacks its partner. */
  mistake?: number;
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
      insertion?.text.match(/^\n\w/) || (!isBalanced && !isBalancedIn(lines)) ||
      (lines.length === 1 && /^\s*\/\*(?![^]*\*\/)/.test(lines[0]!.text))
    )?.start,
  };
}
