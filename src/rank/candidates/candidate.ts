/** Where in one shortlisted file the clues of a query stand. */
import type { Definition } from "../../syntax/facts.ts";
import { saturated } from "../model/numbers.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";
import type { Phrase } from "../query/concepts.ts";
import { matchName, type NameMatch, NO_MATCH } from "../query/name_match.ts";
import type { FileShape } from "./file_shape.ts";
import type { Listed } from "./shortlist.ts";
import { LineKind, type Unit } from "./units.ts";

const K = 1.2;
const B = 0.5;
const USUAL_UNIT_WORDS = 150;

/** The worth of the phrases that a file or unit holds, by their kind. */
export type PhraseWorth = Record<Phrase["kind"], number>;

/** A unit that holds at least one clue. Its BM25 values are divided by the query's scale. */
export interface Hit {
  unit: Unit;
  /** BM25 for all of the query, its title and its prose. */
  all: number;
  title: number;
  prose: number;
  /** BM25 for all of the query, without the unit's doc comment. */
  body: number;
  /** The rarity of the title's clues in its signature or at the start of its doc comment. */
  summary: number;
  /** The share of the query that it holds. */
  cover: number;
  name: NameMatch;
  phrases: PhraseWorth;
  /** 1 for the innermost frame of a traceback, and less further out. */
  frame: number;
}

/** The lines that hold one spelling of a clue. */
export interface Match {
  lines: number[];
  weight: number;
}

/** A rough score, for choosing which units to look at closely. */
export function roughScore({ all, name, frame }: Hit): number {
  return all + 2 * name.all + 5 * frame;
}

function noPhrases(): PhraseWorth {
  return { titlePair: 0, message: 0, codeLine: 0 };
}

export class Candidate {
  readonly listed: Listed;
  readonly path: string;
  readonly shape: FileShape;
  readonly hits: Hit[] = [];
  readonly matches = new Map<Clue, Match[]>();
  readonly phrases: PhraseWorth = noPhrases();
  readonly #hitAt: (Hit | undefined)[];
  /** For one clue at a time and each unit: its uses, those in the doc comment, and those in the summary. */
  readonly #uses: Float32Array;

  constructor(listed: Listed, shape: FileShape, clues: Clues) {
    this.listed = listed;
    this.path = listed.path;
    this.shape = shape;
    this.#hitAt = new Array(this.shape.units.list.length);
    this.#uses = new Float32Array(3 * this.shape.units.list.length);
    for (const clue of clues.all) if (clue.rarity > 0) this.#addClue(clue, clues);
    for (const { path, line, name, depth } of clues.frames) {
      const hit = path === this.path ? this.#hitOfFrame(line, name) : undefined;
      if (hit) hit.frame = Math.max(hit.frame, 1 / (1 + depth));
    }
    // A file that matches only by its path is cited from its start.
    if (this.hits.length === 0 && this.shape.units.list.length > 0) this.#hitOf(0);
  }

  hitOnLine(line: number): Hit | undefined {
    const owner = this.shape.units.ownerOf[line] ?? -1;
    return owner < 0 ? undefined : this.#hitOf(owner);
  }

  /** A trace may come from another version, so a name counts for more than a line number. */
  #hitOfFrame(line: number, name: string | undefined): Hit | undefined {
    const distance = ({ startLine, endLine }: Definition): number => Math.max(0, startLine - line, line - endLine);
    const named = this.shape.definitions.filter((definition) => definition.name === name);
    return this.hitOnLine(named.sort((a, b) => distance(a) - distance(b))[0]?.nameLine ?? line);
  }

  #hitOf(position: number): Hit {
    let hit = this.#hitAt[position];
    if (!hit) {
      const unit = this.shape.units.list[position]!;
      hit = {
        unit,
        all: 0,
        title: 0,
        prose: 0,
        body: 0,
        summary: 0,
        cover: 0,
        name: NO_MATCH,
        phrases: noPhrases(),
        frame: 0,
      };
      this.hits.push(this.#hitAt[position] = hit);
    }
    return hit;
  }

  #addClue(clue: Clue, clues: Clues): void {
    const matches = clue.spellings.filter(({ postings }) => postings.has(this.listed.file))
      .map(({ word, weight }) => ({ lines: this.shape.wordLines.linesOf(word), weight }))
      .filter(({ lines }) => lines.length > 0);
    if (matches.length === 0) return;
    this.matches.set(clue, matches);
    const touched: number[] = [];
    for (const match of matches) this.#countUses(match, clues, touched);

    const { rarity, weights } = clue;
    const { scale } = clues;
    const uses = this.#uses;
    for (const owner of touched) {
      const hit = this.#hitOf(owner);
      const length = hit.unit.words / USUAL_UNIT_WORDS;
      const worth = rarity * saturated(uses[3 * owner]!, length, K, B);
      hit.all += worth * weights.all / scale.all;
      hit.title += worth * weights.title / scale.title;
      hit.prose += worth * weights.prose / scale.prose;
      hit.body += rarity * saturated(uses[3 * owner]! - uses[3 * owner + 1]!, length, K, B) * weights.all / scale.all;
      hit.cover += Math.min(1, uses[3 * owner]!) * rarity * weights.all / clues.totalWorth;
      hit.summary += rarity * uses[3 * owner + 2]! * weights.title / scale.title;
      uses[3 * owner] = uses[3 * owner + 1] = uses[3 * owner + 2] = 0;
    }
  }

  #countUses({ lines, weight }: Match, clues: Clues, touched: number[]): void {
    const { ownerOf, kindOf } = this.shape.units;
    const uses = this.#uses;
    for (let i = 0; i < lines.length; i++) {
      const owner = ownerOf[lines[i]!]!;
      const kind = kindOf[lines[i]!]!;
      if (owner < 0) continue;
      if (uses[3 * owner] === 0) touched.push(owner);
      uses[3 * owner]! += weight;
      if (kind & LineKind.DOC) uses[3 * owner + 1]! += weight;
      if (weight < CLOSE_SPELLING) continue;
      if (kind & LineKind.SUMMARY) uses[3 * owner + 2] = 1;
      if (kind & LineKind.NAME) {
        const hit = this.#hitOf(owner);
        if (hit.name === NO_MATCH && hit.unit.definition) {
          hit.name = matchName(clues, hit.unit.definition.name, this.shape.units.affixes);
        }
      }
    }
  }
}
