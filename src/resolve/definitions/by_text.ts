/** Guesses definitions and calls from the text, for files that cannot be parsed. */
import { keywordOf, looksDeclared } from "../../index/tokens/declarations.ts";
import { type Call, type Definition, oneLineDefinition } from "../../syntax/facts.ts";
import type { SourceText } from "../../workspace/text.ts";
import { around, occurrences } from "../files/word_search.ts";

const encoder = new TextEncoder();

/** If the index would take this occurrence for a declaration, the keyword before it, which may be empty. */
function declaringWord(text: string, start: number, end: number): string | undefined {
  const [before, after] = around(text, start, end);
  // At the start of a line, a function's definition differs from a call only by the brace that follows.
  if (before === "" && after.startsWith("(")) {
    return after.endsWith("{") || text[end + after.length + 1] === "{" ? "" : undefined;
  }
  const previous = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)[^\p{L}\p{N}_]*$/u.exec(before);
  const [word, index] = [previous?.[1] ?? "", previous?.index ?? 0];
  const line = before + text.slice(start, end) + after;
  const byteAt = (offset: number) => encoder.encode(line.slice(0, offset)).length;
  const [first, last] = [byteAt(before.length), byteAt(line.length - after.length)];
  const keyword = keywordOf(word, 0, word.length);
  return looksDeclared(encoder.encode(`${line}\n`), first, last, 0, byteAt(index + word.length), keyword)
    ? word
    : undefined;
}

/** Each definition is given one line, since only a parser can tell where it ends. */
export function definitionsByText(source: SourceText, name: string): Definition[] {
  const byLine = new Map<number, Definition>();
  for (const start of occurrences(source.text, name)) {
    const word = declaringWord(source.text, start, start + name.length);
    if (word === undefined) continue;
    const line = source.lineAt(start);
    const isFunction = source.text[start + name.length] === "(" || word === "sub";
    const kind = word === "class" || word === "struct" ? "class" : isFunction ? "function" : "variable";
    byLine.set(line, oneLineDefinition(name, kind, line));
  }
  return [...byLine.values()];
}

export function callsByText(source: SourceText, name: string): Call[] {
  return [...occurrences(source.text, name)].flatMap((start) => {
    const end = start + name.length;
    const isCall = source.text[end] === "(" && !declaringWord(source.text, start, end);
    const line = source.lineAt(start);
    return isCall ? [{ name, receiver: "?", line, caller: -1, argumentsStart: end, argumentsEnd: end }] : [];
  });
}
