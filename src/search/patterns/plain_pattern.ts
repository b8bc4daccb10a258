/**
 * Plans the most common patterns without the engine, which takes longer to load than they take to run. A plain pattern
 * is a list of literal alternatives, each with an optional `^`, `$` or `\b` at its ends. As a `RegExp` it has no
 * repeats, so it takes linear time.
 */
import { HIDDEN } from "../../workspace/private_keys.ts";
import { escaped } from "../../workspace/text.ts";
import type { Plan } from "./plan.ts";

/** More literal text than this goes to the engine, since a native search may try all of it at each place. */
const MAX_CHARS = 400;
/** One alternative and the `|` after it. A backslash makes punctuation literal, but for `<` and `>`. */
const ALTERNATIVE = /(\^?)(\\b)?((?:[^\\^$.*+?()[\]{}|\n]|\\[ -/:;=?@[-`{-~])+)(\\b)?(\$?)\|/gy;
export const UNICODE_WORD: string = String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]`;

/**
 * `^`, `$` or `\b` as `RegExp` source with the engine's meaning. The native forms agree with the engine only on ASCII
 * text without `\r`.
 */
export function unicodeAssertion(assertion: string): string {
  if (assertion !== "\\b") return assertion === "^" ? "(?<=^|\\n)" : "(?=\\n|$)";
  return `(?:(?<=${UNICODE_WORD})(?!${UNICODE_WORD})|(?<!${UNICODE_WORD})(?=${UNICODE_WORD}))`;
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

/** Undefined unless every regex is plain. */
export function planPlain(regexes: string[], ignoresCase: boolean, isWord: boolean): Plan | undefined {
  const choice = `${regexes.join("|")}|`;
  if (choice.length > MAX_CHARS || regexes.some((regex) => regex.endsWith("\\") && regexes.length > 1)) return;
  const parts = [...choice.matchAll(ALTERNATIVE)];
  if (parts.map(([whole]) => whole).join("") !== choice) return;

  const literals = parts.map((part) => part[3]!.replace(/\\(.)/g, "$1"));
  const flags = !ignoresCase ? "" : isAscii(choice) ? "i" : "iu";
  // Without the `u` flag a `RegExp` is faster, but does not know the Kelvin sign and the long s.
  const sources = literals.map(escaped)
    .map((source) => flags === "i" ? source.replace(/k/gi, "[k\u212a]").replace(/s/gi, "[s\u017f]") : source);
  const need = { any: literals.map((one) => ({ one })) };
  const findsBlocks = choice.includes(HIDDEN[0]!);
  const plan: Plan = {
    need,
    exactNeed: ignoresCase ? { all: [] } : need,
    finder: { literals: ignoresCase ? undefined : literals, source: sources.join("|"), flags, findsBlocks },
  };
  if (!isWord && parts.every(([whole, , , text]) => whole === `${text}|`)) return plan;

  const sourceWith = (word: string, spell: (assertion: string) => string): string => {
    const assertions = (...given: (string | undefined)[]): string =>
      given.map((assertion) => assertion && spell(assertion)).join("");
    const source = parts.map(([, start, before, , after, end], i) =>
      assertions(start, before) + sources[i] + assertions(after, end)
    )
      .join("|");
    return isWord ? `(?<!${word})(?:${source})(?!${word})` : source;
  };
  return {
    ...plan,
    bounded: { ascii: sourceWith("\\w", String), unicode: sourceWith(UNICODE_WORD, unicodeAssertion) },
  };
}
