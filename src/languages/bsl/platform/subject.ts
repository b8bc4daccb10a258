/** Finds the kinds and the object that a question names, in any inflection, as one identifier or as words. */
import { sortedBy } from "../../../workspace/lists.ts";
import { pathsOf } from "../../../workspace/paths.ts";
import type { ParsedRepository } from "../../platform.ts";
import { type Kind, KINDS, kindsBefore, spellingOf } from "../kinds.ts";
import { declaredIn, entriesOf, type Entry } from "./project.ts";

export interface Word {
  text: string;
  lower: string;
  /** Several for an identifier such as `РасходТовара`. */
  stems: string[];
  /** A dot joins it to the word before. */
  followsDot: boolean;
}

/** The words from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface KindMention extends Span {
  kinds: Kind[];
}

interface ObjectMention extends Span {
  entry: Entry;
  /** The words beside the name that give its kind. */
  kindMention?: KindMention;
  /** The question is only this business term, with no word for its kind. */
  isTerm?: true;
}

/** Shorter words for kinds, and the kinds that each may mean. */
const SHORT_KINDS: [words: string, english: RegExp][] = [
  ["регистр register", /Register$/],
  ["подписка subscription", /^EventSubscription$/],
  ["задание job регламентка", /^ScheduledJob$/],
  ["сервис service", /Service$/],
  ["ВебСервис", /^WebService$/],
  ["опция", /^FunctionalOption$/],
  ["модуль module", /^CommonModule$/],
  ["журнал", /^DocumentJournal$/],
  ["пвх", /^ChartOfCharacteristicTypes$/],
  ["рс", /^InformationRegister$/],
  ["рн", /^AccumulationRegister$/],
];

export function wordsOf(repo: ParsedRepository, question: string): Word[] {
  return [...question.matchAll(/[\p{L}\p{N}_]+/gu)].map(({ 0: text, index }) => ({
    text,
    lower: text.toLowerCase().replaceAll("ё", "е"),
    stems: repo.stemsOf(text),
    followsDot: /[./]/.test(question[index - 1] ?? ""),
  }));
}

export function hasWord(words: Word[], pattern: RegExp): boolean {
  return words.some(({ lower }) => pattern.test(lower));
}

/** Where the words from `start` on stop spelling these stems. Undefined if they do not spell them all. */
export function endOfMatch(words: Word[], start: number, stems: string[]): number | undefined {
  let matched = 0;
  for (let end = start; end < words.length && matched < stems.length;) {
    if (!words[end++]!.stems.every((stem) => stem === stems[matched++])) return undefined;
    if (matched === stems.length) return end;
  }
}

export function findKinds(repo: ParsedRepository, words: Word[]): KindMention[] {
  const phrases = [
    ...KINDS.flatMap((kind) => [kind.russian, kind.english].map((name) => ({ name, kinds: [kind] }))),
    ...SHORT_KINDS.flatMap(([names, pattern]) =>
      names.split(" ").map((name) => ({ name, kinds: KINDS.filter(({ english }) => pattern.test(english)) }))
    ),
  ];
  return words.flatMap(({ text, lower }, start) => {
    const spelled = spellingOf(text);
    const matches = phrases.filter(({ name }) => name.toLowerCase().startsWith(lower.slice(0, 3)))
      .map(({ name, kinds }) => ({ start, end: endOfMatch(words, start, repo.stemsOf(name)) ?? start, kinds }))
      .filter(({ end }) => end > start).sort((a, b) => b.end - a.end);
    return matches[0] ?? (spelled ? { start, end: start + 1, kinds: [spelled.kind] } : []);
  });
}

function byName(repo: ParsedRepository, words: Word[], kinds: KindMention[]): ObjectMention[] {
  // Only the names that start like a word of the question are worth stemming.
  const startOf = (text: string) => text.slice(0, 3).toLowerCase().replace("ё", "е");
  const entries = Map.groupBy(entriesOf(repo), ({ name }) => startOf(name));
  return words.flatMap(({ text, lower }, start) =>
    (entries.get(startOf(lower)) ?? []).flatMap((entry) => {
      const isAsWritten = entry.name.toLowerCase() === text.toLowerCase();
      const end = isAsWritten ? start + 1 : endOfMatch(words, start, repo.stemsOf(entry.name));
      if (end === undefined) return [];
      const beside = kinds.filter((kind) => kind.end === start || (kind.start === end && /^[a-z]/.test(lower)));
      const kindMention = beside.find((kind) => kind.kinds.includes(entry.kind));
      // Without its kind, an object must be spelled as code spells it.
      const saysItsKind = entry.kind.english === "CommonForm" && end - start > 1 && /^форм/.test(lower);
      const isNamed = kindMention || saysItsKind || (text === entry.name && start > 0 && !words[start]!.followsDot);
      return isNamed ? [{ start, end, entry, kindMention }] : [];
    })
  );
}

async function bySynonym(repo: ParsedRepository, words: Word[], kinds: KindMention[]): Promise<ObjectMention[]> {
  const mentions: ObjectMention[] = [];
  for (const kindMention of kinds.filter(({ end }) => end < words.length)) {
    const start = kindMention.end;
    const holders = new Set(pathsOf(repo.mentions(words[start]!.text)));
    const entries = entriesOf(repo).filter(({ kind, path }) => kindMention.kinds.includes(kind) && holders.has(path));
    for (const { path, definition } of await declaredIn(repo, pathsOf(entries))) {
      for (const title of definition.titles ?? []) {
        const end = endOfMatch(words, start, repo.stemsOf(title));
        if (end) mentions.push({ start, end, entry: entries.find((entry) => entry.path === path)!, kindMention });
      }
    }
  }
  return mentions;
}

/** The kinds that a business term may stand for. A data processor is named after an action, which code answers better. */
const DATA_KINDS = kindsBefore("DataProcessor");
const BEFORE_TERM = /^(?:где|что|такое|это|хран\p{L}+|лежат|лежит|покажи|найди)$/u;

/** The object whose name or synonym is all that the question says, as in "где хранятся курсы валют". */
export async function findTerm(repo: ParsedRepository, words: Word[]): Promise<ObjectMention | undefined> {
  const start = words.findIndex(({ lower }) => !BEFORE_TERM.test(lower));
  // One word alone may well be the name of a procedure.
  if (start < 0 || (words.length === 1 && /^\p{Lu}/u.test(words[0]!.text))) return undefined;
  const implied = [{ start, end: start, kinds: DATA_KINDS }];
  const mentions = [...byName(repo, words, implied), ...await bySynonym(repo, words, implied)]
    .filter((one) => one.kindMention && one.start === start && one.end === words.length)
    .sort((a, b) => KINDS.indexOf(a.entry.kind) - KINDS.indexOf(b.entry.kind));
  return mentions[0] && { ...mentions[0], kindMention: undefined, isTerm: true };
}

/** The surest mention: one with its kind, then the longest, then the one that is spelled exactly. */
export async function findObject(
  repo: ParsedRepository,
  words: Word[],
  kinds: KindMention[],
): Promise<ObjectMention | undefined> {
  const scoreOf = ({ start, end, entry, kindMention }: ObjectMention): number =>
    (kindMention ? 100 : 0) + 2 * words.slice(start, end).flatMap(({ stems }) => stems).length +
    Number(words[start]!.text === entry.name) - KINDS.indexOf(entry.kind) / 100;
  const mentions = [...byName(repo, words, kinds), ...await bySynonym(repo, words, kinds)];
  return sortedBy(mentions, (mention) => -scoreOf(mention))[0];
}
