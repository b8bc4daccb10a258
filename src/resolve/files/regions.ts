/** Tells code from comments and strings without a parser, since the facts of a file record neither. */
import type { Rules } from "../../languages/rules.ts";
import { QUOTED, SLASH_COMMENTS } from "../../languages/shared/literals.ts";

export type Region = "code" | "comment" | "string";

/** Whether a place in a string is embedded code is decided from this much of the string's start, and of its end. */
const PREFIX_CHARS = 4;
const INTERPOLATION_CHARS = 200;

/** Returns a function that gives the region at an offset. It must be called with offsets in ascending order. */
export function regionReader(text: string, rules: Rules): (offset: number) => Region {
  const { comments = SLASH_COMMENTS, strings = QUOTED, interpolation } = rules;
  const pattern = new RegExp(`(${comments.source})|${strings.source}`, "g");
  let literal = pattern.exec(text);
  return (offset) => {
    while (literal && pattern.lastIndex <= offset) literal = pattern.exec(text);
    if (!literal || offset < literal.index) return "code";
    if (literal[1] !== undefined) return "comment";
    const prefixEnd = Math.min(offset, literal.index + PREFIX_CHARS);
    const before = text.slice(literal.index, prefixEnd) +
      text.slice(Math.max(prefixEnd, offset - INTERPOLATION_CHARS), offset);
    return interpolation?.test(before) ? "code" : "string";
  };
}
