/**
 * Reads one clause of a question. Each word is tried as the subject, and each route is scored by the cues among the
 * other words. Words that are left unexplained count against a reading, so a description goes to the ranked search even
 * if it holds a name and a cue.
 */
import { HTTP_METHODS } from "../../languages/routes.ts";
import { selectRules } from "../../operations/audit/topics.ts";
import { STOP_WORDS } from "../../rank/query/words.ts";
import * as cues from "./cues.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { type Lookup, phraseFinder, setOf, type Span, type Word } from "./words.ts";

export interface Intent {
  route: cues.RouteName;
  /** The name, path, module or text asked about. Empty if there is none. */
  subject: string;
  /** Where a trace ends, the lines to read, the method of an endpoint, or which uses are wanted. */
  target?: string;
  /** The class, module or file that the question puts the subject in. */
  owner?: string;
  /** The question calls the subject a function or the like, or spells it as code. A plain word may be a topic. */
  isCode: boolean;
}

export interface Clause {
  words: Word[];
  /** The words that only name a place. One of them may still be the subject, as in `imports in main.py`. */
  placeWords: Set<Word>;
  /** The text asks for something, and does not describe a bug or a change. */
  asks: boolean;
  lookup?: Lookup;
}

export interface Reading {
  intent: Intent;
  subject?: Word;
  score: number;
  hasCue: boolean;
}

const WEIGHTS = { strong: 3, clear: 2, weak: 1 };
/** Of two routes with cues of the same weight, the one with more of them wins. */
const FURTHER_CUE = 0.01;
const LEAST_SCORE = 1.5;
/** What a reading gains by its subject. */
const SUBJECT = { code: 1, declared: 0.25, undeclared: -0.4, isAlsoCue: -0.45, isAlsoPlace: -0.3 };
/** What it loses for each word that it does not explain. */
const COSTS = { otherCue: 0.2, aside: 0.6, description: 4 };

const ASKS_WHY = setOf("why почему");
export const ARTICLES = setOf("the a an this our my");
const BEFORE_ACTOR = setOf("by from in inside within из внутри");
const BEFORE_SUBJECT_OF_VERB = setOf("does do did can that what which everything что");

export function isFiller({ lower, mayOpen }: Word): boolean {
  return [STOP_WORDS, cues.FILLERS, cues.QUESTION_WORDS, cues.CODE_KINDS].some((set) => set.has(lower)) ||
    (mayOpen && cues.OPENINGS.has(lower)) || !/^$|[\p{L}\p{N}]/u.test(lower);
}

function covers(spans: Span[], at: number): boolean {
  return spans.some(({ start, end }) => start <= at && at < end);
}

/** The position of the word before `at`, not counting articles and words like `function`. */
function before(words: Word[], at: number): number {
  return words.findLastIndex(({ lower }, i) => i < at && !ARTICLES.has(lower) && !cues.CODE_KINDS.has(lower));
}

/** Whether the subject does what the verb says, as in `called by X` and `what does X call`. */
function isActor(words: Word[], subject: number, verb: Span): boolean {
  const previous = before(words, subject);
  const { lower = "" } = words[previous] ?? {};
  if (verb.start < subject) return previous >= verb.end && BEFORE_ACTOR.has(lower);
  const isPassive = /(?:ed|ся)$/.test(words[verb.start]!.lower);
  return !isPassive && (words[subject]!.shape === "path" || BEFORE_SUBJECT_OF_VERB.has(lower));
}

/** The position of `Cart` in `total in Cart`, `Cart getTotal callers` and `Cart's total method`, or -1. */
function ownerOf({ words, placeWords }: Clause, subject: number, hasCue: boolean): number {
  const mayOwn = (word?: Word): boolean =>
    !!word?.isCode && word.shape === "name" && !isFiller(word) && !placeWords.has(word);
  const isMember = isKind(words[subject + 1]) ||
    (hasCue && words[subject]!.isCode && /^\p{Ll}/u.test(words[subject]!.text));
  if (isMember && mayOwn(words[subject - 1]) && /^\p{Lu}/u.test(words[subject - 1]!.text)) return subject - 1;
  return words.findIndex((word, i) => {
    const link = before(words, i);
    return mayOwn(word) && link > subject && /^(?:in|of|on|в)$/.test(words[link]!.lower) &&
      before(words, link) <= subject + Number(/^(?:defined|declared)$/.test(words[link - 1]!.lower));
  });
}

function fitsShape({ about }: cues.Cues, word: Word, lookup?: Lookup): boolean {
  if (about.includes(word.shape) || (word.shape === "name" && about.includes("module"))) return true;
  const isFolder = word.shape === "path" ? !/\.\w+$/.test(word.text) : lookup?.paths(word.text).length;
  return about.includes("folder") && !!isFolder;
}

/** The ways to choose a route's subject among the words: none, one, or for a trace two. */
function choicesFor(row: cues.Cues, { words, lookup }: Clause): number[][] {
  // A filler can be a name too, as in `who calls get` and `function go`.
  const mayBeName = (word: Word, i: number): boolean => {
    const previous = words[i - 1]?.lower ?? "";
    if (!isFiller(word)) return true;
    if (i === 0 || !/^\p{L}{2}/u.test(word.lower) || cues.PRONOUNS.has(word.lower)) return false;
    if (i === words.length - 1 && cues.CODE_KINDS.has(previous) && !/^(?:do|does|is|for)$/.test(word.lower)) {
      return true;
    }
    return cues.FILLERS.has(word.lower) && (word.isCode || /^(?:calls?|of|for|does|function|method)$/.test(previous));
  };
  const positions = words.flatMap((word, i) => mayBeName(word, i) ? [i] : []);
  if (row.about.includes("pair")) {
    const names = positions.filter((i) =>
      words[i]!.shape === "name" && !/^(?:which|what)$/.test(words[i - 1]?.lower ?? "")
    );
    return names.flatMap((from) => names.filter((to) => to > from).map((to) => [from, to]));
  }
  const subjects = positions.filter((i) => fitsShape(row, words[i]!, lookup)).map((i) => [i]);
  return row.about.includes("nothing") ? [[], ...subjects] : subjects;
}

interface Matches {
  row: cues.Cues;
  found: (Span & { weight: number })[];
  neutral: Span[];
}

/** A route, and the words that are chosen as its subject. */
interface Guess extends Matches {
  /** The position of the subject, or -1. */
  at: number;
  /** The position of the name at which a trace ends. */
  to?: number;
  /** The weightiest of `found`, which here holds only the cues that the subject leaves. */
  cue?: Matches["found"][number];
  weight: number;
  /** The positions of the subject's class and of a request's method, or -1. */
  owner: number;
  method: number;
  isCode: boolean;
}

function isKind(word: Word | undefined): boolean {
  return cues.CODE_KINDS.has(word?.lower ?? "");
}

function isAuditTopic({ text }: Word): boolean {
  return selectRules(text).unknown.length === 0;
}

/** Undefined if the chosen words leave the route no cue. */
function guessOf(clause: Clause, matches: Matches, [at = -1, to]: number[]): Guess | undefined {
  const { words } = clause;
  // The verb of a trace stands between its two names, and the second follows it or a word such as `from`.
  const joinsPair = (verb: Span, last: number): boolean =>
    at < verb.start && verb.start < last &&
    (covers([verb], before(words, last)) || BEFORE_ACTOR.has(words[before(words, last)]!.lower));
  const found = matches.found.filter((span) => !covers([span], at) && !covers([span], to ?? -1))
    .filter((span) => to === undefined || span.weight === WEIGHTS.strong || joinsPair(span, to));
  const [cue] = sortedBy(found, ({ weight, start, end }) => [-weight, start - end]);
  if (!cue && matches.found.length > 0) return undefined;
  const subject = words[at];
  const owner = subject?.shape === "name" && to === undefined ? ownerOf(clause, at, cue !== undefined) : -1;
  const method = subject?.shape === "url" && HTTP_METHODS.includes(words[at - 1]?.text.toUpperCase() ?? "")
    ? at - 1
    : -1;
  const isCode = !!subject && (subject.isCode || subject.shape !== "name" || isKind(words[at - 1]) || owner >= 0);
  return { ...matches, found, at, to, cue, weight: cue?.weight ?? WEIGHTS.weak, owner, method, isCode };
}

function isReversed({ words }: Clause, { row, at, cue, weight }: Guess): boolean {
  return row.reverse !== undefined && at >= 0 && weight === WEIGHTS.clear && isActor(words, at, cue!);
}

/** How much the word at `at` looks like a subject. */
function subjectGain({ words, placeWords, lookup }: Clause, guess: Guess, at: number, anyCue: Span[]): number {
  const word = words[at]!;
  const isDeclared = guess.row.about.includes("module") || word.shape !== "name"
    ? undefined
    : lookup?.declares(word.text);
  const isCode = at === guess.at ? guess.isCode : word.isCode;
  const byIndex = isDeclared === undefined ? 0 : isDeclared ? SUBJECT.declared : SUBJECT.undeclared;
  // For code, the index only breaks ties: between the uses of a name and the importers of a module.
  return (isCode ? SUBJECT.code + Math.max(0, byIndex) / 10 : byIndex) +
    (covers([...anyCue, ...guess.neutral], at) || isFiller(word) ? SUBJECT.isAlsoCue : 0) +
    (placeWords.has(word) ? SUBJECT.isAlsoPlace : 0);
}

/** What the words that the guess does not explain cost. */
function unexplainedCost(clause: Clause, guess: Guess, anyCue: Span[]): number {
  const { words, placeWords, asks, lookup } = clause;
  const { row, at, to, owner, method, weight, isCode } = guess;
  const others = [...words.entries()].filter(([i, word]) =>
    ![at, to, owner, method].includes(i) && !covers([...guess.found, ...guess.neutral], i) && !placeWords.has(word)
  );
  const describes = others.some(([, { lower }]) => cues.DESCRIBING.has(lower));
  if (others.some(([, { lower }]) => ASKS_WHY.has(lower)) || (describes && !asks)) return Infinity;
  // A capital alone is also how products and formats are written.
  const { text = "" } = words[at] ?? {};
  const isSurelyName = isCode && (!/^\p{L}\p{Ll}*$|^\p{Lu}+$/u.test(text) || lookup?.declares(text) !== false);
  const allowsAsides = asks && isSurelyName && !describes && !isReversed(clause, guess) && to === undefined;
  const allowsOtherCues = asks
    ? at >= 0 && (!describes || (isSurelyName && weight > WEIGHTS.weak))
    : weight === WEIGHTS.strong && isCode;
  let cost = 0;
  for (const [i, word] of others) {
    if (isFiller(word) || (row.route === "audit" && isAuditTopic(word))) continue;
    // In `Cart items` the name only qualifies the noun after it.
    const isQualified = i === at + 1 && !(isSurelyName && weight === WEIGHTS.strong);
    if (allowsOtherCues && covers(anyCue, i) && (isSurelyName || !isQualified)) cost += COSTS.otherCue;
    else cost += allowsAsides && !isQualified && !word.isCode ? COSTS.aside : COSTS.description;
  }
  return cost;
}

function scoreOf(clause: Clause, guess: Guess, anyCue: Span[]): number {
  const { at, to, weight, found, isCode } = guess;
  if (!clause.asks && !isCode && weight < WEIGHTS.strong) return -Infinity;
  const subjects = [at, to ?? -1].filter((i) => i >= 0);
  const gain = subjects.reduce((sum, i) => sum + subjectGain(clause, guess, i, anyCue) / subjects.length, 0);
  return weight + FURTHER_CUE * found.length + gain - unexplainedCost(clause, guess, anyCue);
}

function intentOf(clause: Clause, guess: Guess): Intent {
  const { words, placeWords } = clause;
  const { row, at, to, owner, method } = guess;
  const { text: subject = "", shape } = words[at] ?? {};
  const hasKind = at >= 0 && (isKind(words[at - 1]) || isKind(words[at + 1]));
  const isCode = guess.isCode || hasKind;
  if (shape === "text") return { route: "text", subject, isCode };
  if (row.route === "audit") {
    const topics = words.filter((word) => !placeWords.has(word) && isAuditTopic(word)).map(({ text }) => text);
    return { route: "audit", subject: topics.join(" ") || "audit", isCode };
  }
  if (to !== undefined) {
    // In `how is save reached from main` the chain starts at the second name.
    const ends = [subject, words[to]!.text];
    if (BEFORE_ACTOR.has(words[before(words, to)]!.lower)) ends.reverse();
    return { route: row.route, subject: ends[0]!, target: ends[1], isCode };
  }
  const isDefinition = row.route === "symbol" && hasKind && shape === "name";
  const route = isDefinition ? "definition" : isReversed(clause, guess) ? row.reverse! : row.route;
  const target = row.target ?? (route === "lines" ? words.find((word) => word.shape === "range") : words[method])?.text;
  return { route, subject, isCode, ...target && { target }, ...owner >= 0 && { owner: words[owner]!.text } };
}

/** Whether a cue is part of a place, as `test files` is in `ignoring test files`. The `in` of `imports in a.py` is not. */
function namesPlace({ placeWords }: Clause, cue: Word[]): boolean {
  return placeWords.has(cue.at(-1)!) && cue.some((word) => placeWords.has(word) && !isFiller(word));
}

/** The best reading of the clause. Undefined if none is good enough. */
export function readClause(clause: Clause): Reading | undefined {
  const { words } = clause;
  const find = phraseFinder(words);
  const matches: Matches[] = cues.CUES.flatMap((row) => {
    const found = (["strong", "clear", "weak"] as const)
      .flatMap((strength) => find(row[strength]).map((span) => ({ ...span, weight: WEIGHTS[strength] })))
      .filter(({ start, end }) => !namesPlace(clause, words.slice(start, end)));
    // `what does X do` has its cue on both sides of the subject.
    if (row.route === "understand" && /^(?:do|does)$/.test(words.at(-1)!.lower)) {
      found.push({ start: words.length - 1, end: words.length, weight: WEIGHTS.clear });
    }
    return found.length > 0 ? [{ row, found, neutral: find(row.neutral) }] : [];
  });
  const anyCue = matches.flatMap(({ found }) => found);
  const bare = Object.entries(cues.BARE_ROUTES)
    .map(([shape, route]): Matches => ({ row: { route, about: [shape as Word["shape"]] }, found: [], neutral: [] }));
  const [best] = [...matches, ...bare]
    .flatMap((match) => choicesFor(match.row, clause).flatMap((chosen) => guessOf(clause, match, chosen) ?? []))
    .map((guess) => ({ guess, score: scoreOf(clause, guess, anyCue) })).sort((a, b) => b.score - a.score);
  if (!best || best.score < LEAST_SCORE) return undefined;
  const { guess, score } = best;
  return { intent: intentOf(clause, guess), subject: words[guess.at], score, hasCue: guess.cue !== undefined };
}
