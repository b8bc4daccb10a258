/**
 * Reads a file that has syntax errors. Tree-sitter's own recovery often takes all that follows an error for a part of
 * it, so the faulty lines are completed or blanked, and the file is parsed again. What tree-sitter makes of the blanked
 * lines themselves is kept, cut off where they end.
 */

import type { Range } from "./blocks.ts";
import { CONFLICT_MARKER, CONFLICT_START } from "./conflict_markers.ts";
import type { Fault } from "./error_search.ts";
import { findFaults, isBalancedIn, literalsOf } from "./faults.ts";
import { insertionsOf, OffsetMap, patched, withInsertions } from "./patches.ts";
import type { ParseSession, Tree } from "./parser.ts";
import { Match, type Query } from "./query.ts";

export interface Recovered {
  /** The file with the insertions. It has the same lines. */
  text: string;
  /** The tree of the patched text. */
  tree: Tree;
  /** The matches of a query, with their offsets in `text`. */
  run(query: Query): ReturnType<Query["run"]>;
  /** Converts an offset in `text` to one in the file. */
  offsetInFile(offset: number): number;
  /** Where each fault starts in the file. */
  offsets: number[];
  /** The offset of the first fault that is surely the author's: an unpaired bracket, quote, comment or `end`. */
  mistake?: number;
  /** The offset of the first merge conflict among the faults. */
  conflict?: number;
}

/**
 * Keeps the matches whose name (or first capture) starts in one of the ranges, and cuts each off where its range ends.
 */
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

/**
 * Whether every error lies within one line and involves no bracket, quote, comment or conflict marker, so that it can hide nothing else.
 */
export function hasOnlySmallErrors({ root }: Tree): boolean {
  const flawed = root.hasError ? [root] : [];
  for (const node of flawed) {
    const text = node.isMissing ? node.type : node.isError ? node.text : "";
    if (/[\n(){}"']|\/\*|<{7}|={7}|>{7}/.test(text)) return false;
    for (const child of node.children) if (child.hasError) flawed.push(child);
  }
  return flawed.length > 0;
}

/** Undefined if no fault is found, in which case the first tree should be used. */
export function recover(session: ParseSession, file: string, first: Tree, maskQuery: Query): Recovered | undefined {
  const { faults, isBalanced } = findFaults(session, file, literalsOf(file, first, maskQuery));
  if (faults.length === 0) return undefined;
  const insertions = insertionsOf(faults);
  const tree = session.parse(patched(file, faults));
  if (!tree) return undefined;
  // Blanked lines are read from a tree that has them. Those with balanced brackets may be valid code that the grammar
  // lacks, so they get a tree of their own, in which no open bracket before them can hide them.
  const blanked = faults.filter(({ isLeftOut, lines }) => isLeftOut && !CONFLICT_MARKER.test(lines[0]!.text));
  const groups = [...Map.groupBy(blanked, ({ lines }) => isBalancedIn(lines)).values()].map((group) => {
    const members = new Set(group);
    const source = patched(file, faults.map((fault) => members.has(fault) ? { ...fault, isLeftOut: false } : fault));
    return { group, root: (source === file ? first : session.parse(source))?.root };
  });
  const text = withInsertions(file, insertions.map((one) => ({ ...one, text: one.text.replaceAll("\n", " ") })));
  const offsetMap = new OffsetMap(insertions);
  const rangeOf = ({ lines }: Fault): Range => ({
    start: offsetMap.inPatched(lines[0]!.start),
    end: offsetMap.inPatched(lines.at(-1)!.end),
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
    offsetInFile: (offset) => offsetMap.inFile(offset),
    offsets: faults.map(({ start }) => start),
    conflict: faults.flatMap(({ lines }) => lines).find(({ text }) => CONFLICT_START.test(text))?.start,
    mistake: faults.find(({ lines, insertion }) =>
      insertion?.text.match(/^\n\w/) || (!isBalanced && !isBalancedIn(lines)) ||
      (lines.length === 1 && /^\s*\/\*(?![^]*\*\/)/.test(lines[0]!.text))
    )?.start,
  };
}
