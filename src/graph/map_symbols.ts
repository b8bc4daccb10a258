/**
 * Finds a repository's most-used symbols without parsing it. An even sample of the source tells which names are used
 * in many files, the index tells where each seems to be declared, and only those files are parsed.
 */
import { wordsOf } from "../index/identifier.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { termsOfSpelling } from "../index/terms.ts";
import type { Definition } from "../syntax/facts.ts";
import { languageOf } from "../syntax/languages.ts";
import { comparePaths, isWithin, stemOf } from "../workspace/paths.ts";

export interface UsedSymbol {
  path: string;
  definition: Definition;
  /** An estimate of how many source files name it. */
  users: number;
}

const SAMPLE_FILES = 400;
const SAMPLE_CHARS = 4 * 2 ** 20;
/** A name that seems declared in more files than this is many things, not one. */
const MAX_DECLARERS = 16;
const TRIED_DECLARERS = 2;
const PARSED_BYTES_PER_SYMBOL = 60_000;
const MAX_PER_FILE = 2;

/** Matches what is to be skipped too, so that the names inside comments and strings are passed over. */
const USE =
  /(?:\/\/|# |-- |\/\*|^[ \t]*\* ).*|"[^"\n]*"|(?<![\p{L}\w])(?:(\p{Lu}[\p{L}\w]{2,})|(?<![.>])([\p{L}_][\p{L}\w]{2,})\(|struct (\w+))/gmu;

function countUses(snapshot: Snapshot, sample: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const path of sample) {
    const names = new Set<string | undefined>();
    const text = snapshot.workspace.text(path).slice(0, SAMPLE_CHARS / sample.length);
    for (const match of text.matchAll(USE)) names.add(match[1] ?? match[2] ?? match[3]);
    // Outside C, a plain word that is called is more often a built-in or a local than the one definition of that name.
    const isC = languageOf(path)!.name === "c";
    for (const name of names) {
      if (name && (isC || /\p{Lu}|[^_]_[^_]/u.test(name))) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1] || comparePaths(a[0], b[0]));
}

function declarersOf({ catalog }: Snapshot, name: string, top: string): string[] {
  const whole = wordsOf(name).join("");
  const postings = catalog.postings(termsOfSpelling(whole));
  const found: { path: string; fit: number }[] = [];
  for (let i = 0; i < postings.length; i++) {
    const path = catalog.paths[postings.file(i)]!;
    if (!postings.looksDeclared(i) || catalog.roleOf(postings.file(i)) !== "source") continue;
    if (!isWithin(path, top) || !languageOf(path)) continue;
    const isNamesake = wordsOf(stemOf(path)).join("") === whole;
    found.push({ path, fit: (isNamesake ? 1000 : 0) + postings.count(i) - 4 * path.split("/").length });
  }
  return found.filter(({ fit }) => found.length <= MAX_DECLARERS || fit > 500)
    .sort((a, b) => b.fit - a.fit || comparePaths(a.path, b.path)).slice(0, TRIED_DECLARERS).map(({ path }) => path);
}

/** Up to `count` symbols that are defined below `top`, the most used by `sources` first. */
export async function mostUsedSymbols(
  snapshot: Snapshot,
  top: string,
  sources: string[],
  count: number,
): Promise<UsedSymbol[]> {
  const stride = Math.max(1, sources.length / SAMPLE_FILES);
  const sample = Array.from(
    { length: Math.min(sources.length, SAMPLE_FILES) },
    (_, i) => sources[Math.floor(i * stride)]!,
  );
  const names: { name: string; uses: number; declarers: string[] }[] = [];
  const paths = new Set<string>();
  let bytes = 0;
  for (const [name, uses] of countUses(snapshot, sample).slice(0, 20 * count)) {
    if (names.length >= 3 * count || bytes > PARSED_BYTES_PER_SYMBOL * count) break;
    const declarers = declarersOf(snapshot, name, top);
    if (declarers.length > 0) names.push({ name, uses, declarers });
    for (const path of declarers) bytes += paths.size < paths.add(path).size ? snapshot.sizeOf(path) : 0;
  }
  const outlines = await snapshot.outlines([...paths]);
  const definitionsOf = new Map([...paths].map((path, i) => [path, outlines[i]!.definitions]));
  const symbols: UsedSymbol[] = [];
  for (const { name, uses, declarers } of names) {
    const [found] = declarers.flatMap((path) =>
      definitionsOf.get(path)!
        .filter((definition) => definition.name === name && isTopLevel(definition, definitionsOf.get(path)!))
        .map((definition) => ({ path, definition, users: Math.round(uses * stride) }))
    ).sort((a, b) => Number(a.definition.declaration ?? false) - Number(b.definition.declaration ?? false));
    if (found && symbols.filter(({ path }) => path === found.path).length < MAX_PER_FILE) symbols.push(found);
  }
  return symbols.slice(0, count);
}

function isTopLevel({ kind, parent }: Definition, all: Definition[]): boolean {
  return kind !== "method" && kind !== "variable" && (parent < 0 || all[parent]!.kind === "module");
}
