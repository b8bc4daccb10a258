/** Gives a language's platform what it needs of one query: files, facts, stems and the work budget. */
import type { Snapshot } from "../index/snapshot.ts";
import { wordsOf } from "../index/tokens/identifier.ts";
import { stemOfWord, termsOfSpelling } from "../index/tokens/terms.ts";
import type { ParsedRepository, Platform } from "../languages/platform.ts";
import { PLATFORMS, rulesOf } from "../languages/table.ts";
import { codeFiles } from "./files/candidates.ts";
import type { Resolver } from "./resolver.ts";

export function repositoryOf({ snapshot, budget }: Resolver): ParsedRepository {
  return {
    workspace: snapshot.workspace,
    get paths(): readonly string[] {
      return snapshot.paths;
    },
    has: (path) => snapshot.has(path),
    hasFolder: (path) => snapshot.hasFolder(path),
    source: (path) => snapshot.source(path),
    filesWithStem: (stem) => snapshot.filesWithStem(stem),
    mentions: (word) => snapshot.mentions(word),
    derived: (compute) => snapshot.derived(compute),
    outlines: (paths) => snapshot.outlines(paths),
    filesMatching: (word, pattern) =>
      budget.select(codeFiles(snapshot, word), { key: `pattern ${pattern}`, test: (text) => pattern.test(text) }),
    stemsOf: (text) => wordsOf(text).map(stemOfWord),
  };
}

/** Loads the platforms whose marks stand in files of their own languages. */
export async function platformsIn({ catalog }: Snapshot): Promise<Platform[]> {
  const isInFamily = (mark: string, family: string): boolean => {
    const postings = catalog.postings(termsOfSpelling(wordsOf(mark).join("")));
    for (let i = 0; i < postings.length; i++) {
      if (rulesOf(catalog.paths[postings.file(i)]!).family === family) return true;
    }
    return false;
  };
  const used = PLATFORMS.filter(({ marks, family }) => marks.some((mark) => isInFamily(mark, family)));
  return (await Promise.all(used.map(({ load }) => load()))).map(({ platform }) => platform);
}

/** Loads the platform that a file's language runs on, if it has one. */
export async function platformOf(path: string): Promise<Platform | undefined> {
  return (await PLATFORMS.find(({ family }) => family === rulesOf(path).family)?.load())?.platform;
}
