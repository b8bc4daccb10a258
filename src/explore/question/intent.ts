/**
 * Reads one clause of a question. Each word is tried as the subject, and each route is scored by the cues among the
 * other words. Words that are left unexplained count against a reading, so a description goes to the ranked search even
 * if it holds a name and a cue.
 */
import { selectRules } from "../../operations/audit/topics.ts";
import { STOP_WORDS } from "../../rank/query/words.ts";
import * as cues from "./cues.ts";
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
const LEAST_SCORE = 1.5;
/** What a reading gains by its subject. */
const SUBJECT = { code: 1, declared: 0.25, undeclared: -0.4, isAlsoCue: -0.45, isAlsoPlace: -0.3 };
/** What it loses for each word that it does not explain. */
const COSTS = { otherCue: 0.2, aside: 0.6, description: 4 };

const ARTICLES = setOf("the a an this our my");
const BEFORE_ACTOR = setOf("by from in inside within из внутри");
const BEFORE_SUBJECT_OF_VERB = setOf("does do did can that what which everything что");
const HTTP_METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i;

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

/** The position of `Cart` in `total in Cart`, `Cart's total` and `the Cart total method`, or -1. */
function ownerOf({ words, placeWords }: Clause, subject: number): number {
  const mayOwn = (word?: Word): boolean =>
    !!word?.isCode && word.shape === "name" && !isFiller(word) && !placeWords.has(word);
  if (mayOwn(words[subject - 1]) && cues.CODE_KINDS.has(words[subject + 1]?.lower ?? "")) return subject - 1;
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

function subjectGain(word: Word, isCode: boolean, { about }: cues.Cues, lookup?: Lookup): number {
  const isDeclared = about.includes("name") && word.shape === "name" ? lookup?.declares(word.text) : undefined;
  if (isCode) return SUBJECT.code + (isDeclared ? SUBJECT.declared / 10 : 0);
  return isDeclared === undefined ? 0 : isDeclared ? SUBJECT.declared : SUBJECT.undeclared;
}

function readingOf(
  clause: Clause,
  { row, found, neutral }: Matches,
  chosen: number[],
  anyCue: Span[],
): Reading | undefined {
  const { words, placeWords, asks, lookup } = clause;
  const [at = -1, to] = chosen;
  const subject = words[at];
  const usable = found.filter((span) => !chosen.some((i) => covers([span], i)))
    .filter(({ start, weight }) => to === undefined || weight === WEIGHTS.strong || (at < start && start < to));
  const cue = usable.toSorted((a, b) => b.weight - a.weight || b.end - b.start - (a.end - a.start))[0];
  if (!cue && found.length > 0) return undefined;
  const weight = cue?.weight ?? WEIGHTS.weak;

  const owner = subject?.shape === "name" && to === undefined ? ownerOf(clause, at) : -1;
  const [isKindBefore, isKindAfter] = [at - 1, at + 1].map((i) =>
    !!subject && cues.CODE_KINDS.has(words[i]?.lower ?? "")
  );
  const isCode = !!subject && (subject.isCode || subject.shape !== "name" || isKindBefore! || owner >= 0);
  if (!asks && !isCode && weight < WEIGHTS.strong) return undefined;
  const gains = chosen.map((i) =>
    subjectGain(words[i]!, i === at ? isCode : words[i]!.isCode, row, lookup) +
    (covers([...anyCue, ...neutral], i) || isFiller(words[i]!) ? SUBJECT.isAlsoCue : 0) +
    (placeWords.has(words[i]!) ? SUBJECT.isAlsoPlace : 0)
  );
  let score = weight + usable.length / 100 + gains.reduce((sum, gain) => sum + gain / gains.length, 0);

  const method = subject?.shape === "url" && HTTP_METHOD.test(words[at - 1]?.text ?? "") ? at - 1 : -1;
  const isTopic = (word: Word): boolean => row.route === "audit" && selectRules(word.text).unknown.length === 0;
  const others = words.flatMap((word, i) =>
    [...chosen, owner, method].includes(i) || covers(usable, i) || covers(neutral, i) || placeWords.has(word)
      ? []
      : [{ word, i }]
  );
  const describes = others.some(({ word }) => cues.DESCRIBING.has(word.lower));
  if (others.some(({ word }) => /^(?:why|почему)$/.test(word.lower)) || (describes && !asks)) return undefined;
  const isReversed = row.reverse && subject && weight === WEIGHTS.clear && isActor(words, at, cue!);
  // A capital alone is also how products and formats are written.
  const isSurelyName = isCode &&
    (!/^\p{L}\p{Ll}*$|^\p{Lu}+$/u.test(subject!.text) || lookup?.declares(subject!.text) !== false);
  const allowsAsides = asks && isSurelyName && !describes && !isReversed && to === undefined;
  for (const { word, i } of others) {
    if (isFiller(word) || isTopic(word)) continue;
    if (covers(anyCue, i) && (asks ? subject : weight === WEIGHTS.strong && isCode)) score -= COSTS.otherCue;
    // In `Cart items` the name only qualifies the noun after it, and a second name is no aside either.
    else score -= allowsAsides && i !== at + 1 && !word.isCode ? COSTS.aside : COSTS.description;
  }

  const isDefinition = row.route === "symbol" && (isKindBefore || isKindAfter) && subject!.shape === "name";
  const route = subject?.shape === "text"
    ? "text"
    : isDefinition
    ? "definition"
    : isReversed
    ? row.reverse!
    : row.route;
  const range = words.find(({ shape }) => shape === "range");
  const target = row.target ?? words[to ?? method]?.text ?? (route === "lines" ? range!.text : undefined);
  const topics = () => words.filter((word) => !placeWords.has(word) && isTopic(word)).map(({ text }) => text).join(" ");
  const intent: Intent = {
    route,
    subject: route === "audit" ? topics() || "audit" : subject?.text ?? "",
    ...target && { target },
    ...owner >= 0 && { owner: words[owner]!.text },
    isCode: isCode || isKindAfter!,
  };
  // In `how is save reached from main` the chain starts at the second name.
  if (to !== undefined && BEFORE_ACTOR.has(words[before(words, to)]!.lower)) {
    [intent.subject, intent.target] = [target!, intent.subject];
  }
  return { intent, subject, score, hasCue: cue !== undefined };
}

/** The best reading of the clause. Undefined if none is good enough. */
export function readClause(clause: Clause): Reading | undefined {
  const { words } = clause;
  const find = phraseFinder(words);
  const matches: Matches[] = cues.CUES.flatMap((row) => {
    const found = (["strong", "clear", "weak"] as const)
      .flatMap((strength) => find(row[strength]).map((span) => ({ ...span, weight: WEIGHTS[strength] })))
      .filter(({ end }) => !clause.placeWords.has(words[end - 1]!) || isFiller(words[end - 1]!));
    // `what does X do` has its cue on both sides of the subject.
    if (row.route === "understand" && /^(?:do|does)$/.test(words.at(-1)!.lower)) {
      found.push({ start: words.length - 1, end: words.length, weight: WEIGHTS.clear });
    }
    return found.length > 0 ? [{ row, found, neutral: find(row.neutral) }] : [];
  });
  const anyCue = matches.flatMap(({ found }) => found);
  const bare = Object.entries(cues.BARE_ROUTES)
    .map(([shape, route]): Matches => ({ row: { route, about: [shape as Word["shape"]] }, found: [], neutral: [] }));
  return [...matches, ...bare]
    .flatMap((match) =>
      choicesFor(match.row, clause).flatMap((chosen) => readingOf(clause, match, chosen, anyCue) ?? [])
    )
    .filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score)[0];
}
