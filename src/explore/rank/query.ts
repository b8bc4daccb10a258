/** Reads a question or a bug report into what can be looked for: concepts, names and phrases. */
import { classOf, IDEOGRAPH } from "../../index/characters.ts";
import { identifiersOf, type SplitIdentifier } from "../../index/identifier.ts";
import { stemOfWord } from "../../index/terms.ts";
import type { Role } from "../../workspace/roles.ts";
import { ln } from "./numbers.ts";
import { type Field, type Section, sectionsOf } from "./sections.ts";
import { INTENT_WORDS, REPORT_WORDS, STOP_WORDS, VAGUE_WORDS } from "./words.ts";

/** How much something counts in each field of the query, and in all of it. A question is all title. */
export type Weights = Record<Field | "all", number>;

/** A word with all its inflections, or several words that code may write as one. */
export interface Concept {
  /** Folded, as first written. */
  word: string;
  /** A word's stem; else `word`. */
  key: string;
  /** A `pair` is two words that stood side by side, such as `web socket`. */
  kind: "word" | "identifier" | "pair";
  weights: Weights;
}

/** An identifier that the query writes as code. */
export interface Name {
  written: string;
  /** What stood before its dot. */
  owners: Set<string>;
  concept?: Concept;
  weights: Weights;
}

/** Concepts that should be found on one line. */
export interface Phrase {
  kind: "titlePair" | "prosePair" | "message" | "codeLine";
  concepts: Concept[];
}

export interface Query {
  text: string;
  kind: "question" | "report";
  /** The weightiest first. */
  concepts: Concept[];
  names: Map<string, Name>;
  phrases: Phrase[];
  /** The kind of file that it asks for. */
  role: Role;
}

/** These bound the work for a report of any length. */
const MAX_CONCEPTS = 160;
const MAX_PHRASES = { titlePair: 30, prosePair: 60, message: 12, codeLine: 40 };
const MAX_QUESTION_WORDS = 40;

const MESSAGE =
  /(?:Error|Exception|Warning|error|warning|panic(?:ked)?|fatal)\b[^:\n]{0,20}: (.{10,300})|"([^"]{12,200})"/g;
const ASKED_ROLES: [RegExp, Role][] = [
  [/^(?:docs?|documentation|readme|guide|manual)$/, "docs"],
  [/^examples?$/, "example"],
  [/^changelog$/, "changelog"],
];

function noWeights(): Weights {
  return { title: 0, prose: 0, code: 0, all: 0 };
}

/** Turns counts into weights. A second mention adds less than the first. */
function settle(weights: Weights): void {
  const damped = (count: number): number => count <= 1 ? count : 1 + ln(count);
  weights.title = Math.min(weights.title, 1);
  weights.prose = damped(weights.prose);
  weights.code = damped(weights.code);
  weights.all = 2 * weights.title + weights.prose + 0.5 * weights.code;
}

/** The words of an identifier. Ideographs are searched for in overlapping pairs. */
function searchWordsOf({ words }: SplitIdentifier): string[] {
  const isIdeograph = (word?: string): boolean => word !== undefined && classOf(word.charCodeAt(0)) === IDEOGRAPH;
  return words.flatMap((word, i) => {
    if (!isIdeograph(word)) return word;
    if (isIdeograph(words[i + 1])) return word + words[i + 1];
    return isIdeograph(words[i - 1]) ? [] : word;
  }).filter((word) => /\p{L}|^\d{3,}$/u.test(word) && (word.length > 1 || isIdeograph(word)));
}

class Reader {
  readonly concepts = new Map<string, Concept>();
  readonly names = new Map<string, Name>();
  readonly phrases = new Map<string, Phrase>();
  readonly #isSkipped: (word: string) => boolean;

  constructor(isSkipped: (word: string) => boolean) {
    this.#isSkipped = isSkipped;
  }

  read({ field, text }: Section): void {
    const inLine: { concept: Concept; start: number }[] = [];
    let previous: { identifier: SplitIdentifier; concept?: Concept } | undefined;
    let backticks = 0;
    for (const identifier of identifiersOf(text)) {
      const { start, end, written } = identifier;
      const gap = text.slice(previous?.identifier.end ?? 0, start);
      backticks += gap.split("`").length - 1;
      const owner = /^(?:\(\))?(?:\.|::|#|->)$/.test(gap) ? previous?.identifier.written : undefined;
      const isCode = owner !== undefined || backticks % 2 === 1 || identifier.words.length > 1 ||
        /^(?:\(|\.\p{L}|::)/u.test(text.slice(end, end + 2));

      const words = searchWordsOf(identifier);
      const kept = words.filter((word) =>
        (isCode && words.length === 1 && field !== "code" && !STOP_WORDS.has(word)) || !this.#isSkipped(word)
      );
      const parts = kept.map((word) =>
        this.#add(word, "word", field, (VAGUE_WORDS.has(word) && !isCode ? 0.3 : 1) / Math.sqrt(kept.length))
      );
      const isCompound = identifier.words.length > 1 && words.join("") !== "" &&
        classOf(written.charCodeAt(0)) !== IDEOGRAPH;
      const concept = isCompound ? this.#add(identifier.pieces.join(""), "identifier", field, 1) : parts[0];
      if (
        (isCode || /^\p{Lu}/u.test(written)) && /^[\p{L}_]/u.test(written) && written.length > 1 && (isCode || concept)
      ) {
        this.#addName(written, owner, concept, field, isCode ? 1 : start === 0 ? 0.3 : 0.7);
      }
      if (concept && previous?.concept && concept !== previous.concept && field !== "code") {
        this.#addPhrase(field === "title" ? "titlePair" : "prosePair", [previous.concept, concept]);
        if (field === "title" && gap.length === 1) {
          this.#add(previous.identifier.pieces.join("") + identifier.pieces.join(""), "pair", field, 0.7);
        }
      }
      if (concept) inLine.push({ concept, start });
      previous = { identifier, concept };
    }

    for (const { 0: whole, 1: told, index } of text.matchAll(MESSAGE)) {
      const from = told === undefined ? index : index + whole.length - told.length;
      const within = inLine.filter(({ start }) => start >= from && start < index + whole.length);
      if (within.length >= 3 && whole.includes(" ")) this.#addPhrase("message", within.map(({ concept }) => concept));
    }
    if (field === "code" && inLine.length >= 3) this.#addPhrase("codeLine", inLine.map(({ concept }) => concept));
  }

  #add(word: string, kind: Concept["kind"], field: Field, count: number): Concept {
    const key = kind === "word" ? stemOfWord(word) : word;
    let concept = this.concepts.get(key);
    if (!concept) this.concepts.set(key, concept = { word, key, kind, weights: noWeights() });
    if (concept.kind === "pair") concept.kind = kind;
    concept.weights[field] += count;
    return concept;
  }

  #addName(
    written: string,
    owner: string | undefined,
    concept: Concept | undefined,
    field: Field,
    count: number,
  ): void {
    let name = this.names.get(written);
    if (!name) this.names.set(written, name = { written, owners: new Set(), concept, weights: noWeights() });
    if (owner !== undefined) name.owners.add(owner);
    name.weights[field] += count;
  }

  #addPhrase(kind: Phrase["kind"], concepts: Concept[]): void {
    const distinct = [...new Set(concepts)].slice(0, 16);
    const key = `${kind} ${distinct.map((concept) => concept.key).join(" ")}`;
    if (distinct.length > 1) this.phrases.set(key, { kind, concepts: distinct });
  }
}

/** A question without the words at its ends that only say what kind of answer it wants. */
function subjectOf(question: string): { subject: string; role: Role } {
  const identifiers = identifiersOf(question);
  const roleOf = ({ written }: SplitIdentifier): Role | undefined =>
    ASKED_ROLES.find(([pattern]) => pattern.test(written.toLowerCase()))?.[1];
  const isSubject = (identifier: SplitIdentifier): boolean => {
    const word = identifier.written.toLowerCase();
    const isCode = /[`.(]/.test(question[identifier.start - 1] ?? "") || question[identifier.end] === "(";
    return isCode || !(STOP_WORDS.has(word) || INTENT_WORDS.has(word) || roleOf(identifier));
  };
  const [first, last] = [identifiers.findIndex(isSubject), identifiers.findLastIndex(isSubject)];
  const role = identifiers.filter((_, i) => i < first || i > last).map(roleOf).find(Boolean) ?? "source";
  if (first < 0) return { subject: question, role };
  return { subject: question.slice(identifiers[first - 1]?.end, identifiers[last + 1]?.start), role };
}

export function readQuery(text: string): Query {
  const isQuestion = text.split(/\s+/, MAX_QUESTION_WORDS + 1).length <= MAX_QUESTION_WORDS &&
    text.split("\n", 4).length < 4;
  const { subject, role } = isQuestion ? subjectOf(text) : { subject: text, role: "source" as const };
  const sections: Section[] = isQuestion ? [{ field: "title", text: subject.replaceAll("\n", " ") }] : sectionsOf(text);
  const read = (isSkipped: (word: string) => boolean): Reader => {
    const reader = new Reader(isSkipped);
    for (const section of sections) reader.read(section);
    return reader;
  };
  let reader = read((word) => STOP_WORDS.has(word) || (!isQuestion && REPORT_WORDS.has(word)));
  if (reader.concepts.size === 0) reader = read(() => false);

  for (const { weights } of [...reader.concepts.values(), ...reader.names.values()]) settle(weights);
  const priority = ({ weights, kind }: Concept): number => weights.all + (kind === "identifier" ? 0.6 : 0);
  const concepts = [...reader.concepts.values()].sort((a, b) => priority(b) - priority(a)).slice(0, MAX_CONCEPTS);
  const kept = new Set(concepts);
  const room = { ...MAX_PHRASES };
  const phrases = [...reader.phrases.values()]
    .map(({ kind, concepts }) => ({ kind, concepts: concepts.filter((concept) => kept.has(concept)) }))
    .filter(({ kind, concepts }) => concepts.length >= (kind.endsWith("Pair") ? 2 : 3) && room[kind]-- > 0);
  return { text, kind: isQuestion ? "question" : "report", concepts, names: reader.names, phrases, role };
}
