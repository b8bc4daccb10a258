/** Ranks the test files that a change may break. Each kind of evidence adds to a file's score. */
import type { Snapshot } from "../../index/snapshot.ts";
import { identifiersOf } from "../../index/tokens/identifier.ts";
import { rulesOf } from "../../languages/table.ts";
import { findImporters } from "../../resolve/imports/importers.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type DefinitionSite, definitionsOfFile } from "../../resolve/symbols.ts";
import { comparePaths, parentOf } from "../../workspace/paths.ts";
import { lineNumbers } from "../citations.ts";
import {
  folderLikeness,
  folderWordsOf,
  isNamedAsTest,
  isTestFile,
  testFilesOf,
  testsNamedAfter,
  topicOf,
} from "../tests/test_files.ts";
import { isTest, testAt } from "../tests/test_functions.ts";
import type { Change } from "./change.ts";
import type { Dependent } from "./dependents.ts";

export interface RankedTest {
  path: string;
  score: number;
  /** The strongest evidence, and the line that shows it. */
  reason: string;
  line?: number;
  /** Whether that evidence is a reference that resolves. */
  isResolved?: boolean;
}

/** The most that each kind of evidence adds. */
const WEIGHTS = {
  changed: 20,
  namedAfter: 10,
  inSameFile: 6,
  uses: 6,
  requests: 6,
  usesDependent: 3,
  imports: 2,
  namedAfterDependent: 2,
  likeName: 5,
  sharesWords: 6,
};
type Evidence = keyof typeof WEIGHTS;

/** A file is listed if it has at least this score, and at least this share of the best one that is not itself changed. */
const LEAST_SCORE = 1;
const LEAST_SHARE = 0.1;
const MAX_FILES = 40;
const MAX_WORDS = 300;
const MAX_BODY_LINES = 150;
/** This many files are listed on the evidence of words alone. */
const MAX_GUESSES = 5;

class Scores {
  readonly #files = new Map<string, Map<Evidence, RankedTest>>();

  /** Of each kind, only the strongest evidence for a file counts. `strength` is from 0 to 1. */
  add(evidence: Evidence, strength: number, found: Omit<RankedTest, "score">): void {
    const known = this.#files.get(found.path) ?? new Map<Evidence, RankedTest>();
    this.#files.set(found.path, known);
    const score = strength * WEIGHTS[evidence];
    if (score > (known.get(evidence)?.score ?? 0)) known.set(evidence, { ...found, score });
  }

  ranked(): RankedTest[] {
    const all = [...this.#files.values()].filter((known) => known.size > 0).map((known) => {
      const isGuess = (evidence: Evidence) => evidence === "likeName" || evidence === "sharesWords";
      const parts = [...known].sort(([a, first], [b, second]) =>
        Number(isGuess(a)) - Number(isGuess(b)) || second.score - first.score
      );
      const [evidence, strongest] = parts[0]!;
      const sum = parts.reduce((total, [, { score }]) => total + score, 0);
      // A helper that tests share is no test to run.
      const score = Math.round(1000 * sum * (isNamedAsTest(strongest.path) || known.has("inSameFile") ? 1 : 0.5)) /
        1000;
      return { test: { ...strongest, score }, isGuess: isGuess(evidence), isChanged: evidence === "changed" };
    }).sort((a, b) => b.test.score - a.test.score || comparePaths(a.test.path, b.test.path));
    const best = all.find(({ isChanged }) => !isChanged)?.test.score ?? 0;
    return all.filter(({ test, isGuess }, i) =>
      !isGuess || (i < MAX_GUESSES && test.score >= Math.max(LEAST_SCORE, LEAST_SHARE * best))
    ).map(({ test }) => test);
  }
}

/** How much a word says, if so many of all the test files have it. It is rounded, so that all runtimes agree. */
function rarity(count: number, total: number): number {
  return Math.round(1000 * Math.log((total + 1) / (count + 0.5)) / Math.log(2 * total + 2)) / 1000;
}

function indexPathWords(snapshot: Snapshot): Map<string, string[]> {
  const pairs = testFilesOf(snapshot).flatMap((path) =>
    [...new Set([...topicOf(path), ...folderWordsOf(path)])].map((word) => ({ word, path }))
  );
  return new Map([...Map.groupBy(pairs, ({ word }) => word)].map(([word, all]) => [word, all.map(({ path }) => path)]));
}

/** Tests that run the whole program are in another language than its source, but a unit test is not. */
function mayTest(test: string, source: string): boolean {
  const [ofTest, ofSource] = [rulesOf(test).family, rulesOf(source).family];
  return ofTest === ofSource || ofSource === "" || ofTest === "" ||
    /(?:^|\/)(?:e2e|integration)\/|\/[^./]+$/.test(test);
}

/** Tests whose paths share words with the changed file's: `ArtistTest.php` for `Artists/HasArtistAttributes.php`. */
function addLikeNames(snapshot: Snapshot, scores: Scores, source: string): void {
  const index = snapshot.derived(indexPathWords);
  const total = testFilesOf(snapshot).length;
  const topic = new Set(topicOf(source));
  const words = topic.union(new Set(folderWordsOf(source).slice(-2)));
  const weightOf = (word: string) => (topic.has(word) ? 1 : 0.5) * rarity(index.get(word)?.length ?? 1, total);
  const whole = [...words].reduce((sum, word) => sum + weightOf(word), 0);
  const shared = new Map<string, number>();
  for (const word of words) {
    for (const path of index.get(word) ?? []) shared.set(path, (shared.get(path) ?? 0) + weightOf(word));
  }
  for (const [path, weight] of shared) {
    if (!mayTest(path, source)) continue;
    const own = topicOf(path);
    const explained = own.filter((word) => words.has(word)).length / Math.max(1, own.length);
    const strength = weight / whole * (0.5 + 0.3 * explained + 0.2 * folderLikeness(path, source));
    scores.add("likeName", strength, { path, reason: "has a similar path" });
  }
}

/** Tests that hold the rare words of the change, such as a message, a setting or a flag. */
function addSharedWords(snapshot: Snapshot, scores: Scores, source: string, edited: string, context: string): void {
  const tests = new Set(testFilesOf(snapshot));
  const weights = new Map<string, number>();
  for (const [text, weight] of [[edited, 1], [context, 0.4]] as const) {
    for (const { written } of identifiersOf(text)) {
      if (written.length > 2 && weights.size < MAX_WORDS && !weights.has(written)) weights.set(written, weight);
    }
  }
  const sums = new Map<string, { sum: number; word: string; most: number }>();
  for (const [word, weight] of weights) {
    const holders = snapshot.mentions(word).filter(({ path }) => tests.has(path));
    const value = weight * rarity(holders.length, tests.size) ** 2;
    for (const { path, count } of holders) {
      const known = sums.get(path) ?? { sum: 0, word, most: 0 };
      // As in BM25, repeats add less and less, and count for less in a long file.
      const gain = value * count / (count + 0.5 + snapshot.sizeOf(path) / 8000);
      sums.set(path, { ...gain > known.most ? { word, most: gain } : known, sum: known.sum + gain });
    }
  }
  const candidates = [...sums].filter(([path]) => mayTest(path, source));
  const best = candidates.reduce((most, [, { sum }]) => Math.max(most, sum), 1);
  for (const [path, { sum, word }] of candidates) {
    scores.add("sharesWords", sum / best, { path, reason: `mentions ${word}` });
  }
}

export async function rankTests(
  resolver: Resolver,
  change: Change,
  definitions: DefinitionSite[],
  dependents: Dependent[],
): Promise<RankedTest[]> {
  const { snapshot } = resolver;
  const scores = new Scores();
  const sources = change.files.filter(({ path }) =>
    !["test", "docs", "changelog", "generated"].includes(snapshot.roleOf(path))
  );
  for (const { path, lines } of change.files) {
    if (isTestFile(path)) scores.add("changed", 1, { path, line: lines?.[0], reason: "changed", isResolved: true });
  }
  for (const source of [...sources.map(({ path }) => path), ...change.removedPaths]) {
    for (const path of testsNamedAfter(snapshot, source)) {
      scores.add("namedAfter", 1, { path, reason: `named after ${source}` });
    }
  }
  for (const { path, line, reason, distance, proof } of dependents) {
    const isInTest = isTestFile(path) ||
      (rulesOf(path).family && testAt(snapshot, path, await resolver.outline(path), line));
    const strength = proof ? 1 : 0.7;
    if (isInTest) {
      scores.add(distance === 1 ? "uses" : "usesDependent", strength, { path, line, reason, isResolved: !!proof });
    } else {
      const found = resolver.remember(`named after ${path}`, () => testsNamedAfter(snapshot, path));
      for (const test of found) {
        scores.add("namedAfterDependent", strength / distance, { path: test, reason: `named after ${path}` });
      }
    }
  }
  for (const { path: source, editedText = "" } of sources.slice(0, MAX_FILES)) {
    const text = snapshot.source(source);
    const bodies = definitions.filter(({ path }) => path === source).flatMap(({ definition }) =>
      lineNumbers(definition.startLine, definition.endLine, MAX_BODY_LINES).map((line) => text.line(line))
    );
    addLikeNames(snapshot, scores, source);
    addSharedWords(snapshot, scores, source, editedText, bodies.join("\n"));
    if (!rulesOf(source).family) continue;
    const own = definitionsOfFile({ path: source, outline: await resolver.outline(source) }).find((one) =>
      isTest(snapshot, one)
    );
    if (own) {
      scores.add("inSameFile", 1, { path: source, line: own.definition.nameLine, reason: "in the changed file" });
    }
    for (const { path, imported, isOfPackageOnly } of await findImporters(resolver, source)) {
      if (!isTestFile(path) || isOfPackageOnly) continue;
      scores.add("imports", 1, { path, line: imported.startLine, reason: `imports ${source}`, isResolved: true });
    }
    // Where a folder is a package, its tests need no import.
    const beside = rulesOf(source).reach === "folder"
      ? testFilesOf(snapshot).filter((path) => parentOf(path) === parentOf(source))
      : [];
    for (const path of beside) scores.add("imports", 0.5, { path, reason: "in the same package" });
  }
  return scores.ranked();
}
