/** Stage 2's evidence: where in one parsed file the clues of a query stand. */
import type { LineIndex, Lines } from "../../index/line_index.ts";
import type { Definition, Outline } from "../../syntax/facts.ts";
import type { Clue, Clues } from "./clues.ts";
import { saturated, sum } from "./numbers.ts";
import type { Phrase } from "./query.ts";
import type { Listed } from "./shortlist.ts";
import { matchName, type NameMatch, NO_MATCH } from "./spelled.ts";
import { type Unit, type Units, unitsOf } from "./units.ts";

const K = 1.2;
const B = 0.5;
const USUAL_UNIT_WORDS = 150;

/** A unit that holds at least one clue. */
export interface Hit {
  unit: Unit;
  /** BM25 for each field of the query. */
  all: number;
  title: number;
  prose: number;
  code: number;
  /** The rarity of the title's clues that it holds at all. */
  titleCover: number;
  /** The same for the clues in its doc comment or signature. */
  described: number;
  name: NameMatch;
  /** The worth of the phrases that it holds, by their kind. */
  phrases: Record<Phrase["kind"], number>;
  /** 1 for the innermost frame of a traceback, and less further out. */
  frame: number;
}

/** A phrase on one of a file's lines. `share` is how much of its rarity stands there. */
export interface PhraseMatch {
  phrase: Phrase;
  lines: number[];
  share: number;
  /** Set once it is known how many other files hold the phrase. */
  worth: number;
}

export class Candidate {
  readonly listed: Listed;
  readonly path: string;
  readonly outline: Outline;
  readonly units: Units;
  readonly lineIndex: LineIndex;
  /** In file order. */
  readonly hits: Hit[];
  /** The lines of each clue that the file holds, by form. */
  readonly found = new Map<Clue, { lines: Lines; weight: number }[]>();
  readonly phrases: PhraseMatch[] = [];
  readonly #hitAt: (Hit | undefined)[];

  constructor(listed: Listed, outline: Outline, lineIndex: LineIndex, clues: Clues) {
    this.listed = listed;
    this.path = listed.path;
    this.outline = outline;
    this.lineIndex = lineIndex;
    this.units = unitsOf(outline, lineIndex);
    this.#hitAt = new Array(this.units.list.length);
    const uses = new Float32Array(this.units.list.length);
    for (const clue of clues.all) if (clue.rarity > 0) this.#addClue(clue, clues, uses);
    for (const phrase of clues.query.phrases) this.#findPhrase(phrase, clues);
    for (const { path, line, name, depth } of clues.frames) {
      const hit = path === this.path ? this.hitOfFrame(line, name) : undefined;
      if (hit) hit.frame = Math.max(hit.frame, 1 / (1 + depth));
    }
    // A file that matches only by its path is cited from its start.
    if (this.units.list.length > 0 && !this.#hitAt.some(Boolean)) this.#hitOf(0);
    this.hits = this.#hitAt.filter((hit) => hit !== undefined);
  }

  hitOnLine(line: number): Hit | undefined {
    const owner = this.units.ownerOf[line] ?? -1;
    return owner < 0 ? undefined : this.#hitOf(owner);
  }

  /** A trace may come from another version, so a name counts for more than a line number. */
  hitOfFrame(line: number, name: string | undefined): Hit | undefined {
    const distance = ({ startLine, endLine }: Definition): number => Math.max(0, startLine - line, line - endLine);
    const named = this.outline.definitions.filter((definition) => definition.name === name);
    return this.hitOnLine(named.sort((a, b) => distance(a) - distance(b))[0]?.nameLine ?? line);
  }

  #hitOf(position: number): Hit {
    return this.#hitAt[position] ??= {
      unit: this.units.list[position]!,
      all: 0,
      title: 0,
      prose: 0,
      code: 0,
      titleCover: 0,
      described: 0,
      name: NO_MATCH,
      phrases: { titlePair: 0, prosePair: 0, message: 0, codeLine: 0 },
      frame: 0,
    };
  }

  #addClue(clue: Clue, clues: Clues, uses: Float32Array): void {
    const { ownerOf, list } = this.units;
    const forms: { lines: Lines; weight: number }[] = [];
    for (const { terms, weight } of clue.forms) {
      for (const term of terms) {
        const lines = this.lineIndex.linesOf(term);
        if (lines) forms.push({ lines, weight });
      }
    }
    if (forms.length === 0) return;
    this.found.set(clue, forms);

    const touched: number[] = [];
    const described = new Set<number>();
    for (const { lines, weight } of forms) {
      for (let i = 0; i < lines.length; i++) {
        const line = lines[i]!;
        const owner = ownerOf[line]!;
        if (owner < 0) continue;
        if (uses[owner] === 0) touched.push(owner);
        uses[owner]! += weight;
        const definition = list[owner]!.definition;
        if (!definition || weight < 0.5) continue;
        if (line === definition.nameLine) {
          const hit = this.#hitOf(owner);
          if (hit.name === NO_MATCH) hit.name = matchName(clues, definition.name);
        }
        if (isInSummary(definition, line)) described.add(owner);
      }
    }
    const { rarity, weights } = clue;
    for (const owner of touched) {
      const hit = this.#hitOf(owner);
      const worth = rarity * saturated(uses[owner]!, hit.unit.words / USUAL_UNIT_WORDS, K, B);
      hit.all += worth * weights.all;
      hit.title += worth * weights.title;
      hit.prose += worth * weights.prose;
      hit.code += worth * weights.code;
      hit.titleCover += rarity * weights.title * Math.min(1, uses[owner]!);
      if (described.has(owner)) hit.described += rarity * weights.title;
      uses[owner] = 0;
    }
  }

  /** Pairs and lines of code must stand whole on one line. A message may lack its values, and wrap once. */
  #findPhrase(phrase: Phrase, clues: Clues): void {
    const isMessage = phrase.kind === "message";
    const wanted = phrase.concepts.map((concept) => clues.of.get(concept)!);
    const present = wanted.filter((clue) => this.found.has(clue));
    if (present.length < (isMessage ? Math.max(3, wanted.length / 2) : wanted.length)) return;

    const rarities = new Map<number, number>();
    for (const clue of present) {
      const lines = new Set<number>();
      for (const form of this.found.get(clue)!) {
        if (form.weight < 0.5) continue;
        for (const line of form.lines) {
          if (isMessage || clue === present[0] || rarities.has(line)) lines.add(line);
          if (isMessage) lines.add(line - 1);
        }
      }
      for (const line of lines) rarities.set(line, (rarities.get(line) ?? 0) + 1);
    }
    const least = isMessage ? Math.max(3, 0.6 * wanted.length) : wanted.length;
    const best = rarities.values().reduce((a, b) => Math.max(a, b), least);
    const lines = [...rarities.keys()].filter((line) => rarities.get(line) === best).sort((a, b) => a - b);
    if (lines.length > 0) this.phrases.push({ phrase, lines, share: best / wanted.length, worth: 0 });
  }
}

/** How many lines at the start of a doc comment say what a definition is for. */
const SUMMARY_LINES = 4;

function isInSummary({ nameLine, signatureEnd, doc }: Definition, line: number): boolean {
  return (line >= nameLine && line <= signatureEnd) ||
    (doc !== undefined && line >= doc[0] && line <= Math.min(doc[1], doc[0] + SUMMARY_LINES));
}

/** The rarity of all the clues of a phrase. */
export function rarityOfPhrase({ concepts }: Phrase, clues: Clues): number {
  return sum(concepts, (concept) => clues.of.get(concept)!.rarity);
}
