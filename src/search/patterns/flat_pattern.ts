/**
 * Plans a regex without groups, such as `\w+_init\(` or `^\s*$`, for a native `RegExp`, which spares loading the engine.
 *
 * The `RegExp` starts at the pattern's rarest fixed characters, looks behind for what precedes them, and goes on from
 * there. It backtracks, so a pattern is taken only if no repeat shares a character with what can be matched just before
 * it. A text then leads to each place in the pattern in at most one way, and a search takes linear time.
 * The plan tells which lines match, but not where their matches start and end.
 */
import { literalsRequiredBy, oddsOfSet, rareFinderOf, runsOf } from "./required_text.ts";
import type { Plan } from "./plan.ts";
import type { CharSet } from "./regex_tree.ts";
import { type Atom, isAtom, parseSimple, sourceOf, treeOf } from "./simple_regex.ts";

/** The most required steps in a pattern. All of them may be tried at every position in a text. */
const MAX_STEPS = 256;
/** How many optional repeats of one alternative may be written out as two cases. Each doubles the alternatives. */
const MAX_CASE_DEPTH = 3;

function isFixed({ set, min, max }: Atom): boolean {
  return set !== undefined && min === max && min > 0;
}

/**
 * Drops optional repeats from both ends. They do not affect which lines match: a line matches `a*b+c` exactly if it
 * matches `bc`.
 */
function withoutOptionalEnds(atoms: Atom[]): Atom[] {
  const isNeeded = ({ min }: Atom): boolean => min > 0;
  return atoms.slice(atoms.findIndex(isNeeded), atoms.findLastIndex(isNeeded) + 1)
    .map((atom, i, { length }) => i === 0 || i === length - 1 ? { ...atom, max: atom.min } : atom);
}

function overlap(one: CharSet, other: CharSet): boolean {
  return one.some(([first, last]) => other.some(([from, to]) => first <= to && from <= last));
}

/** Whether backtracking over these atoms takes linear time. `atoms` are in the order in which they are matched. */
function isLinear(atoms: Atom[]): boolean {
  return atoms.every(({ set, min, max }, position) => {
    if (min === max) return true;
    for (const before of atoms.slice(0, position).reverse()) {
      if (before.set && overlap(before.set, set!)) return false;
      if (before.set ? before.min > 0 : before.ascii === "^") return true;
    }
    return false;
  });
}

/** The atoms before the place where a search starts, the fixed ones that it looks for there, and the rest. */
type Split = [before: Atom[], pivot: Atom[], after: Atom[]];

function splitAt(atoms: Atom[], start: number): Split {
  let end = start;
  while (end < atoms.length && isFixed(atoms[end]!)) end++;
  return [atoms.slice(0, start), atoms.slice(start, end), atoms.slice(end)];
}

/**
 * Estimates how often a search stops to try a match. A `RegExp` skips quickly to the places where its first few
 * characters match.
 */
function oddsOfStopping([, pivot]: Split): number {
  return pivot.slice(0, 3).reduce((odds, { set }, i) => odds * oddsOfSet(set!) ** (i === 0 ? 1 : 0.5), 1);
}

/** The split with the rarest pivot from which both sides are matched in linear time. */
function bestSplit(atoms: Atom[]): Split | undefined {
  const starts = [0, ...atoms.keys().filter((start) => start > 0 && isFixed(atoms[start]!))];
  return starts.map((start) => splitAt(atoms, start))
    .map((split) => ({ split, odds: oddsOfStopping(split) })).sort((a, b) => a.odds - b.odds)
    .find(({ split: [before, pivot, after] }) =>
      isLinear([...pivot, ...after]) && isLinear([...before, ...pivot].reverse())
    )?.split;
}

/** Joins neighbours that match the same characters, as `\w+\w+` becomes `\w{2,}`. */
function joined(atoms: Atom[]): Atom[] {
  const result: Atom[] = [];
  for (const atom of atoms) {
    const previous = result.at(-1);
    if (!previous?.set || previous.unicode !== atom.unicode) result.push(atom);
    else result[result.length - 1] = { ...atom, min: previous.min + atom.min, max: previous.max + atom.max };
  }
  return result;
}

/**
 * Linear searches that together find the lines which match the atoms. `\w+\s*\w+` has no single one, since a word can
 * be divided between its repeats in many ways. But each of its two cases has: `\w{2,}` and `\w+\s+\w+`.
 */
function splitsOf(given: Atom[], depth = 0): Split[] | undefined {
  const atoms = withoutOptionalEnds(given);
  const split = bestSplit(atoms);
  if (split) return [split];
  const optional = atoms.findIndex(({ min, max }, i) => {
    const [before, after] = [atoms[i - 1]?.set, atoms[i + 1]?.set];
    return min === 0 && max > 0 && before && after && overlap(before, after);
  });
  if (optional < 0 || depth === MAX_CASE_DEPTH) return undefined;
  const absent = splitsOf(joined(atoms.toSpliced(optional, 1)), depth + 1);
  const present = absent && splitsOf(atoms.with(optional, { ...atoms[optional]!, min: 1 }), depth + 1);
  return present && [...absent, ...present];
}

function sourceOfSplit([before, pivot, after]: Split, text: "ascii" | "unicode"): string {
  const lookBehind = before.length > 0 ? `(?<=${sourceOf([...before, ...pivot], text)})` : "";
  return sourceOf(pivot, text) + lookBehind + sourceOf(after, text);
}

/** Undefined unless every regex is flat and safe. */
export function planFlat(regexes: string[]): Plan | undefined {
  const parsed = parseSimple(regexes);
  if (!parsed?.every((parts) => parts.every(isAtom))) return undefined;
  const alternatives = parsed.map(withoutOptionalEnds);
  if (alternatives.flat().reduce((sum, { min }) => sum + min, 0) > MAX_STEPS) return undefined;
  const splits = alternatives.flatMap((atoms) => splitsOf(atoms) ?? [undefined]);
  if (!splits.every((split) => split !== undefined)) return undefined;

  const sourceFor = (text: "ascii" | "unicode"): string => splits.map((split) => sourceOfSplit(split, text)).join("|");
  const runs = runsOf(treeOf({ alternatives }));
  const bounded = { ascii: sourceFor("ascii"), unicode: sourceFor("unicode") };
  const hasRepeat = alternatives.flat().some(({ min, max }) => min < max);
  return {
    ...literalsRequiredBy(runs),
    finder: rareFinderOf(runs),
    bounded,
    ...hasRepeat && { fallbackRegex: regexes.join("|") },
  };
}
