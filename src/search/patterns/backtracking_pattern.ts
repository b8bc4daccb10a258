/**
 * Plans a simple regex on which a native `RegExp` may backtrack, such as `(get|set).*timeout`. Most searches have few
 * candidate lines, and testing those natively takes far less time than loading the engine.
 *
 * The plan states the longest line on which the worst case of backtracking is still short. The matcher gives longer
 * lines to the engine, and all lines once the `RegExp` has used up its allowance, so a search still takes linear time.
 */
import type { Plan } from "./plan.ts";
import { UNICODE_WORD } from "./plain_pattern.ts";
import { finderOf, literalsRequiredBy, runsOf } from "./required_text.ts";
import { type Group, isAtom, parseSimple, type Part, sourceOf, treeOf } from "./simple_regex.ts";

/** The most characters that may be compared for one line, in the worst case. That takes well under a second. */
const MAX_COMPARISONS = 2 ** 28;
/** If the `RegExp` could take only lines shorter than this, the engine would be needed anyway. */
const MIN_LINE_CHARS = 100;

/** What backtracking has to try. A path is one choice at each group and at each `?`. */
interface Complexity {
  paths: number;
  /** The most repeats of varying length on one path, and the most other steps. */
  repeats: number;
  steps: number;
}

function complexityOfPart(part: Part): Complexity {
  if (!isAtom(part)) return complexityOf(part);
  const choices = part.max - part.min + 1;
  return { paths: choices === 2 ? 2 : 1, repeats: choices > 2 ? 1 : 0, steps: part.min + (choices === 1 ? 0 : 1) };
}

function complexityOf({ alternatives, isOptional }: Group): Complexity {
  const total = { paths: isOptional ? 1 : 0, repeats: 0, steps: 1 };
  for (const parts of alternatives.map((each) => each.map(complexityOfPart))) {
    total.paths += parts.reduce((product, { paths }) => product * paths, 1);
    total.repeats = Math.max(total.repeats, parts.reduce((sum, { repeats }) => sum + repeats, 0));
    total.steps = Math.max(total.steps, parts.reduce((sum, { steps }) => sum + steps, 0));
  }
  return total;
}

/**
 * On each path, an attempt is a place to start and a length for each repeat. A line of `n` characters has at most
 * `(n + k)^k / k!` ways to choose those `k` numbers, and this solves that bound for `n`.
 */
function longestLineFor({ paths, repeats, steps }: Complexity): number {
  const numbers = repeats + 1;
  let attempts = MAX_COMPARISONS / (paths * steps);
  for (let factor = 2; factor <= numbers; factor++) attempts *= factor;
  return Math.floor(attempts ** (1 / numbers)) - numbers;
}

/** Undefined unless every regex is simple, and they have text that is rare enough to find candidate lines by. */
export function planBacktracking(regexes: string[], ignoresCase: boolean, isWord: boolean): Plan | undefined {
  const alternatives = parseSimple(regexes, ignoresCase);
  if (!alternatives) return undefined;
  const maxLineChars = longestLineFor(complexityOf({ alternatives }));
  const runs = runsOf(treeOf({ alternatives }));
  const finder = finderOf(runs);
  if (!finder || maxLineChars < MIN_LINE_CHARS) return undefined;
  const sourceFor = (text: "ascii" | "unicode", word: string): string => {
    const source = sourceOf([{ alternatives }], text);
    return isWord ? `(?<!${word})${source}(?!${word})` : source;
  };
  const bounded = { ascii: sourceFor("ascii", "\\w"), unicode: sourceFor("unicode", UNICODE_WORD) };
  return { ...literalsRequiredBy(runs), finder, bounded, backtracking: { maxLineChars, ignoresCase } };
}
