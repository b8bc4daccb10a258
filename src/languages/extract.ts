/** Reads one file in its language: its facts, and its code without comments and strings. */

import type { Facts } from "../syntax/facts.ts";
import { extractWithLoneReturns, hasLoneReturn } from "../syntax/line_ends.ts";
import type { Extractor, Syntax } from "../syntax/syntax.ts";
import { memoized } from "../workspace/memory.ts";
import type { Language } from "./language.ts";
import { languageOfFile, parseLimitOf } from "./table.ts";

const syntaxOf = memoized((language: Language) => language.syntax());
const engineOf = memoized(async (syntax: Syntax) => (await import("../syntax/engine.ts")).createEngine(syntax));

function overLimit(language: Language, text: string): string | undefined {
  const limit = parseLimitOf(language);
  return text.length > limit ? `larger than the parse limit of ${limit / 2 ** 20} Mi characters` : undefined;
}

/** The syntax or scanner that reads a file, and the text that it is to read. */
export async function prepare(language: Language, path: string, source: string): Promise<[Syntax | Extractor, string]> {
  const { syntax: given } = await syntaxOf(language);
  if ("extract" in given) return [given, source];
  const { syntax, text } = typeof given === "function" ? given(source, path) : { syntax: given, text: source };
  return [syntax, syntax.repair?.(text) ?? text];
}

async function open(language: Language, path: string, source: string): Promise<[Extractor, string]> {
  const [syntax, text] = await prepare(language, path, source);
  return ["extract" in syntax ? syntax : await engineOf(syntax), text];
}

/** The lines of `text` end in `\n`. Bad source gives what can be found, and an unknown language gives empty facts. */
export async function extractFacts(path: string, text: string): Promise<Facts> {
  const language = languageOfFile(path, text);
  const empty = { definitions: [], imports: [], calls: [] };
  if (!language || text === "") return empty;
  const skipped = overLimit(language, text);
  if (skipped) return { ...empty, skipped };
  const extract = async (source: string): Promise<Facts> => {
    const [extractor, prepared] = await open(language, path, source);
    const read = async (lines: string) => await extractor.extract(lines, path);
    if (!hasLoneReturn(prepared)) return read(prepared);
    // A syntax put these line ends there, as for the cells of a notebook, so they are no flaw of the file.
    const { flaw: _, ...facts } = await extractWithLoneReturns(prepared, read);
    return facts;
  };
  return await (hasLoneReturn(text) ? extractWithLoneReturns(text, extract) : extract(text));
}

/** The text with comments and the contents of strings blanked by spaces. Offsets and lines stay the same. */
export async function maskCode(path: string, text: string): Promise<string> {
  const language = languageOfFile(path, text);
  if (!language || overLimit(language, text)) return text;
  const [extractor, prepared] = await open(language, path, text);
  return extractor.mask(prepared);
}
