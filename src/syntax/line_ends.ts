/**
 * Reads a file that ends some lines in `\n` and others in a lone `\r`. Compilers take either for a line end, and so
 * must the parser. But line numbers must agree with `grep` and `read`, which count only `\n`.
 */

import { SourceText } from "../workspace/text.ts";
import type { Facts } from "./facts.ts";

const LONE_RETURN = /\r(?!\r?\n)/g;

export function hasLoneReturn(text: string): boolean {
  return text.includes("\r") && text.search(LONE_RETURN) >= 0;
}

export async function extractWithLoneReturns(text: string, extract: (text: string) => Promise<Facts>): Promise<Facts> {
  const parsed = text.replace(LONE_RETURN, "\n");
  const facts = await extract(parsed);
  const source = new SourceText(text);
  /** Maps each line of the parsed text to its line in the file. */
  const lines = [0, 1, ...Array.from(parsed.matchAll(/\n/g), ({ index }) => source.lineAt(index + 1))];
  for (const item of [...facts.definitions, ...facts.imports]) {
    item.startLine = lines[item.startLine]!;
    item.endLine = lines[item.endLine]!;
  }
  for (const definition of facts.definitions) {
    definition.nameLine = lines[definition.nameLine]!;
    definition.signatureEnd = lines[definition.signatureEnd]!;
    if (definition.doc) definition.doc = [lines[definition.doc[0]]!, lines[definition.doc[1]]!];
  }
  for (const call of facts.calls) call.line = lines[call.line]!;
  return { ...facts, flaw: { cause: "line ends", line: source.lineAt(text.search(LONE_RETURN)) } };
}
