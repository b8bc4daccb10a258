/** Compares a name, of a symbol or of a file, with the words of a query. */
import { wordsOf } from "../../index/tokens/identifier.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import { CLOSE_SPELLING, type Clue, type ClueForm, type Clues } from "./clues.ts";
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

/** For each of a name's stems, the clue that it stands for: alone, or with its neighbour, as in `sidebar` for `SideBar`. */
export function formsIn({ byStem }: Clues, stems: string[]): (ClueForm | undefined)[] {
  const joinedAt = (i: number): ClueForm | undefined =>
    i >= 0 && i + 1 < stems.length ? byStem.get(stems[i]! + stems[i + 1]!) : undefined;
  return stems.map((stem, i) => byStem.get(stem) ?? joinedAt(i) ?? joinedAt(i - 1));
}

/** The clues that the words of a name or a path stand for. */
export function cluesIn(clues: Clues, name: string): Set<Clue> {
  const found = new Set<Clue>();
  for (const form of formsIn(clues, stemsOf(name))) if (form && form.weight >= CLOSE_SPELLING) found.add(form.clue);
  return found;
}

export function matchName(clues: Clues, name: string, affixes?: ReadonlySet<string>): NameMatch {
  const stems = stemsOf(name);
  const forms = formsIn(clues, stems);
  const own = affixes ? stems.filter((stem, i) => forms[i] || !affixes.has(stem)).length : stems.length;
  const match = { ...NO_MATCH };
  forms.forEach((form, i) => {
    if (!form) return;
    const { clue: { rarity, weights }, weight } = form;
    match.inTitle += weights.title > 0 ? weight / own : 0;
    match.inQuery += weight / own;
    if (form === forms[i - 1]) return;
    match.title += weight * rarity * weights.title / clues.scale.title;
    match.all += weight * rarity * weights.all / clues.scale.all;
  });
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
