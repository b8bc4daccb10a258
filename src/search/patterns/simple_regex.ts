/**
 * Parses the common forms of a regex, so that a search need not load the engine: characters, classes and their repeats,
 * `^`, `$`, `\b`, alternatives, and groups that are taken at most once. Anything else is left to the engine, which also
 * reports the errors.
 */
import { escaped } from "../../workspace/text.ts";
import { isAscii, UNICODE_WORD, unicodeAssertion } from "./plain_pattern.ts";
import type { CharSet, RegexNode } from "./regex_tree.ts";

interface Step {
  /** The step as `RegExp` source: one version for ASCII text without `\r`, and one for any text. */
  ascii: string;
  unicode: string;
  /** A superset of the characters that the step matches. An assertion has none. */
  set?: CharSet;
}

/** A step, and how often it is taken. */
export interface Atom extends Step {
  min: number;
  max: number;
}

export interface Group {
  alternatives: Part[][];
  isOptional?: boolean;
}

export type Part = Atom | Group;

const MAX_CHARS = 200;
const MARK = /[|^$)]|\\b|\((?:\?:)?/;
const CLASS =
  /\\[wds]|\.|\[\^?-?(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|\\[.()[\]]|\\x[2-7][\da-f]|[\w !"#$%'()*+,./:;<=>?@`{|}])+-?\]/;
const LITERAL = /\\([ -/:;=?@[-`{-~])|([^\\^$.*+?()[\]{}|\n\ud800-\udfff])/;
const REPEAT = /[*+?]|\{\d{1,3}(?:,\d{0,3})?\}/;
/** A `?` after a repeat makes it lazy, which does not change the lines that match. */
const TOKEN = new RegExp(`(?:(${MARK.source})|(${CLASS.source})|${LITERAL.source})(?:(${REPEAT.source})\\??)?`, "gy");

const ASCII = String.fromCharCode(...Array(128).keys());
/** Beyond ASCII, ranges that hold all of `\s`, and ranges that hold all of `\w`. */
const SPACES: CharSet = [[0x80, 0xa0], [0x1680, 0x1680], [0x2000, 0x200a], [0x2028, 0x202f], [0x205f, 0x205f], [
  0x3000,
  0x3000,
]];
const NOT_SPACES: CharSet = SPACES.map(([, last], i) => [last + 1, (SPACES[i + 1]?.[0] ?? 0x110000) - 1]);
/** The Kelvin sign and the long s are the only other characters that match an ASCII letter when case is ignored. */
const OTHER_CASES: Record<string, CharSet> = { k: [[0x212a, 0x212a]], s: [[0x17f, 0x17f]] };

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
  const source = `[^\\n${written.slice(2, -1).replace(/^-/, "\\x2d")}]`;
  return classStep(source, source, [[128, 0x10ffff]]);
}

function stepOfCharacter(character: string): Step {
  const point = character.charCodeAt(0);
  return { ascii: escaped(character), unicode: escaped(character), set: [[point, point]] };
}

function merged(ranges: CharSet): CharSet {
  const set: CharSet = [];
  for (const [first, last] of ranges.sort((a, b) => a[0] - b[0])) {
    const previous = set.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else set.push([first, last]);
  }
  return set;
}

/** Widens the step's set by the other cases of its letters. Its sources are left to the `i` flag. */
function inAnyCase(step: Step): Step {
  const letters = step.set!.flatMap(([first, last]) =>
    ASCII.slice(first, last + 1).toLowerCase().match(/[a-z]/g) ?? []
  );
  if (letters.length === 0) return step;
  const cases = letters.flatMap((letter): CharSet => {
    const [upper, lower] = [letter.toUpperCase().charCodeAt(0), letter.charCodeAt(0)];
    return [[upper, upper], [lower, lower], ...OTHER_CASES[letter] ?? []];
  });
  return { ...step, set: merged([...step.set!, ...cases]) };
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

/** The alternatives of one regex. Undefined if it has a form that is not taken here, or is invalid. */
function parse(regex: string, ignoresCase: boolean): Part[][] | undefined {
  const tokens = [...regex.matchAll(TOKEN)];
  if (tokens.map(([whole]) => whole).join("") !== regex) return undefined;
  const openGroups: Group[] = [{ alternatives: [[]] }];
  for (const [, mark, written, quoted, plain, repeat = ""] of tokens) {
    const group = openGroups.at(-1)!;
    const parts = group.alternatives.at(-1)!;
    const counts = countsOf(repeat);
    if (counts.min > counts.max || (written && hasBackwardRange(written))) return undefined;
    if (mark === undefined) {
      const step = written ? stepOfClass(written) : stepOfCharacter(quoted ?? plain!);
      parts.push({ ...ignoresCase ? inAnyCase(step) : step, ...counts });
    } else if (mark === ")") {
      if (openGroups.length === 1 || (repeat !== "" && repeat !== "?")) return undefined;
      openGroups.pop()!.isOptional = repeat === "?";
    } else if (repeat !== "") return undefined;
    else if (mark === "|") group.alternatives.push([]);
    else if (mark[0] === "(") {
      openGroups.push({ alternatives: [[]] });
      parts.push(openGroups.at(-1)!);
    } else parts.push({ ascii: mark, unicode: unicodeAssertion(mark), ...counts });
  }
  return openGroups.length === 1 ? openGroups[0]!.alternatives : undefined;
}

/** The alternatives of all the regexes. Undefined unless each of them is simple. */
export function parseSimple(regexes: string[], ignoresCase = false): Part[][] | undefined {
  const text = regexes.join("");
  if (text.length > MAX_CHARS || (ignoresCase && !isAscii(text))) return undefined;
  const parsed = regexes.map((regex) => parse(regex, ignoresCase));
  return parsed.every((each) => each !== undefined) ? parsed.flat() : undefined;
}

export function isAtom(part: Part): part is Atom {
  return "ascii" in part;
}

/** A sequence of parts as `RegExp` source, for ASCII text without `\r` or for any text. */
export function sourceOf(parts: Part[], text: "ascii" | "unicode"): string {
  return parts.map((part) => {
    if (!isAtom(part)) {
      return `(?:${part.alternatives.map((each) => sourceOf(each, text)).join("|")})${part.isOptional ? "?" : ""}`;
    }
    const { [text]: source, min, max } = part;
    return min === 1 && max === 1 ? source : `${source}{${min},${max === Infinity ? "" : max}}`;
  }).join("");
}

function nodeOf(part: Part): RegexNode[] {
  if (!isAtom(part)) {
    return [{ kind: "repeat", min: part.isOptional ? 0 : 1, max: 1, isGreedy: true, body: treeOf(part) }];
  }
  const { set, min, max } = part;
  return set ? [{ kind: "repeat", min, max, isGreedy: true, body: { kind: "set", set } }] : [];
}

/** A tree that matches at least what the group does, from which the required text is worked out. */
export function treeOf({ alternatives }: Group): RegexNode {
  return { kind: "choice", parts: alternatives.map((parts) => ({ kind: "sequence", parts: parts.flatMap(nodeOf) })) };
}
