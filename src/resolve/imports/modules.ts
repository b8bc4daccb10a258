/** Links imports and files by the rules of each language. It works from paths and manifests, and parses no file. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { ImportResolver, Language } from "../../languages/language.ts";
import { isEntry, languageOf, rulesOf } from "../../languages/table.ts";
import type { Import, Outline } from "../../syntax/facts.ts";
import { memoized } from "../../workspace/memory.ts";
import { nameOf, parentOf, prefixOf, stemOf } from "../../workspace/paths.ts";

/** A repeated `import()` is too slow to make for each of thousands of imports. */
const resolverOfLanguage = memoized((language: Language | undefined) => language?.imports?.());

function importResolverOf(path: string): Promise<ImportResolver> | undefined {
  return resolverOfLanguage(languageOf(path));
}

/** Empty for what lies outside the repository. An import of a whole package gives all of its files. */
export async function resolveImport(snapshot: Snapshot, from: string, imported: Import): Promise<string[]> {
  return (await importResolverOf(from))?.resolveImport(snapshot, from, imported) ?? [];
}

/** A file's imports, in order, as `resolveImport` should get them. */
export function importsOf(path: string, outline: Outline): Import[] {
  const { normalizeImport } = rulesOf(path);
  return normalizeImport ? outline.imports.map((imported) => normalizeImport(imported, outline)) : outline.imports;
}

/** The files of the modules within a file's module, which can import it without its name. */
export async function filesInside(snapshot: Snapshot, file: string): Promise<string[]> {
  const resolver = await importResolverOf(file);
  if (resolver?.filesInside) return resolver.filesInside(snapshot, file);
  if (!isEntry(file)) return [];
  const prefix = prefixOf(parentOf(file));
  return snapshot.paths.filter((path) => path.startsWith(prefix) && rulesOf(path).family === rulesOf(file).family);
}

/** Every import of the file holds one of these words, so the index can find its importers by them. */
export async function moduleWordsOf(snapshot: Snapshot, path: string): Promise<string[]> {
  const ownName = isEntry(path) ? nameOf(parentOf(path)) : stemOf(path).replace(/\.d$/, "");
  const otherNames = (await importResolverOf(path))?.otherNamesOf?.(snapshot, path) ?? [];
  const words = rulesOf(path).importTarget === "folder" ? otherNames : [ownName, ...otherNames];
  return [...new Set(words)].filter((word) => word !== "");
}
