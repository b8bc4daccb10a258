/** Reads a short question as its parts, each with an intent, and the places that it keeps to. */
import { lastOfEach } from "../../workspace/lists.ts";
import { CUES, OPENINGS, PRONOUNS, QUESTION_WORDS } from "./cues.ts";
import { type Clause, type Intent, isFiller, readClause, type Reading } from "./intent.ts";
import { clausesOfList } from "./name_lists.ts";
import { findPlaces, type Place } from "./places.ts";
import { type Lookup, phraseFinder, setOf, splitWords, type Word } from "./words.ts";

export interface Parts {
  /** What has an exact answer. */
  intents: Intent[];
  /** A further part that only the ranked search can answer. */
  rest?: string;
  places: Place[];
  /** The question without its places. */
  topic: string;
  /** It asks for something, and does not describe a bug or a change. */
  asks: boolean;
}

/** Syntax that is pasted from code, or that the docs spell out. */
const LITERAL_FORMS: [Intent["route"], RegExp][] = [
  ["importers", /^from (?<owner>[\w.]+) import (?<subject>\w+)$/],
  ["importers", /^import .+ from ["'](?<subject>[^ ]+)["'];?$/],
  ["importers", /^(?:import|require|#include):? ["'<]?(?<subject>[^ "'>;?]+)["'>]?(?: as \w+)?;?$/i],
  ["importers", /^require\(["'](?<subject>[^ ]+)["']\);?$/],
  ["audit", /^(?<subject>(?:security )?audit(?: security)?:.*)$/i],
];
const CONJUNCTIONS = setOf("and or plus then so also и или");
/** A clause that starts with one of these gives the reason for the question, or says how to answer it. */
const BACKGROUND = setOf("i we because since before with including include report return give я мне чтобы");
/** Longer texts are descriptions. The bound also limits the work of trying every word as the subject. */
const MAX_WORDS = 32;

function asksForSomething(text: string, words: Word[]): boolean {
  const startsWithCue = () =>
    phraseFinder(words)(CUES.map(({ strong = "" }) => strong).join(" ")).some(({ start }) => start === 0);
  const startsClause = (at: number): boolean => at === 0 || words[at - 1]!.endsClause;
  return text.endsWith("?") || OPENINGS.has(words[0]!.lower) ||
    words.some(({ lower }, i) => QUESTION_WORDS.has(lower) && (startsClause(i) || (i === 1 && isFiller(words[0]!)))) ||
    (words.slice(1, 3).some(({ lower }) => /^(?:of|for|to|and|that)$/.test(lower)) && startsWithCue());
}

function splitClauses(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  for (const word of words) {
    const isInPair = clauses.at(-1)!.some(({ lower }) => lower === "between" || lower === "между");
    if (CONJUNCTIONS.has(word.lower) && !isInPair) clauses.push([]);
    else if (clauses.at(-1)!.push(word) && word.endsClause) clauses.push([]);
  }
  return clauses.filter(({ length }) => length > 0);
}

/** The clause with the subject of another in place of its pronoun, or at its end: `callers` in `callers and tests of X`. */
function withSubject(words: Word[], subject: Word): Word[] {
  const at = words.findLastIndex(({ lower }) => PRONOUNS.has(lower));
  return at < 0 ? [...words, subject] : words.with(at, subject);
}

/** Reads each clause apart. Undefined if one of them makes no sense that way. */
function readClauses(whole: Clause): { readings: Reading[]; rest: Word[] } | undefined {
  const clauses = splitClauses(whole.words).filter((words) => !words.every((word) => whole.placeWords.has(word)));
  if (clauses.length < 2) return undefined;
  const listed = new Set<Word[]>();
  for (let i = 0; i < clauses.length; i++) {
    const list = listed.has(clauses[i]!) ? [] : clausesOfList(clauses.slice(i), whole) ?? [];
    clauses.splice(i, list.length, ...list);
    for (const words of list) listed.add(words);
  }
  const own = clauses.map((words) => readClause({ ...whole, words }));
  const names = whole.words.filter((word) => word.isCode && !isFiller(word) && !whole.placeWords.has(word));
  const readings: Reading[] = [];
  const rest: Word[] = [];
  for (const [i, words] of clauses.entries()) {
    const neighbours = [...own.slice(0, i).reverse(), ...own.slice(i + 1)];
    const subject = neighbours.find((reading) => reading?.subject)?.subject ??
      (names.length === 1 ? names[0] : undefined);
    const hasPronoun = words.some(({ lower }) => PRONOUNS.has(lower));
    const hasOwn = own[i]?.subject &&
      (own[i].subject.isCode || listed.has(words) ||
        (!hasPronoun && own[i].score > 2 && whole.lookup?.declares(own[i].subject.text) !== false));
    const needsSubject = subject && !words.includes(subject) && !hasOwn;
    const borrowed = needsSubject
      ? readClause({ ...whole, words: withSubject(words, { ...subject, isCode: true }) })
      : undefined;
    const reading = borrowed?.hasCue && borrowed.intent.subject === subject!.text ? { ...borrowed, subject } : own[i];
    const isBackground = BACKGROUND.has(words[0]!.lower) || words.every(isFiller);
    // In `how X parses a file and calls Y`, the second clause goes on with the description.
    if (rest.length > 0 && !QUESTION_WORDS.has(words[0]!.lower) && !OPENINGS.has(words[0]!.lower)) return undefined;
    if (reading && !(isBackground && i > 0 && reading !== own[i])) readings.push(reading);
    else if (QUESTION_WORDS.has(words[0]!.lower) && !words.every(isFiller)) {
      rest.push(...subject && hasPronoun ? withSubject(words, subject) : words);
    } else if (!isBackground) return undefined;
  }
  const cued = readings.find(({ hasCue }) => hasCue);
  if (!cued) return readings.length > 1 && rest.length === 0 ? { readings, rest } : undefined;
  // In `who calls A and B`, the second name shares the route of the first. `where is A and who calls it` has two routes.
  const startsAsQuestion = QUESTION_WORDS.has(whole.words[0]!.lower);
  const shared = (reading: Reading): Reading => {
    const { hasCue, intent } = reading;
    const keepsRoute = hasCue || intent.route === "definition" ||
      (startsAsQuestion && intent.subject === cued.intent.subject);
    return keepsRoute ? reading : { ...reading, intent: { ...intent, route: cued.intent.route } };
  };
  return { readings: readings.map(shared), rest };
}

function without(text: string, words: Word[]): string {
  const sorted = words.toSorted((a, b) => b.start - a.start);
  return sorted.reduce((left, { start, end }) => left.slice(0, start) + left.slice(end), text).replace(/ +/g, " ")
    .trim();
}

/** `in server` names a place if that is a top folder or a package of a monorepo. `in the database` does not. */
function namesMainFolder({ name, words }: Place, lookup?: Lookup): boolean {
  return words.length === 2 && /^(?:in|inside|в)$/.test(words[0]!.lower) &&
    !!lookup?.paths(name).some((path) => /^(?:(?:apps|packages|crates|services|libs)\/)?[^/]+$/.test(path));
}

/** The whole answer about a setting lists where it is read and set, so a part that asks only for that adds nothing. */
function isAnsweredBySetting({ route, subject, target }: Intent, all: Intent[]): boolean {
  return route === "setting" && target !== undefined &&
    all.some((other) => other.route === route && other.subject === subject && other.target === undefined);
}

export function readParts(text: string, lookup?: Lookup): Parts {
  const words = splitWords(text, lookup);
  const asks = asksForSomething(text, words);
  const found = findPlaces(words, asks, lookup);

  const placeWords = new Set(found.flatMap((place) => place.words));
  const unplaced = without(text, [...placeWords]);
  for (const [route, pattern] of LITERAL_FORMS) {
    const isWhole = pattern.test(text) && route !== "audit";
    const groups = pattern.exec(isWhole ? text : unplaced)?.groups;
    if (groups) {
      return {
        intents: [{ route, subject: "", ...groups, isCode: true }],
        places: isWhole ? [] : found,
        topic: unplaced,
        asks,
      };
    }
  }

  const whole: Clause = { words, placeWords, asks, lookup };
  const split = words.length <= MAX_WORDS ? readClauses(whole) : undefined;
  const readings = split?.readings ?? (words.length <= MAX_WORDS ? [readClause(whole) ?? []].flat() : []);
  const intents = lastOfEach(
    readings.map(({ intent }) => intent).filter((intent, _, all) => !isAnsweredBySetting(intent, all)),
    ({ route, subject, target }) => `${route} ${subject} ${target}`,
  );
  // One word alone is looked up as a name, however plain it is.
  const [only, second] = words.filter((word) => !placeWords.has(word));
  if (intents.length === 0 && only && !second && (found.length === 0 || !isFiller(only))) {
    intents.push({ route: "symbol", subject: only.text, isCode: only.isCode });
  }

  const places = found.filter((place) =>
    !readings.some(({ subject }) => subject === place.head) &&
    (!place.isDoubtful || readings.length > 0 || (asks && namesMainFolder(place, lookup)))
  );
  const topic = without(text, places.flatMap((place) => place.words));
  const rest = split?.rest.filter((word) => !placeWords.has(word)).map(({ text }) => text).join(" ");
  return topic === ""
    ? { intents, places: [], topic: text, asks }
    : { intents, places, topic, asks, ...rest && { rest } };
}
