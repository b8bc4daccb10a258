/**
 * Plans a regex without groups, such as `\w+_init\(` or `^\s*$`, for a native `RegExp`, which spares loading the engine.
 *
 * A `RegExp` backtracks, so a pattern is taken only if no repeat shares a character with what can stand just before it.
 * Read backwards, a text then leads to each place in the pattern in at most one way, and a search takes linear time.
 * The plan tells which lines match, but not where their matches start and end.
 */
import { finderOf, runsOf, wordsOf } from "./needs.ts";
import { escaped, UNICODE_WORD, unicodeLook } from "./plain_pattern.ts";
import type { Plan } from "./plan.ts";
import type { CharSet, RegexNode } from "./regex_tree.ts";

interface Atom {
  /** Its source for ASCII text without `\r`, and for any text. */
  ascii: string;
  unicode: string;
  /** At least the characters that it takes. An assertion has none. */
  set?: CharSet;
  repeat?: string;
}

const MAX_CHARS = 200;
/** An assertion or a `|`; or else a class or a literal character, and its repeat. Anything else is for the engine. */
const TOKEN =
  /([|^$]|\\b)|(?:(\\[wds]|\.|\[\^?(?:a-z|A-Z|0-9|[\w !"#$%'()*+,./:;<=>?@`{|}])+\])|\\([ -/:;=?@[-`{-~])|([^\\^$.*+?()[\]{}|\n\ud800-\udfff]))([*+?]?)/gy;

const ASCII = String.fromCharCode(...Array(128).keys());
/** Beyond ASCII, ranges that hold all of `\s`, and ranges that hold all of `\w`. */
const SPACES: CharSet = [[0x80, 0xa0], [0x1680, 0x1680], [0x2000, 0x200a], [0x2028, 0x202f], [0x205f, 0x205f], [
  0x3000,
  0x3000,
]];
const NOT_SPACES: CharSet = SPACES.map(([, last], i) => [last + 1, (SPACES[i + 1]?.[0] ?? 0x110000) - 1]);

function classAtom(ascii: string, unicode: string, beyondAscii: CharSet): Atom {
  const runs = ASCII.matchAll(new RegExp(`${ascii}+`, "g"));
  const set: CharSet = Array.from(runs, ({ 0: run, index }) => [index, index + run.length - 1]);
  return { ascii, unicode, set: [...set, ...beyondAscii] };
}

function atomOfClass(written: string): Atom {
  if (written === "\\w") return classAtom(written, UNICODE_WORD, NOT_SPACES);
  if (written === "\\d") return classAtom(written, "\\p{Nd}", NOT_SPACES);
  if (written === "\\s") return classAtom("[\\t\\v\\f\\r ]", "[^\\P{White_Space}\\n]", SPACES);
  if (written !== "." && written[1] !== "^") return classAtom(written, written, []);
  const source = `[^\\n${written.slice(2, -1)}]`;
  return classAtom(source, source, [[128, 0x10ffff]]);
}

/** The atoms of each alternative. Undefined if the regex is not flat. */
function parse(regex: string): Atom[][] | undefined {
  const tokens = [...regex.matchAll(TOKEN)];
  if (tokens.map(([whole]) => whole).join("") !== regex) return undefined;
  const alternatives: Atom[][] = [[]];
  for (const [, mark, written, quoted, plain, repeat] of tokens) {
    const atoms = alternatives.at(-1)!;
    if (mark === "|") alternatives.push([]);
    else if (mark) atoms.push({ ascii: mark, unicode: unicodeLook(mark) });
    else if (written) atoms.push({ ...atomOfClass(written), repeat });
    else {
      const character = quoted ?? plain!;
      const point = character.charCodeAt(0);
      atoms.push({ ascii: escaped(character), unicode: escaped(character), set: [[point, point]], repeat });
    }
  }
  return alternatives;
}

function isOptional({ repeat }: Atom): boolean {
  return repeat === "*" || repeat === "?";
}

/** A line matches `a*b+c` if it matches `bc`, and likewise at the other end. */
function withBareEnds(atoms: Atom[]): Atom[] {
  const isNeeded = (atom: Atom): boolean => !isOptional(atom);
  return atoms.slice(atoms.findIndex(isNeeded), atoms.findLastIndex(isNeeded) + 1)
    .map((atom, i, { length }) => i === 0 || i === length - 1 ? { ...atom, repeat: "" } : atom);
}

function overlap(one: CharSet, other: CharSet): boolean {
  return one.some(([first, last]) => other.some(([from, to]) => first <= to && from <= last));
}

function isLinear(atoms: Atom[]): boolean {
  return atoms.every(({ set, repeat }, position) => {
    if (!repeat) return true;
    for (const before of atoms.slice(0, position).reverse()) {
      if (before.set && overlap(before.set, set!)) return false;
      if (before.set ? !isOptional(before) : before.ascii === "^") return true;
    }
    return false;
  });
}

function nodeOf(atom: Atom): RegexNode[] {
  if (!atom.set) return [];
  const body: RegexNode = { kind: "set", set: atom.set };
  return [atom.repeat ? { kind: "repeat", min: isOptional(atom) ? 0 : 1, isGreedy: true, body } : body];
}

/** Undefined unless every regex is flat and safe. */
export function planFlat(regexes: string[]): Plan | undefined {
  const parsed = regexes.join("").length > MAX_CHARS ? [undefined] : regexes.map(parse);
  if (!parsed.every((each) => each !== undefined)) return undefined;
  const alternatives = parsed.flat().map(withBareEnds);
  if (!alternatives.every(isLinear)) return undefined;
  const sourceFor = (text: "ascii" | "unicode"): string =>
    alternatives.map((atoms) => atoms.map((atom) => atom[text] + (atom.repeat ?? "")).join("")).join("|");
  const parts = alternatives.map((atoms): RegexNode => ({ kind: "sequence", parts: atoms.flatMap(nodeOf) }));
  const runs = runsOf({ kind: "choice", parts });
  const bounded = { ascii: sourceFor("ascii"), unicode: sourceFor("unicode") };
  return { need: wordsOf(runs), finder: finderOf(runs), bounded };
}
