/** Turns patterns into a plan: plain data that says how to find their matches, on any thread. */
import type { Need } from "../index/narrow.ts";
import { InputError, messageOf } from "../workspace/errors.ts";
import { windowOf } from "../workspace/answer.ts";
import type { Finder } from "./needs.ts";
import type { PatternOptions } from "./query.ts";

export interface Plan {
  /** What a matching file holds, for the index. */
  need: Need<string>;
  finder?: Finder;
  /** The pattern for the engine. Without one, the finder finds just the matches. */
  regex?: string;
  /** The finder's matches count only between characters that are not of a word. */
  isWord?: boolean;
  /** Matches are sought in the whole text, since they may cross line ends. */
  spansLines?: boolean;
}

const MAX_PATTERN_CHARS = 100_000;
/** More literal text than this goes to the engine, since a native search may try all of it at each place. */
const MAX_NATIVE_CHARS = 400;
const SYNTAX = /[\\^$.*+?()[\]{}|]/g;
/** Literal text, or several of them with `|` between. A backslash makes punctuation literal, but for `<` and `>`. */
const PLAIN = /^(?:[^\\^$.*+?()[\]{}]|\\[ -/:;=?@[-`{-~])*$/;
/** The parts of a regex whose letters are not text to match. */
const NOT_TEXT = /\\[pPb]\{[\w =:!^-]*\}|\\[pP].|\\[^xuU]|\(\?P?<\w+>|\(\?[a-zA-Z-]+[:)]|\[:\^?[a-z]+:\]|\{[\d, ]+\}/g;
const CODE_POINT = /\\(?:[xuU]\{(\p{AHex}{1,6})\}|x(\p{AHex}{2})|u(\p{AHex}{4})|U(\p{AHex}{8}))/gu;

function escaped(literal: string): string {
  return literal.replace(SYNTAX, "\\$&");
}

/** The rule of `--smart-case`: the regex has literal text, and no capital in it. */
function isLowerCase(regex: string): boolean {
  const text = regex
    .replace(NOT_TEXT, (part) => /^\\[^a-zA-Z<>]|^\\[afnrtv]/.test(part) ? "_" : "")
    .replace(CODE_POINT, (_, ...digits) => {
      return String.fromCodePoint(Math.min(parseInt(digits.find(Boolean), 16), 0x10ffff));
    });
  return /[^^$.*+?()[\]|]/.test(text) && !/\p{Uppercase}/u.test(text);
}

/** The literals that the regexes are a choice of, if that is all they are. */
function literalsOf(regexes: string[]): string[] | undefined {
  if (regexes.join("|").length > MAX_NATIVE_CHARS || !regexes.every((regex) => PLAIN.test(regex))) return undefined;
  const literals = [""];
  for (const [token] of regexes.join("|").matchAll(/\\?[^]/g)) {
    if (token === "|") literals.push("");
    else literals[literals.length - 1] += token.at(-1)!;
  }
  return literals.some((literal) => literal === "" || literal.includes("\n")) ? undefined : literals;
}

function planLiterals(literals: string[], ignoresCase: boolean, isWord: boolean): Plan {
  const need = { any: literals.map((one) => ({ one })) };
  const source = literals.map(escaped).join("|");
  if (!ignoresCase) return { need, isWord, finder: { literals, source, flags: "" } };
  if (/[^\0-\x7f]/.test(source)) return { need, isWord, finder: { source, flags: "iu" } };
  // Without the `u` flag a `RegExp` is faster, but does not know the Kelvin sign and the long s.
  const folded = source.replace(/k/gi, "[k\u212a]").replace(/s/gi, "[s\u017f]");
  return { need, isWord, finder: { source: folded, flags: "i" } };
}

async function planRegexes(regexes: string[], ignoresCase: boolean, options: PatternOptions): Promise<Plan> {
  const [{ Engine }, { finderOf, runsOf, wordsOf }, { lineBoundSource, seesPastLine, spellsNewline, treeOf }] =
    await Promise.all([import("./engine.ts"), import("./needs.ts"), import("./regex_tree.ts")]);
  const refuse = (regex: string, error: unknown): never => {
    const cause = messageOf(error).trim().split("\n").at(-1)!.replace(/^error: /, "");
    throw new InputError(`cannot use the regex "${windowOf(regex, 0, 80)}": ${cause}; -F takes it as literal text`);
  };
  const choice = regexes.length === 1 ? regexes[0] : regexes.map((regex) => `(?:${regex})`).join("|");
  const body = options.wordRegexp ? `\\b{start-half}(?:${choice})\\b{end-half}` : choice;
  const engine = await Engine.compile(`(?m${ignoresCase ? "i" : ""})${body}`).catch(async (error) => {
    // The cause is told best by the broken pattern on its own.
    for (const regex of regexes) await Engine.compile(regex).catch((own) => refuse(regex, own));
    return refuse(regexes.join("|"), error);
  });
  const tree = treeOf(engine.syntax());
  if (!options.multiline && spellsNewline(tree)) {
    throw new InputError("the pattern holds a line end, which no line does; -U lets a match span lines");
  }
  const runs = runsOf(tree);
  const spansLines = options.multiline && seesPastLine(tree);
  const regex = !spansLines && seesPastLine(tree) ? lineBoundSource(tree) : engine.source;
  return { need: wordsOf(runs), finder: finderOf(runs), regex, spansLines };
}

export async function planOf(patterns: string[], options: PatternOptions): Promise<Plan> {
  if (patterns.length === 0) throw new InputError("PATTERN is missing");
  if (patterns.join("").length > MAX_PATTERN_CHARS) {
    throw new InputError(`the pattern is longer than ${MAX_PATTERN_CHARS} characters`);
  }
  const regexes = patterns.map((pattern) => (options.fixedStrings ? escaped(pattern) : pattern).toWellFormed());
  const ignoresCase = Boolean(options.ignoreCase || (options.smartCase && isLowerCase(regexes.join("|"))));
  const literals = literalsOf(regexes);
  if (literals) return planLiterals(literals, ignoresCase, options.wordRegexp ?? false);
  return await planRegexes(regexes, ignoresCase, options);
}
