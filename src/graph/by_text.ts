/** Finds definitions and calls in a file that no parser reads, from the look of their lines. */
import { keywordOf, looksDeclared } from "../index/declarations.ts";
import type { Call, Definition } from "../syntax/facts.ts";
import type { SourceText } from "../workspace/text.ts";
import { around, occurrences } from "./looks.ts";

function declaringWord(text: string, start: number, end: number): string | undefined {
  const [before] = around(text, start, end);
  const previous = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)[^\p{L}\p{N}_]*$/u.exec(before);
  const lineStart = start - before.length;
  const word = previous?.[1] ?? "";
  const previousEnd = lineStart + (previous?.index ?? 0) + word.length;
  return looksDeclared(text, start, end, lineStart, previousEnd, keywordOf(word)) ? word : undefined;
}

/** Each is one line long, since only a parser can tell where a definition ends. */
export function definitionsByText(source: SourceText, name: string): Definition[] {
  const byLine = new Map<number, Definition>();
  for (const start of occurrences(source.text, name)) {
    const word = declaringWord(source.text, start, start + name.length);
    if (word === undefined) continue;
    const line = source.lineAt(start);
    const isFunction = source.text[start + name.length] === "(" || word === "sub";
    const kind = word === "class" || word === "struct" ? "class" : isFunction ? "function" : "variable";
    const lines = { startLine: line, endLine: line, nameLine: line, signatureEnd: line };
    byLine.set(line, { name, symbol: name, kind, ...lines, parent: -1 });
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
