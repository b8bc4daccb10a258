/**
 * Finds the functions whose names a Russian question spells out: "как получить менеджер объекта по ссылке" means
 * `МенеджерОбъектаПоСсылке`. Such names are whole phrases, and often lie in modules so large that the words of a
 * question say little about the file. So the names themselves are searched, in the index's lexicon.
 */
import { spellingsWith } from "../../index/prefilter.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { wordsOf } from "../../index/tokens/identifier.ts";
import { stemOfWord, termOf } from "../../index/tokens/terms.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { ln, sum } from "../model/numbers.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";
import { synonymsOf } from "../query/synonyms.ts";
import type { Hit } from "./candidate.ts";
import type { Evidence } from "./evidence.ts";

export interface SpelledName {
  /** Folded. */
  name: string;
  /** The files that seem to declare it. */
  paths: string[];
  /** How many files hold it. */
  users: number;
}

const RUSSIAN_WORD = /^[а-я]+$/;
const MAX_WORDS = 8;
/** This many of the best-spelled names are looked up, and the files of this many are read. */
const LOOKED_UP = 60;
const READ = 5;
/** A name that more files declare is that of a handler, and says nothing of which one is meant. */
const MAX_DECLARERS = 5;
/** About how many letters follow the part of a word that its forms share. */
const ENDING_LETTERS = 3;
/** A name is an answer if it holds this share of the question, and the question this share of the name. */
const LEAST_OF_QUESTION = 0.5;
const LEAST_OF_NAME = 0.65;
/** A question mostly starts with its action. These are the factors for a name that starts with it, or lacks it. */
const SAME_START = 1.25;
const LACKS_START = 0.7;
/** A name that fits less well than this is left to compete with the other places. */
const LEAST_FIT = 1.35;

function subjectOf({ all }: Clues): Clue[] {
  return all.filter(({ kind, rarity }) => kind === "word" && rarity > 0);
}

function worthOf({ rarity, weights }: Clue): number {
  return (1 + rarity) * Math.min(1, weights.title);
}

/** Of two names that fit equally, the one that more files use is more likely the one that a developer wants. */
function popularity(users: number): number {
  return 1 + ln(Math.max(1, users)) / 6;
}

/** What every form of a word starts with. */
function sharedStart(word: string): string {
  const stem = stemOfWord(word);
  let length = 0;
  while (length < stem.length && stem[length] === word[length]) length++;
  return word.slice(0, Math.max(3, length));
}

export function findSpelledNames({ catalog }: Snapshot, clues: Clues): SpelledName[] {
  const subject = subjectOf(clues);
  const isRussian = subject.some(({ word }) => RUSSIAN_WORD.test(word));
  const isPhrase = clues.query.kind === "question" && !clues.all.some(({ kind }) => kind === "identifier");
  if (!isRussian || !isPhrase || subject.length < 2 || subject.length > MAX_WORDS) return [];

  const matches = new Map<string, { worth: number; letters: number; words: number }>();
  for (const clue of subject) {
    const synonyms = synonymsOf(clue.key).filter(({ weight }) => weight >= CLOSE_SPELLING).map(({ word }) => word);
    const seen = new Set<string>();
    for (const start of [clue.word, ...synonyms].map(sharedStart)) {
      for (const name of catalog.segments.flatMap(({ lexicon }) => spellingsWith(lexicon, start)!)) {
        if (seen.has(name)) continue;
        seen.add(name);
        const { worth = 0, letters = 0, words = 0 } = matches.get(name) ?? {};
        matches.set(name, {
          worth: worth + worthOf(clue),
          letters: letters + start.length + ENDING_LETTERS,
          words: words + 1,
        });
      }
    }
  }
  const bestFirst = (a: { score: number; name: string }, b: typeof a) =>
    b.score - a.score || comparePaths(a.name, b.name);
  const declared: (SpelledName & { score: number })[] = [];
  const spelled = [...matches].filter(([, { words }]) => words > 1)
    .map(([name, { worth, letters }]) => ({ name, score: worth * Math.min(1, letters / name.length) })).sort(bestFirst);
  // Names that no file declares do not count towards the limit, since a lexicon also keeps the words of deleted text.
  for (const { name, score } of spelled) {
    const postings = catalog.postings([termOf(name)]);
    const paths = Array.from({ length: postings.length }, (_, i) => i).filter((i) => postings.looksDeclared(i))
      .map((i) => catalog.paths[postings.file(i)]!).filter((path) => clues.allows?.(path) ?? true).sort(comparePaths);
    if (paths.length === 0 || paths.length > MAX_DECLARERS) continue;
    if (
      declared.push({ name, paths, users: postings.length, score: score * popularity(postings.length) }) >= LOOKED_UP
    ) break;
  }
  return declared.sort(bestFirst).slice(0, READ);
}

/** How well a function answers the question by its name, helped by the rest of its text. 0 if the name does not fit. */
function fitOf(name: string, { cover }: Hit, clues: Clues, said: Set<string>): number {
  const words = wordsOf(name);
  const matches = words.map((word) => clues.byStem.get(stemOfWord(word)))
    .map((match) => match && match.weight >= CLOSE_SPELLING ? match : undefined);
  const matched = new Map(matches.flatMap((match) => match ? [[match.clue, match.weight]] : []));
  const unsaid = words.filter((word, i) => !matches[i] && !said.has(word) && word.length > 2);
  const ofName = matched.size / (matched.size + unsaid.length);
  const subject = subjectOf(clues);
  const ofQuestion = sum(matched, ([clue, weight]) => weight * worthOf(clue)) / sum(subject, worthOf);
  if (matched.size < 2 || ofName < LEAST_OF_NAME || ofQuestion < LEAST_OF_QUESTION) return 0;
  const [first] = wordsOf(clues.query.text).flatMap((word) =>
    subject.find((clue) => clue.word === word && clue.weights.title >= 1) ?? []
  );
  const start = matches[0]?.clue === first ? SAME_START : first && !matched.has(first) ? LACKS_START : 1;
  return (ofQuestion + cover / 2) * ofName * start;
}

/** The first line of the function that the question spells best, among all candidates, if any fits well enough. */
export function bestSpelled({ catalog }: Snapshot, { candidates, clues }: Evidence): { path: string; line: number }[] {
  const said = new Set(wordsOf(clues.query.text));
  const fits = candidates.flatMap(({ path, hits }) =>
    hits.flatMap((hit) => {
      const { definition, startLine } = hit.unit;
      const isFunction = definition?.kind === "function" || definition?.kind === "method";
      const fit = isFunction && hit.name.title > 0 ? fitOf(definition.name, hit, clues, said) : 0;
      if (fit === 0) return [];
      const users = catalog.postings([termOf(wordsOf(definition!.name).join(""))]).length;
      return [{ path, line: startLine, fit: fit * popularity(users), body: hit.all }];
    })
  );
  return fits.filter(({ fit }) => fit >= LEAST_FIT).sort((a, b) => b.fit - a.fit || b.body - a.body).slice(0, 1);
}
