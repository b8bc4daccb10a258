/** Finds the words of a repository that a mistyped word, or one that is split another way, may have meant. */
import { distance } from "fastest-levenshtein";
import { comparePaths } from "../workspace/paths.ts";
import { asWritten, identifiersOf, wordsOf } from "./tokens/identifier.ts";
import { spellingsWith } from "./prefilter.ts";
import type { Snapshot } from "./snapshot.ts";
import { termsOfSpelling } from "./tokens/terms.ts";

/** A shorter word is one edit away from too many others. */
const MIN_LENGTH = 4;
const MAX_FILES_READ = 10;

function isOneEditFrom(word: string, other: string): boolean {
  if (Math.abs(word.length - other.length) > 1 || word === other) return false;
  let same = 0;
  while (word[same] === other[same]) same++;
  const swapped = word.slice(0, same) + word.charAt(same + 1) + word.charAt(same) + word.slice(same + 2);
  return swapped === other || distance(word, other) === 1;
}

/**
 * How the text writes a folded spelling. Undefined if it does not contain it, which the index alone cannot tell, since a
 * lexicon keeps the words of files that have changed, and postings treat a word and its inflections alike.
 */
function writtenIn(text: string, spelling: string): string | undefined {
  const prefilter = new RegExp(/^[a-z0-9]+$/.test(spelling) ? spelling : "[^\\0-\\x7f]", "i");
  for (const line of prefilter.test(text) ? text.split("\n") : []) {
    const holder = prefilter.test(line) &&
      identifiersOf(line).find(({ pieces, words }) => pieces.includes(spelling) || words.includes(spelling));
    if (holder) return asWritten(spelling, holder);
  }
  return undefined;
}

function sourceFilesWith({ catalog }: Snapshot, spelling: string): string[] {
  const postings = catalog.postings(termsOfSpelling(spelling));
  return Array.from({ length: postings.length }, (_, i) => postings.file(i))
    .filter((file) => catalog.roleOf(file) === "source").map((file) => catalog.paths[file]!).sort(comparePaths);
}

/** How source files write a folded spelling, in lower case. Undefined if none contains it. */
export function writtenInSource(snapshot: Snapshot, spelling: string): string | undefined {
  return sourceFilesWith(snapshot, spelling).values()
    .map((path) => writtenIn(snapshot.workspace.text(path), spelling)).find((written) => written !== undefined);
}

/** The run of two or more of the words that spells `whole`. */
function runSpelling(words: string[], whole: string): string[] | undefined {
  for (let first = 0; first < words.length; first++) {
    let joined = words[first]!;
    for (let next = first + 1; next < words.length && whole.startsWith(joined); next++) {
      joined += words[next];
      if (joined === whole) return words.slice(first, next + 1);
    }
  }
  return undefined;
}

/** The words that source files split a folded word into: `web` and `socket`, if they write `WebSocketServer`. */
export function splitInSource(snapshot: Snapshot, word: string): string[] | undefined {
  if (word.length < MIN_LENGTH || !/^[a-z0-9]+$/.test(word)) return undefined;
  const spellings = new Set(snapshot.catalog.segments.flatMap(({ lexicon }) => spellingsWith(lexicon, word)!));
  const paths = new Set([...spellings].flatMap((spelling) => sourceFilesWith(snapshot, spelling)));
  const pattern = new RegExp(`${word}(?:\\w\\w?)?`, "gi");
  // The index may also list files that only hold an inflection, so those do not count towards the limit.
  const holders = [...paths].sort(comparePaths).values().map((path) => snapshot.workspace.text(path))
    .filter((text) => text.search(pattern) >= 0).take(MAX_FILES_READ);
  return holders.flatMap((text) =>
    text.matchAll(pattern).map(({ 0: written, index }) =>
      runSpelling(wordsOf(text.slice(Math.max(0, index - 2), index + written.length)), word)
    )
  ).find((words) => words !== undefined);
}

/** The folded words of source files that are one edit or one swap from `word`, the most widely used first. */
export function nearSpellings(snapshot: Snapshot, word: string): string[] {
  if (word.length < MIN_LENGTH) return [];
  // A single edit leaves either the first or the second half of the word intact. The middle letter is left out of both
  // halves, to allow for a swap across the middle.
  const middle = word.length >> 1;
  const fragments = [`\n${word.slice(0, middle)}`, `${word.slice(middle + 1)}\n`];
  const near = snapshot.catalog.segments.flatMap(({ lexicon }) =>
    fragments.flatMap((fragment) => spellingsWith(lexicon, fragment)!.filter((other) => isOneEditFrom(word, other)))
  );
  const used = [...new Set(near)].filter((spelling) => writtenInSource(snapshot, spelling))
    .map((spelling) => ({ spelling, files: sourceFilesWith(snapshot, spelling).length }));
  return used.sort((a, b) => b.files - a.files || comparePaths(a.spelling, b.spelling)).map(({ spelling }) => spelling);
}
