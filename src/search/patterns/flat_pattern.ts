/**
 * Plans a regex without groups, such as `\w+_init\(` or `^\s*$`, for a native `RegExp`, which spares loading the engine.
 *
 * The `RegExp` starts at the pattern's rarest fixed characters, looks behind for what precedes them, and goes on from
 * there. It backtracks, so a pattern is taken only if no repeat shares a character with what can be matched just before
 * it. A text then leads to each place in the pattern in at most one way, and a search takes linear time.
 * The plan tells which lines match, but not where their matches start and end.
 */
import { escaped } from "../../workspace/text.ts";
import { literalsRequiredBy, oddsOfSet, rareFinderOf, runsOf } from "./required_text.ts";
import { UNICODE_WORD, unicodeAssertion } from "./plain_pattern.ts";
import type { Plan } from "./plan.ts";
import type { CharSet, RegexNode } from "./regex_tree.ts";

interface Step {
  /** The step as `RegExp` source: one version for ASCII text without `\r`, and one for any text. */
  ascii: string;
  unicode: string;
  /** A superset of the characters that the step matches. An assertion has none. */
  set?: CharSet;
}

/** A step, and how often it is taken. */
interface Atom extends Step {
  min: number;
  max: number;
}

const MAX_CHARS = 200;
/** The most required steps in a pattern. All of them may be tried at every position in a text. */
const MAX_STEPS = 256;
/** An assertion or a `|`; or else a class or a literal character, and its repeat. Anything else is for the engine. */
const TOKEN =
  /([|^$]|\\b)|(?:(\\[wds]|\.|\[\^?(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|[\w !"#$%'()*+,./:;<=>?@`{|}])+\])|\\([ -/:;=?@[-`{-~])|([^\\^$.*+?()[\]{}|\n\ud800-\udfff]))([*+?]|\{\d{1,3}(?:,\d{0,3})?\})?/gy;

const ASCII = String.fromCharCode(...Array(128).keys());
/** Beyond ASCII, ranges that hold all of `\s`, and ranges that hold all of `\w`. */
const SPACES: CharSet = [[0x80, 0xa0], [0x1680, 0x1680], [0x2000, 0x200a], [0x2028, 0x202f], [0x205f, 0x205f], [
  0x3000,
  0x3000,
]];
const NOT_SPACES: CharSet = SPACES.map(([, last], i) => [last + 1, (SPACES[i + 1]?.[0] ?? 0x110000) - 1]);

function classStep(ascii: string, unicode: string, beyondAscii: CharSet): Step {
  const runs = ASCII.matchAll(new RegExp(`${ascii}+`, "g"));
  const set: CharSet = Array.from(runs, ({ 0: run, index }) => [index, index + run.length - 1]);
  return { ascii, unicode, set: [...set, ...beyondAscii] };
}

function stepOfClass(written: string): Step {
  if (written === "\\w") return classStep(written, UNICODE_WORD, NOT_SPACES);
  if (written === "\\d") return classStep(written, "\\p{Nd}", NOT_SPACES);
  if (written === "\\s") return classStep("[\\t\\v\\f\\r ]", "[^\\P{White_Space}\\n]", SPACES);
  if (written !== "." && written[1] !== "^") return classStep(written, written, []);
  const source = `[^\\n${written.slice(2, -1)}]`;
  return classStep(source, source, [[128, 0x10ffff]]);
}

function stepOfCharacter(character: string): Step {
  const point = character.charCodeAt(0);
  return { ascii: escaped(character), unicode: escaped(character), set: [[point, point]] };
}

/** The least and the most times that a repeat such as `+` or `{2,}` takes its atom. */
function countsOf(repeat: string): Pick<Atom, "min" | "max"> {
  if (repeat[0] !== "{") {
    return { min: repeat === "*" || repeat === "?" ? 0 : 1, max: /[*+]/.test(repeat) ? Infinity : 1 };
  }
  const [least, most = least] = repeat.slice(1, -1).split(",");
  return { min: Number(least), max: Number(most || Infinity) };
}

function hasBackwardRange(written: string): boolean {
  return [...written.matchAll(/(\w)-(\w)/g)].some(([, first, last]) => first! > last!);
}

/**
 * The atoms of each alternative. Undefined if the regex has groups or is invalid; the engine then takes it, and reports
 * any error.
 */
function parse(regex: string): Atom[][] | undefined {
  const tokens = [...regex.matchAll(TOKEN)];
  if (tokens.map(([whole]) => whole).join("") !== regex) return undefined;
  const alternatives: Atom[][] = [[]];
  for (const [, mark, written, quoted, plain, repeat = ""] of tokens) {
    const atoms = alternatives.at(-1)!;
    const counts = countsOf(repeat);
    if (counts.min > counts.max || (written && hasBackwardRange(written))) return undefined;
    if (mark === "|") alternatives.push([]);
    else if (mark) atoms.push({ ascii: mark, unicode: unicodeAssertion(mark), ...counts });
    else atoms.push({ ...written ? stepOfClass(written) : stepOfCharacter(quoted ?? plain!), ...counts });
  }
  return alternatives;
}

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

function sourceOf([before, pivot, after]: Split, text: "ascii" | "unicode"): string {
  const spell = (atoms: Atom[]): string =>
    atoms.map(({ [text]: source, min, max }) =>
      min === 1 && max === 1 ? source : `${source}{${min},${max === Infinity ? "" : max}}`
    ).join("");
  return spell(pivot) + (before.length > 0 ? `(?<=${spell([...before, ...pivot])})` : "") + spell(after);
}

function nodeOf({ set, min, max }: Atom): RegexNode[] {
  return set ? [{ kind: "repeat", min, max, isGreedy: true, body: { kind: "set", set } }] : [];
}

/** Undefined unless every regex is flat and safe. */
export function planFlat(regexes: string[]): Plan | undefined {
  const parsed = regexes.join("").length > MAX_CHARS ? [undefined] : regexes.map(parse);
  if (!parsed.every((each) => each !== undefined)) return undefined;
  const alternatives = parsed.flat().map(withoutOptionalEnds);
  if (alternatives.flat().reduce((sum, { min }) => sum + min, 0) > MAX_STEPS) return undefined;
  const splits = alternatives.map(bestSplit);
  if (!splits.every((split) => split !== undefined)) return undefined;

  const sourceFor = (text: "ascii" | "unicode"): string => splits.map((split) => sourceOf(split, text)).join("|");
  const parts = alternatives.map((atoms): RegexNode => ({ kind: "sequence", parts: atoms.flatMap(nodeOf) }));
  const runs = runsOf({ kind: "choice", parts });
  const bounded = { ascii: sourceFor("ascii"), unicode: sourceFor("unicode") };
  const hasRepeat = alternatives.flat().some(({ min, max }) => min < max);
  return {
    need: literalsRequiredBy(runs),
    finder: rareFinderOf(runs),
    bounded,
    ...hasRepeat && { fallbackRegex: regexes.join("|") },
  };
}
