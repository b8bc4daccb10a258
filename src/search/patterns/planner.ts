/** Turns patterns into the cheapest plan that finds their matches. */
import { escaped } from "../../workspace/text.ts";
import { InputError, messageOf } from "../../workspace/errors.ts";
import { windowOf } from "../../result/answer.ts";
import type { Engine } from "./engine.ts";
import { planPlain } from "./plain_pattern.ts";
import type { Plan } from "./plan.ts";
import type { LineOptions, PatternOptions } from "../query.ts";

const MAX_PATTERN_CHARS = 100_000;
/** The parts of a regex whose letters are not text to match. */
const NOT_TEXT = /\\[pPb]\{[\w =:!^-]*\}|\\[pP].|\\[^xuU]|\(\?P?<\w+>|\(\?[a-zA-Z-]+[:)]|\[:\^?[a-z]+:\]|\{[\d, ]+\}/g;
const CODE_POINT = /\\(?:[xuU]\{(\p{AHex}{1,6})\}|x(\p{AHex}{2})|u(\p{AHex}{4})|U(\p{AHex}{8}))/gu;

/** The rule of `--smart-case`: the regex has literal text, and no capital in it. */
function isLowerCase(regex: string): boolean {
  const text = regex
    .replace(NOT_TEXT, (part) => /^\\[^a-zA-Z<>]|^\\[afnrtv]/.test(part) ? "_" : "")
    .replace(CODE_POINT, (_, ...digits) => {
      return String.fromCodePoint(Math.min(parseInt(digits.find(Boolean), 16), 0x10ffff));
    });
  return /[^^$.*+?()[\]|]/.test(text) && !/\p{Uppercase}/u.test(text);
}

function refuse(regex: string, error: unknown): never {
  const cause = messageOf(error).trim().split("\n").at(-1)!.replace(/^error: |\.$/g, "");
  const advice = /^look-around|^backreferences/.test(cause)
    ? "match that text too, or pipe the lines to a second search with -v and the path -"
    : "-F takes it as literal text";
  throw new InputError(`cannot use the regex "${windowOf(regex, 0, 80)}": ${cause}; ${advice}`);
}

function engineSourceOf(regexes: string[], ignoresCase: boolean, options: PatternOptions): string {
  const choice = regexes.length === 1 ? regexes[0] : regexes.map((regex) => `(?:${regex})`).join("|");
  const word = options.wordRegexp ? `\\b{start-half}(?:${choice})\\b{end-half}` : choice;
  const body = options.lineRegexp ? `^(?:${choice})$` : word;
  const flags = `m${ignoresCase ? "i" : ""}${options.multiline && options.multilineDotall ? "s" : ""}`;
  return `(?${flags})${body}`;
}

/** A plan for a native `RegExp`, which tells which lines match but not where. */
async function planNative(regexes: string[], ignoresCase: boolean, options: PatternOptions): Promise<Plan | undefined> {
  const { wordRegexp = false } = options;
  const flat = ignoresCase || wordRegexp ? undefined : (await import("./flat_pattern.ts")).planFlat(regexes);
  if (flat) return flat;
  const plan = (await import("./backtracking_pattern.ts")).planBacktracking(regexes, ignoresCase, wordRegexp);
  return plan && { ...plan, fallbackRegex: engineSourceOf(regexes, ignoresCase, options) };
}

async function planRegexes(regexes: string[], ignoresCase: boolean, options: PatternOptions): Promise<Plan> {
  const [
    { loadEngine },
    { finderOf, runsOf, literalsRequiredBy },
    { lineBoundSource, seesPastLine, spellsNewline, treeOf },
  ] = await Promise.all([import("./engine.ts"), import("./required_text.ts"), import("./regex_tree.ts")]);
  const compile = await loadEngine();
  let engine: Engine;
  try {
    engine = compile(engineSourceOf(regexes, ignoresCase, options));
  } catch (error) {
    // Compile each pattern alone, so that the message quotes the one that is invalid.
    for (const regex of regexes) {
      try {
        compile(regex);
      } catch (own) {
        refuse(regex, own);
      }
    }
    refuse(regexes.join("|"), error);
  }
  const tree = treeOf(engine.syntax());
  if (!options.multiline && spellsNewline(tree)) {
    throw new InputError("the pattern holds a line end, which no line does; -U lets a match span lines");
  }
  const runs = runsOf(tree);
  const spansLines = options.multiline && seesPastLine(tree);
  const lineBoundRegex = !spansLines && seesPastLine(tree) ? lineBoundSource(tree) : undefined;
  return { ...literalsRequiredBy(runs), finder: finderOf(runs), regex: engine.source, lineBoundRegex, spansLines };
}

async function regexesOf(patterns: string[], options: PatternOptions): Promise<string[]> {
  if (options.fixedStrings) return patterns.map(escaped);
  if (!options.basicRegexp && !options.extendedRegexp) return patterns;
  const { fromPosix } = await import("./posix_regex.ts");
  return patterns.map((pattern) => fromPosix(pattern, options.basicRegexp ? "basic" : "extended"));
}

/** `needsSpans` asks for a plan that tells where matches start and end, and not only which lines match. */
export async function planOf(
  patterns: string[],
  options: PatternOptions & Pick<LineOptions, "replace">,
  needsSpans: boolean,
): Promise<Plan> {
  if (patterns.length === 0) throw new InputError("PATTERN is missing");
  if (patterns.join("").length > MAX_PATTERN_CHARS) {
    throw new InputError(`the pattern is longer than ${MAX_PATTERN_CHARS} characters`);
  }
  const regexes = (await regexesOf(patterns, options)).map((regex) => regex.toWellFormed());
  const ignoresCase = Boolean(options.ignoreCase || (options.smartCase && isLowerCase(regexes.join("|"))));
  if (options.replace !== undefined && (options.multiline || options.replace.includes("\n"))) {
    throw new InputError("--replace works within one line, so it takes neither -U nor a line end");
  }
  if (options.lineRegexp || options.replace !== undefined) return planRegexes(regexes, ignoresCase, options);
  return planPlain(regexes, ignoresCase, options.wordRegexp ?? false) ??
    (options.multiline || needsSpans ? undefined : await planNative(regexes, ignoresCase, options)) ??
    await planRegexes(regexes, ignoresCase, options);
}
