/**
 * Finds tests by their words, which is all that links a change to a test that runs the whole program. Each function
 * gives a strength from 0 to 1 for some test files.
 */
import type { Snapshot } from "../../index/snapshot.ts";
import { identifiersOf, wordsOf } from "../../index/tokens/identifier.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import { sum } from "../../rank/model/numbers.ts";
import { addTo } from "../../workspace/lists.ts";
import { memoized } from "../../workspace/memory.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { folderLikeness, folderWordsOf, testFilesOf, topicOf } from "../tests/test_files.ts";

export interface Similarity {
  path: string;
  strength: number;
  reason: string;
}

const MAX_WORDS = 300;
/** A word of the code around an edit counts this much, where one of the edit itself counts 1. */
const CONTEXT_WEIGHT = 0.4;
const MAX_PHRASES = 100;
const MIN_PHRASE_CHARS = 16;
const MIN_MESSAGE_CHARS = 8;
const MAX_WORDS_OF_PHRASE = 8;
/** If more tests than this have all the words of a phrase, they are not read. */
const MAX_TESTS_OF_PHRASE = 60;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`/g;
const PLACEHOLDER = /\$?\{[^{}]*\}|%[\w.]|\\./;

/** How much a word says, if so many of all the test files have it. It is rounded, so that all runtimes agree. */
function rarity(count: number, total: number): number {
  return Math.round(1000 * Math.log((total + 1) / (count + 0.5)) / Math.log(2 * total + 2)) / 1000;
}

function indexPathWords(snapshot: Snapshot): Map<string, string[]> {
  const pairs = testFilesOf(snapshot).flatMap((path) =>
    [...new Set([...topicOf(path), ...folderWordsOf(path)])].map((word) => ({ word, path }))
  );
  const byWord = Map.groupBy(pairs, ({ word }) => word);
  return new Map([...byWord].map(([word, all]) => [word, pathsOf(all)]));
}

function rarityInPaths(snapshot: Snapshot, word: string): number {
  return rarity(snapshot.derived(indexPathWords).get(word)?.length ?? 1, testFilesOf(snapshot).length);
}

/** Tests whose paths share words with a source file's: `ArtistTest.php` for `Artists/HasArtistAttributes.php`. */
export function withSimilarPaths(snapshot: Snapshot, source: string): Similarity[] {
  const topic = new Set(topicOf(source));
  const words = topic.union(new Set(folderWordsOf(source).slice(-2)));
  const weightOf = (word: string) => (topic.has(word) ? 1 : 0.5) * rarityInPaths(snapshot, word);
  const whole = sum(words, weightOf);
  const shared = new Map<string, number>();
  for (const word of words) {
    for (const path of snapshot.derived(indexPathWords).get(word) ?? []) {
      addTo(shared, path, weightOf(word));
    }
  }
  return [...shared].map(([path, weight]) => {
    const own = topicOf(path);
    const explained = own.filter((word) => words.has(word)).length / Math.max(1, own.length);
    const strength = weight / whole * (0.5 + 0.3 * explained + 0.2 * folderLikeness(path, source));
    return { path, strength, reason: `has a path like ${source}` };
  });
}

/** Tests whose names are made of words that the edited text repeats: `test_disable_backends`. */
export function namedAfterWords(snapshot: Snapshot, edited: string): Similarity[] {
  const counts = Map.groupBy(wordsOf(edited), stemOfWord);
  const paths = new Set([...counts.keys()].flatMap((word) => snapshot.derived(indexPathWords).get(word) ?? []));
  const found = [...paths].map((path) => {
    const own = [...new Set(topicOf(path))];
    const gainOf = (word: string): number => {
      const count = counts.get(word)?.length ?? 0;
      return rarityInPaths(snapshot, word) * count / (count + 2);
    };
    const explained = own.filter((word) => counts.has(word)).length / Math.max(1, own.length);
    return { path, strength: sum(own, gainOf) * explained ** 2, reason: "named after words of the change" };
  });
  return scaled(found);
}

/** Divides by the greatest strength, unless all are weak. */
function scaled(found: Similarity[]): Similarity[] {
  const best = found.reduce((most, { strength }) => Math.max(most, strength), 1);
  return found.map((one) => ({ ...one, strength: one.strength / best }));
}

/** Tests that hold the rare words of an edit or of the code around it, such as a setting or a flag. The best are first. */
export function withSharedWords(snapshot: Snapshot, edited: string[], context: string[]): Similarity[] {
  const tests = new Set(testFilesOf(snapshot));
  const weights = new Map<string, number>();
  for (const [words, weight] of [[edited, 1], [context, CONTEXT_WEIGHT]] as const) {
    for (const word of words) {
      if (word.length > 2 && weights.size < MAX_WORDS && !weights.has(word)) weights.set(word, weight);
    }
  }
  const gains = [...weights].flatMap(([word, weight]) => {
    const holders = snapshot.mentions(word).filter(({ path }) => tests.has(path));
    const value = weight * rarity(holders.length, tests.size) ** 2;
    // As in BM25, repeats add less and less, and count for less in a long file.
    return holders.map(({ path, count }) => ({
      path,
      word,
      gain: value * count / (count + 0.5 + snapshot.sizeOf(path) / 8000),
    }));
  });
  const found = [...Map.groupBy(gains, ({ path }) => path)].map(([path, all]) => ({
    path,
    strength: sum(all, ({ gain }) => gain),
    reason: `mentions ${all.reduce((best, one) => one.gain > best.gain ? one : best).word}`,
  }));
  return scaled(found).sort((a, b) => b.strength - a.strength);
}

/** The text of the strings in some code, in pieces that end at each placeholder, escape and line end. */
function phrasesIn(code: string): string[] {
  const pieces = (code.match(STRING) ?? []).flatMap((text) => text.slice(1, -1).split(PLACEHOLDER));
  const phrases = pieces.map((piece) => piece.replace(/^[^\p{L}-]+|[^\p{L}\p{N}]+$/gu, ""));
  return [...new Set(phrases)].filter((phrase) => phrase.length >= MIN_MESSAGE_CHARS && wordsOf(phrase).length > 1);
}

/** Tests that hold a string of some code: a message that they expect, or an option or a key that they set. */
export function quotingStrings(snapshot: Snapshot, code: string): Similarity[] {
  const tests = new Set(testFilesOf(snapshot));
  const testsWith = memoized((word: string) => new Set(pathsOf(snapshot.mentions(word))).intersection(tests));
  const gains = phrasesIn(code).slice(0, MAX_PHRASES).flatMap((phrase) => {
    const candidates = identifiersOf(phrase).slice(0, MAX_WORDS_OF_PHRASE)
      .reduce((left, { written }) => left.intersection(testsWith(written)), tests);
    if (candidates.size > MAX_TESTS_OF_PHRASE) return [];
    const holders = [...candidates].filter((path) => snapshot.source(path).text.includes(phrase));
    return holders.map((path) => ({ path, gain: Math.min(1, wordsOf(phrase).length / 4) / holders.length }));
  });
  return [...Map.groupBy(gains, ({ path }) => path)].map(([path, all]) => {
    const total = sum(all, ({ gain }) => gain);
    return { path, strength: total / (total + 0.5), reason: "holds a string of the changed code" };
  });
}

/** Those of the tests that hold text which an edit took out, such as a message that they expect. */
export function quotingRemovedText(snapshot: Snapshot, tests: string[], removed: string, added: string): Similarity[] {
  const pieces = removed.split("\n").flatMap((
    line,
  ) => [line, ...line.match(/"[^"]*"|'[^']*'/g)?.map((text) => text.slice(1, -1)) ?? []]);
  const phrases = [...new Set(pieces.map((piece) => piece.trim()))]
    .filter((phrase) => phrase.length >= MIN_PHRASE_CHARS && wordsOf(phrase).length > 2).slice(0, MAX_PHRASES)
    .filter((phrase) => !added.includes(phrase));
  return phrases.flatMap((phrase) => {
    const holders = tests.filter((path) => snapshot.source(path).text.includes(phrase));
    return holders.map((path) => ({ path, strength: 1 / holders.length, reason: "holds text that was removed" }));
  });
}
