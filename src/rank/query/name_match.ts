/** Compares a name, of a symbol or of a file, with the words of a query. */
import { wordsOf } from "../../index/tokens/identifier.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import type { Clues } from "./clues.ts";
import { STOP_WORDS } from "./words.ts";

export interface NameMatch {
  /** The rarity of the words that it shares with the title, and with all of the query, by their weights and its scale. */
  title: number;
  all: number;
  /** The share of its own words that are in the title, and anywhere in the query. */
  inTitle: number;
  inQuery: number;
}

export const NO_MATCH: NameMatch = { title: 0, all: 0, inTitle: 0, inQuery: 0 };

const known = new LruCache<string, string[]>(6 * 2 ** 20);

/** The stems of a name's words, without its little ones. */
export function stemsOf(name: string): string[] {
  let stems = known.get(name);
  if (!stems) {
    stems = [...new Set(wordsOf(name).filter((word) => !STOP_WORDS.has(word)).map(stemOfWord))];
    known.set(name, stems, 4 * name.length);
  }
  return stems;
}

export function matchName(clues: Clues, name: string, affixes?: ReadonlySet<string>): NameMatch {
  const stems = stemsOf(name);
  const own = affixes ? stems.filter((stem) => !affixes.has(stem) || clues.byStem.has(stem)).length : stems.length;
  const match = { ...NO_MATCH };
  for (const stem of stems) {
    const found = clues.byStem.get(stem);
    if (!found) continue;
    const { clue: { rarity, weights }, weight } = found;
    match.title += weight * rarity * weights.title / clues.scale.title;
    match.all += weight * rarity * weights.all / clues.scale.all;
    match.inTitle += weights.title > 0 ? weight / own : 0;
    match.inQuery += weight / own;
  }
  return match;
}

/** The share of a name's letters that words of the title spell out, as `httpdigest` or `reqrep` may without any break. */
export function spelledShare(clues: Clues, name: string): number {
  const letters = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isSpelled = new Uint8Array(letters.length);
  for (const { word, key, weights } of clues.all) {
    if (weights.title === 0 || word.length < 3) continue;
    for (let at = letters.indexOf(key.slice(0, 4)); at >= 0; at = letters.indexOf(key.slice(0, 4), at + 1)) {
      for (let i = 0; i < word.length && letters[at + i] === word[i]; i++) isSpelled[at + i] = 1;
    }
  }
  return isSpelled.reduce((count, flag) => count + flag, 0) / (letters.length || 1);
}
