/**
 * Rewrites valid source that a grammar cannot read into something that it can, with the same offsets and lines. One
 * such construct can otherwise turn the rest of a file into a syntax error.
 */

import { scan } from "./c_tokens.ts";
import { languageOf, type Prepared } from "./languages.ts";
import { blank } from "./names.ts";
import { Rewriter } from "./rewriter.ts";

const CONDITIONAL = /^[ \t]*#[ \t]*(?:if|ifdef|ifndef|elif|elseif|else|endif)\b.*/gm;
/** One that is never closed matches too, so that no text is scanned twice. */
const RAW_STRING = /(?<![#"\w])(#{1,8})(?:"""[^]*?(?:("""\1)|(?![^]))|".*?(?:("\1)|$))/gm;

/** `@test "title" {` becomes a command and then a group. */
function repairBats(text: string): string {
  return text.replace(/^([ \t]*@test .{1,500}?) \{(?=\s)/gm, "$1;{");
}

/** As in C, a conditional may cut a statement anywhere. */
function repairCsharp(text: string): string {
  if (!text.includes("#if")) return text;
  const rewriter = new Rewriter(text);
  scan(rewriter);
  return rewriter.toString();
}

/** The grammar would skip every branch but the first. */
function repairHaskell(text: string): string {
  return text.replace(CONDITIONAL, blank);
}

function repairKotlin(text: string): string {
  return text
    // A guard, `is Text if ready ->`, becomes a second condition.
    .replace(/^([ \t]*!?is [\w.]+(?:<[^<>\n]*>)? )if\b/gm, "$1, ")
    // A string with a longer interpolation prefix: `$$"…"`.
    .replace(/(?<=[\s(])\$\$+(?=")/g, blank)
    // The grammar takes an infix call of `get` for an accessor, and a variable `where` for the keyword.
    .replace(/\} get (?=[\w(])/g, "}  +  ")
    .replace(/([^(,={]\n[ \t]*) (?=where(?:\??\.| = ))/g, "$1;");
}

function plainString(raw: string, _hashes: string, multilineEnd?: string, end?: string): string {
  if (!multilineEnd && !end) return raw;
  const quote = multilineEnd ? '"""' : '"';
  return quote + blank(raw).slice(quote.length, -quote.length) + quote;
}

/** This build of the grammar reads nothing that starts with `#`. */
function repairSwift(text: string): string {
  return text
    .replace(CONDITIONAL, blank)
    .replace(RAW_STRING, plainString)
    .replace(/#(?:un)?available\([^()\n]*\)/g, (check) => "true".padEnd(check.length))
    .replace(/#(?=[A-Za-z])/g, " ");
}

const REPAIRS: Record<string, (text: string) => string> = {
  bash: repairBats,
  csharp: repairCsharp,
  haskell: repairHaskell,
  kotlin: repairKotlin,
  swift: repairSwift,
};

export default function prepare(text: string, path: string): Prepared {
  const language = languageOf(path)!.name;
  return { text: REPAIRS[language]!(text), language };
}
