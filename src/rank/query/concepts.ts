/** Finds the concepts, names and phrases in the lines of a query, and tells how much the query stresses each. */
import { classOf, IDEOGRAPH } from "../../index/tokens/characters.ts";
import { asWritten, identifiersOf, type SplitIdentifier } from "../../index/tokens/identifier.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import { ln, power } from "../model/numbers.ts";
import type { Field, Section } from "./sections.ts";
import { STOP_WORDS, VAGUE_WORDS } from "./words.ts";

/** How much something counts in each field of the query, and in all of it. A question is all title. */
export type Weights = Record<Field | "all", number>;

/** Where and how the query mentions something. */
interface Mentions {
  weights: Weights;
  inOutput: number;
  isQuoted: boolean;
  /** The report's own example defines it, so the repository most likely does not. */
  isOwn: boolean;
  /** How many words of prose come before its first mention. */
  position: number;
}

/** A word with all its inflections, or several words that code may write as one. */
export interface Concept extends Mentions {
  /** Folded, as first written. */
  word: string;
  /** As first written, in lower case, for showing to the reader. */
  written: string;
  /** A word's stem; else `word`. */
  key: string;
  /** A `pair` is two words that stood side by side, such as `web socket`. */
  kind: "word" | "identifier" | "pair";
}

/** An identifier that the query writes as code. */
export interface Name extends Mentions {
  concept?: Concept;
}

/** Concepts that should be found on one line. */
export interface Phrase {
  kind: "titlePair" | "message" | "codeLine";
  concepts: Concept[];
}

const MESSAGE =
  /(?:Error|Exception|Warning|error|warning|panic(?:ked)?|fatal)\b[^:\n]{0,20}: (.{10,300})|"([^"]{12,200})"/g;
const OWN_NAME = /^(?:>>> |In ?\[\d+\]: )?(?:(?:class|let|const|var) \w+|\w+(?= = ))/;
const MAX_PHRASE_CONCEPTS = 16;

/**
 * Turns counts into weights. What the title says counts most, then prose, then what only code and logs hold; a second
 * mention adds less than the first; and reporters say first what matters most.
 */
function settle({ weights, inOutput, isQuoted, isOwn, position }: Mentions): void {
  const { title, prose, code } = weights;
  const damped = (count: number): number => count <= 1 ? count : 1 + ln(count);
  const presence = Math.sqrt(Math.min(1, title + prose + code));
  const place = title > 0 ? 2.8 : prose > 0 ? 1 : 0.45;
  const repeats = power(1 + prose, 0.35) * power(1 + inOutput, 0.4) * power(1 + code, 0.05);
  weights.all = presence * place * repeats * (isQuoted ? 1.5 : 1) * (isOwn && title === 0 ? 0.5 : 1) /
    Math.sqrt(1 + position / 20);
  weights.title = Math.min(title, 1);
  weights.prose = damped(prose) / Math.sqrt(1 + position / 40);
  weights.code = damped(code);
}

function isIdeograph(word: string | undefined): boolean {
  return word !== undefined && classOf(word.charCodeAt(0)) === IDEOGRAPH;
}

/** The words of an identifier. Ideographs are searched for in overlapping pairs. */
function searchWordsOf({ words }: SplitIdentifier): string[] {
  return words.flatMap((word, i) => {
    if (!isIdeograph(word)) return word;
    if (isIdeograph(words[i + 1])) return word + words[i + 1];
    return isIdeograph(words[i - 1]) ? [] : word;
  }).filter((word) => /\p{L}|^\d{3,}$/u.test(word) && (word.length > 1 || isIdeograph(word)));
}

/** One identifier of a line, and what its surroundings say of it. */
interface Occurrence extends SplitIdentifier {
  section: Section;
  isQuoted: boolean;
  isCode: boolean;
  concept?: Concept;
}

function occurrencesIn(section: Section): Occurrence[] {
  const { text } = section;
  let isQuoted = false;
  return identifiersOf(text).map((identifier, i, all) => {
    const gap = text.slice(all[i - 1]?.end ?? 0, identifier.start);
    if (/`/.test(gap) && gap.split(/`+/).length % 2 === 0) isQuoted = !isQuoted;
    const isMember = i > 0 && /^(?:\(\))?(?:\.|::|#|->)$/.test(gap);
    const isCode = isMember || isQuoted ||
      (identifier.words.length > 1 && !isIdeograph(identifier.written)) ||
      /^(?:\(|\.\p{L}|::)/u.test(text.slice(identifier.end, identifier.end + 2));
    return { ...identifier, section, isQuoted, isCode };
  });
}

export class ConceptReader {
  readonly concepts = new Map<string, Concept>();
  readonly names = new Map<string, Name>();
  readonly phrases = new Map<string, Phrase>();
  readonly #isSkipped: (word: string) => boolean;
  #position = 0;

  constructor(sections: Section[], isSkipped: (word: string) => boolean) {
    this.#isSkipped = isSkipped;
    for (const section of sections) {
      const occurrences = occurrencesIn(section);
      for (const occurrence of occurrences) {
        occurrence.concept = this.#readConcepts(occurrence);
        this.#readName(occurrence);
        if (section.field === "prose") this.#position++;
      }
      if (section.field === "code") this.#addPhrase("codeLine", occurrences);
      if (section.field === "title") this.#readPairs(occurrences);
      this.#readMessages(section.text, occurrences);
    }
    for (const mentions of [...this.concepts.values(), ...this.names.values()]) settle(mentions);
  }

  /** Returns the concept that stands for the whole identifier. */
  #readConcepts(occurrence: Occurrence): Concept | undefined {
    const { isCode, section, pieces, written } = occurrence;
    const words = searchWordsOf(occurrence);
    const isMeant = isCode && words.length === 1 && section.field !== "code";
    const kept = words.filter((word) => isMeant ? !STOP_WORDS.has(word) : !this.#isSkipped(word));
    const parts = kept.map((word) => {
      const count = VAGUE_WORDS.has(word) && !isCode ? 0.15 : 1 / Math.sqrt(kept.length);
      return this.#addConcept(
        word,
        "word",
        { ...occurrence, isQuoted: occurrence.isQuoted && kept.length === 1 },
        count,
      );
    });
    const isCompound = occurrence.words.length > 1 && !isIdeograph(written) && /\p{L}/u.test(written);
    return isCompound ? this.#addConcept(pieces.join(""), "identifier", occurrence, 1) : parts[0];
  }

  #readName(occurrence: Occurrence): void {
    const { written, isCode, concept, start } = occurrence;
    if (written.length < 2 || !(isCode ? /^[\p{L}_]/u.test(written) : concept && /^\p{Lu}/u.test(written))) return;
    let name = this.names.get(written);
    if (!name) this.names.set(written, name = { ...this.#noMentions(), concept });
    // A capital at the start of a line may be only that.
    this.#mention(name, occurrence, isCode ? 1 : start === 0 ? 0.3 : 0.7);
  }

  #readPairs(occurrences: Occurrence[]): void {
    occurrences.forEach((second, i) => {
      const first = occurrences[i - 1];
      if (!first) return;
      const joined = [...first.pieces, ...second.pieces].join("");
      if (!first.concept || !second.concept) {
        // A part of `sign-up`, `3-D` or `H.264` is no concept by itself, but the whole is one.
        const isOneWord = /^(?:-\w|\.\d)$/.test(second.section.text.slice(first.end, second.start + 1));
        if (isOneWord && /\p{L}/u.test(joined)) this.#addConcept(joined, "pair", second, 1);
        return;
      }
      this.#addPhrase("titlePair", [first, second]);
      if (second.start === first.end + 1) this.#addConcept(joined, "pair", second, 0.4);
    });
  }

  #readMessages(text: string, occurrences: Occurrence[]): void {
    for (const { 0: whole, 1: told, index } of text.matchAll(MESSAGE)) {
      const end = index + whole.length;
      const from = told === undefined ? index : end - told.length;
      if (whole.includes(" ")) {
        this.#addPhrase(
          "message",
          occurrences.filter(({ start }) => start >= from && start < end),
        );
      }
    }
  }

  #addConcept(word: string, kind: Concept["kind"], occurrence: Occurrence, count: number): Concept {
    const key = kind === "word" ? stemOfWord(word) : word;
    let concept = this.concepts.get(key);
    if (!concept) {
      this.concepts.set(
        key,
        concept = { ...this.#noMentions(), word, written: asWritten(word, occurrence), key, kind },
      );
    }
    if (concept.kind === "pair") concept.kind = kind;
    this.#mention(concept, occurrence, count);
    return concept;
  }

  #addPhrase(kind: Phrase["kind"], occurrences: Occurrence[]): void {
    const concepts = [...new Set(occurrences.flatMap(({ concept }) => concept ?? []))].slice(0, MAX_PHRASE_CONCEPTS);
    if (concepts.length > 1) {
      this.phrases.set(`${kind} ${concepts.map(({ key }) => key).join(" ")}`, { kind, concepts });
    }
  }

  #noMentions(): Mentions {
    return {
      weights: { title: 0, prose: 0, code: 0, all: 0 },
      inOutput: 0,
      isQuoted: false,
      isOwn: false,
      position: this.#position,
    };
  }

  #mention(mentions: Mentions, { section, isQuoted, end }: Occurrence, count: number): void {
    mentions.weights[section.field] += count;
    mentions.isQuoted ||= isQuoted;
    if (section.isOutput) mentions.inOutput++;
    else if (section.field === "code") mentions.isOwn ||= OWN_NAME.exec(section.text)?.[0].length === end;
  }
}
