/** Blanks the macros inside the bodies and parameter lists of C and C++ that their grammars cannot place. */

import type { TokenList } from "../shared/rewriter.ts";
import { MACRO, NOT_TYPES, SPECIFIERS, WORD } from "./words.ts";

/** `char __user *buffer` */
function qualifiesType(previous: string, macro: string, next: string): boolean {
  const followsType = WORD.test(previous) && !SPECIFIERS.has(previous) && !NOT_TYPES.has(previous);
  return followsType && macro.startsWith("__") && (next === "*" || WORD.test(next));
}

/** `LIB_TRY {`, or a whole statement that has no semicolon. */
function standsAlone(code: TokenList, at: number): boolean {
  if (!/^[;{}]$/.test(code.text(at - 1))) return false;
  const next = code.text(at + 1);
  return next === "{" ? code.text(at).includes("_") : WORD.test(next) && code.breaksLine(at, at + 1);
}

export function cleanInside(code: TokenList, from: number, to: number): void {
  for (let at = from; at < to; at++) {
    const text = code.text(at);
    const next = code.text(at + 1);
    // The grammar misreads the cast `unsigned(size) << 1`.
    if (text === "unsigned" && next === "(" && code.text(at + 2) !== "*") code.blank(at, at + 1);
    if (!MACRO.test(text)) continue;

    const previous = code.text(at - 1);
    if (previous === "if" || qualifiesType(previous, text, next) || standsAlone(code, at)) code.blank(at, at + 1);
    if (next !== "(") continue;
    const end = code.past(at + 1);
    if ((previous === "}" && text.includes("CATCH")) || text.includes("PRAGMA")) code.blank(at, end);
    // A macro that makes a parameter's type: `const REF(T) value`.
    else if (/^(?:const|[(,])$/.test(previous) && WORD.test(code.text(end))) code.blank(at + 1, end);
  }
}
