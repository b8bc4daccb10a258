/** The way into the syntax layer: a file's facts, and its code without comments and strings. */

import type { Facts } from "./facts.ts";
import { type Extractor, type Language, languageOf, LANGUAGES, parseLimitOf, type Syntax } from "./languages.ts";
import { extractWithLoneReturns, hasLoneReturn } from "./line_ends.ts";

const extractors = new Map<string, Promise<Extractor>>();

async function loadExtractor(name: string): Promise<Extractor> {
  const language = LANGUAGES.find((row) => row.name === name)!;
  if (language.scanner) return language.scanner();
  const { createEngine } = await import("./engine.ts");
  return createEngine(language as Syntax, await language.query!());
}

function overLimit(language: Language, text: string): string | undefined {
  const limit = parseLimitOf(language);
  return text.length > limit ? `larger than the parse limit of ${limit / 2 ** 20} Mi characters` : undefined;
}

async function open(language: Language, path: string, source: string): Promise<[Extractor, string]> {
  const prepare = language.prepare && (await language.prepare()).default;
  const { text, language: name } = prepare?.(source, path) ?? { text: source, language: language.name };
  if (!extractors.has(name)) extractors.set(name, loadExtractor(name));
  return [await extractors.get(name)!, text];
}

/** The lines of `text` end in `\n`. Bad source gives what can be found, and an unknown language gives empty facts. */
export async function extractFacts(path: string, text: string): Promise<Facts> {
  const language = languageOf(path);
  const empty = { definitions: [], imports: [], calls: [] };
  if (!language || text === "") return empty;
  const skipped = overLimit(language, text);
  if (skipped) return { ...empty, skipped };
  const extract = async (source: string): Promise<Facts> => {
    const [extractor, prepared] = await open(language, path, source);
    return extractor.extract(prepared);
  };
  return await (hasLoneReturn(text) ? extractWithLoneReturns(text, extract) : extract(text));
}

/** The text with comments and the contents of strings blanked by spaces. Offsets and lines stay the same. */
export async function maskCode(path: string, text: string): Promise<string> {
  const language = languageOf(path);
  if (!language || overLimit(language, text)) return text;
  const [extractor, prepared] = await open(language, path, text);
  return extractor.mask(prepared);
}
