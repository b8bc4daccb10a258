/**
 * Works out the text that every match of a regex must contain. The index uses it to rule out files, and a native search
 * uses it to find the lines that are worth giving to the engine. Both may keep false positives, but never miss a match.
 */
import { areAlike, type Requirement } from "../../index/prefilter.ts";
import { HIDDEN } from "../../workspace/private_keys.ts";
import { type CharSet, classOf, type RegexNode } from "./regex_tree.ts";

/** Characters that follow one another, each from its set. */
type CharRun = CharSet[];

export interface RequiredLiterals {
  /** The text, in any letter case, that a matching file must contain. The index uses it to rule out files. */
  need: Requirement<string>;
  /** The same in exact spelling, which can be sought in a file's bytes. */
  exactNeed: Requirement<string>;
}

/** The quickest native search for places where a match may be. */
export interface Finder {
  /** Every match holds one of these. */
  literals?: string[];
  /** A `RegExp`, for when there is not just one literal. */
  source: string;
  flags: string;
  /** Whether it may find the blocks that stand for a hidden key or token. */
  findsBlocks: boolean;
}

/** These bound the work of a finder at each place in a text, so that it takes linear time. */
const MAX_ALTERNATIVES = 64;
const MAX_RUN = 32;
/**
 * "Odds" are the estimated share of positions in source code at which something matches. A finder with higher odds than
 * this is slower than the engine alone.
 */
const MAX_ODDS = 0.02;
/** A literal with odds this low is selective enough by itself, and is quicker to search for than the whole run. */
const RARE_ODDS = 2e-4;
/**
 * A literal with odds this low is worth searching for even before a native `RegExp`. The limit is strict because pairs
 * of punctuation are more common than their odds suggest.
 */
const VERY_RARE_ODDS = 1e-5;
/** More ranges than this are widened, since a `RegExp` of large classes is slow to compile. */
const MAX_RANGES = 12;

/** The steps of a match, in order. A set matches one character, and a requirement stands for text of any length. */
function stepsOf(node: RegexNode): (CharSet | Requirement<CharRun>)[] {
  const gap: Requirement<CharRun> = { all: [] };
  switch (node.kind) {
    case "set":
      return [node.set];
    case "look":
      return [];
    case "sequence":
      return node.parts.flatMap(stepsOf);
    case "choice":
      return [{ any: node.parts.map(runsOf) }];
    case "repeat": {
      if (node.min === 0) return [gap];
      const body = stepsOf(node.body);
      const copies = Math.min(node.min, Math.floor(MAX_RUN / (body.length || 1)));
      // Copies of nested repeats and choices would multiply.
      if (copies === 0 || !body.every(Array.isArray)) return [gap, ...body, gap];
      const least = Array.from({ length: copies }, () => body).flat();
      return copies === node.max ? least : [...least, gap, ...least];
    }
  }
}

export function runsOf(node: RegexNode): Requirement<CharRun> {
  const all: Requirement<CharRun>[] = [];
  let run: CharRun | undefined;
  for (const step of stepsOf(node)) {
    if (!Array.isArray(step)) {
      all.push(step);
      run = undefined;
    } else if (run) run.push(step);
    else all.push({ one: run = [step] });
  }
  return { all };
}

/** The literals in a run. `spell` gives the character for a set, or undefined for a set that ends the literal. */
function literalsIn(run: CharRun, spell: (set: CharSet) => string | undefined): string[] {
  const literals = [""];
  for (const character of run.map(spell)) {
    if (character === undefined) literals.push("");
    else literals[literals.length - 1] += character;
  }
  return literals.filter(Boolean);
}

function onlyMember(set: CharSet): string | undefined {
  return set.length === 1 && set[0]![0] === set[0]![1] ? String.fromCodePoint(set[0]![0]) : undefined;
}

/** If the set holds only the upper- and lower-case forms of one letter, one of them. */
function caselessMember(set: CharSet): string | undefined {
  if (set.length === 0 || set.some(([first, last]) => last - first > 1 || last > 0xffff)) return undefined;
  return areAlike(set.flat()) ? String.fromCharCode(set[0]![0]) : undefined;
}

function spelled(need: Requirement<CharRun>, spell: (set: CharSet) => string | undefined): Requirement<string> {
  if ("one" in need) return { all: literalsIn(need.one, spell).map((one) => ({ one })) };
  const spellPart = (part: Requirement<CharRun>): Requirement<string> => spelled(part, spell);
  return "all" in need ? { all: need.all.map(spellPart) } : { any: need.any.map(spellPart) };
}

/** The requirement as literal text. */
export function literalsRequiredBy(need: Requirement<CharRun>): RequiredLiterals {
  return { need: spelled(need, caselessMember), exactNeed: spelled(need, onlyMember) };
}

/** A rough guess at the share of source code that a character takes. */
function shareOf(character: string): number {
  if (character === " ") return 0.15;
  if ("etaoinsr_\t\n".includes(character)) return 0.05;
  return (character >= "a" && character <= "z") || "0(),.;=".includes(character) ? 0.015 : 0.005;
}

function oddsOfLiteral(literal: string): number {
  return Array.from(literal).reduce((odds, character) => odds * shareOf(character), 1);
}

export function oddsOfSet(set: CharSet): number {
  let odds = 0.001;
  for (const [first, last] of set) {
    for (let point = first; point <= last && point < 128; point++) odds += shareOf(String.fromCharCode(point));
  }
  return Math.min(1, odds);
}

interface Choice {
  runs: CharRun[];
  odds: number;
}

/** The rarest list of runs of which every match holds one. */
function rarest(need: Requirement<CharRun>): Choice {
  const none: Choice = { runs: [], odds: Infinity };
  if ("one" in need) {
    const run = need.one.slice(0, MAX_RUN);
    return { runs: [run], odds: run.reduce((odds, set) => odds * oddsOfSet(set), 1) };
  }
  if ("all" in need) return need.all.map(rarest).reduce((best, next) => next.odds < best.odds ? next : best, none);
  const choices = need.any.map(rarest);
  const runs = choices.flatMap((choice) => choice.runs);
  return runs.length > MAX_ALTERNATIVES ? none : { runs, odds: choices.reduce((sum, { odds }) => sum + odds, 0) };
}

function widened(set: CharSet): CharSet {
  if (set.length <= MAX_RANGES) return set;
  return [...set.filter(([first]) => first < 128), [128, 0x10ffff]];
}

/** Drops the very common characters from the start of a run, since a `RegExp` would stop at each of them. */
function trimmed(run: CharRun): CharRun {
  return run.slice(Math.max(0, run.findIndex((set) => oddsOfSet(set) < 0.5)));
}

export function finderOf(need: Requirement<CharRun>): Finder | undefined {
  const { runs, odds } = rarest(need);
  if (odds > MAX_ODDS) return undefined;
  const best = runs.map((run) => literalsIn(run, onlyMember).sort((a, b) => oddsOfLiteral(a) - oddsOfLiteral(b))[0]);
  const areEnough = best.every((literal) => literal && oddsOfLiteral(literal) <= Math.max(RARE_ODDS, 2 * odds));
  const source = runs.map((run) => trimmed(run).map((set) => classOf(widened(set))).join("")).join("|");
  const block = HIDDEN.charCodeAt(0);
  const findsBlocks = runs.flat().flatMap(widened).some(([first, last]) => first <= block && block <= last);
  return { literals: areEnough ? best as string[] : undefined, source, flags: "u", findsBlocks };
}

/** A finder that is worth having beside a native search for the whole pattern. */
export function rareFinderOf(need: Requirement<CharRun>): Finder | undefined {
  const finder = finderOf(need);
  return finder?.literals?.every((literal) => oddsOfLiteral(literal) <= VERY_RARE_ODDS) ? finder : undefined;
}
