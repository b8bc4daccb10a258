/** Where in one shortlisted file the clues of a query stand. */
import type { Definition } from "../../syntax/facts.ts";
import { ln, saturated } from "../model/numbers.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";
import type { Phrase } from "../query/concepts.ts";
import { type CitedLines, nearnessTo } from "../query/cited_lines.ts";
import { cluesIn, matchName, type NameMatch, NO_MATCH } from "../query/name_match.ts";
import type { FileShape } from "./file_shape.ts";
import { moduleNameOf } from "./module_name.ts";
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
  /** BM25 for all of the query, in which a clue counts by how few of the file's units hold it. */
  distinctive: number;
  /** BM25 for the clues that are in the file's path, and for those that any file is named after. */
  ofPath: number;
  ofFileNames: number;
  /** The worth of the clues in its conditions, and of its share of each clue's uses in the file. */
  conditions: number;
  focus: number;
  /** The rarity of the title's clues in its signature or at the start of its doc comment. */
  summary: number;
  /** The share of the query that it holds. */
  cover: number;
  name: NameMatch;
  phrases: PhraseWorth;
  /** 1 for the innermost frame of a traceback, and less further out. */
  frame: number;
  /** 1 if the query points to one of its lines, and less further away. */
  cited: number;
}

/** On how many lines of each kind a file holds a clue, in any close spelling. */
export interface LineCounts {
  all: number;
  conditions: number;
  comments: number;
  docs: number;
}

/** The lines that hold one spelling of a clue. */
export interface Match {
  lines: number[];
  weight: number;
}

/** About the log odds of a unit among those of its file. It chooses the units to look at closely. */
export function roughScore({ all, distinctive, ofPath, name, frame, cited, unit }: Hit): number {
  const words = 1.2 * all + 2 * distinctive - 2 * ofPath;
  return words + name.inQuery * (1 + name.all) + 3 * (frame + cited) + ln(1 + unit.words) / 2;
}

/** The columns of the table in which one clue's uses are counted for each unit. */
const Column = { ALL: 0, DOC: 1, SUMMARY: 2, CONDITION: 3 } as const;
const COLUMNS = 4;

function noPhrases(): PhraseWorth {
  return { titlePair: 0, message: 0, codeLine: 0 };
}

export class Candidate {
  readonly listed: Listed;
  readonly path: string;
  readonly moduleName: string;
  readonly shape: FileShape;
  readonly hits: Hit[] = [];
  readonly matches = new Map<Clue, Match[]>();
  readonly lineCounts = new Map<Clue, LineCounts>();
  readonly inPath: Set<Clue>;
  readonly cited: CitedLines[];
  readonly phrases: PhraseWorth = noPhrases();
  readonly #hitAt: (Hit | undefined)[];
  /** A row of `COLUMNS` for each unit. Zeros between clues. */
  readonly #uses: Float32Array;

  constructor(listed: Listed, shape: FileShape, clues: Clues) {
    this.listed = listed;
    this.path = listed.path;
    this.moduleName = moduleNameOf(listed.path);
    this.shape = shape;
    this.#hitAt = new Array(this.shape.units.list.length);
    this.#uses = new Float32Array(COLUMNS * this.shape.units.list.length);
    this.inPath = cluesIn(clues, this.path);
    this.cited = clues.cited.filter(({ path }) => path === this.path);
    for (const clue of clues.all) if (clue.rarity > 0) this.#addClue(clue, clues);
    for (const { path, line, name, depth } of clues.frames) {
      const hit = path === this.path ? this.#hitOfFrame(line, name) : undefined;
      if (hit) hit.frame = Math.max(hit.frame, 1 / (1 + depth));
    }
    for (const { first, last } of this.cited) for (const line of [first, last]) this.hitOnLine(line);
    for (const hit of this.hits) hit.cited = nearnessTo(this.cited, hit.unit.startLine, hit.unit.endLine);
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
        distinctive: 0,
        ofPath: 0,
        ofFileNames: 0,
        conditions: 0,
        focus: 0,
        summary: 0,
        cover: 0,
        name: NO_MATCH,
        phrases: noPhrases(),
        frame: 0,
        cited: 0,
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
    const counts: LineCounts = { all: 0, conditions: 0, comments: 0, docs: 0 };
    for (const match of matches) this.#countUses(match, clues, touched, counts);
    this.lineCounts.set(clue, counts);

    const { rarity, weights, usage } = clue;
    const { scale } = clues;
    const uses = this.#uses;
    const worth = rarity * weights.all / scale.all;
    const rarityInFile = ln((this.shape.units.list.length + 1) / (touched.length + 0.5)) / 3;
    const isInPath = this.inPath.has(clue);
    for (const owner of touched) {
      const hit = this.#hitOf(owner);
      const row = COLUMNS * owner;
      const count = uses[row + Column.ALL]!;
      const length = hit.unit.words / USUAL_UNIT_WORDS;
      const presence = saturated(count, length, K, B);
      hit.all += worth * presence;
      hit.title += rarity * presence * weights.title / scale.title;
      hit.prose += rarity * presence * weights.prose / scale.prose;
      hit.body += worth * saturated(count - uses[row + Column.DOC]!, length, K, B);
      hit.distinctive += worth * presence * rarityInFile;
      if (isInPath) hit.ofPath += worth * presence;
      if (usage.namesakes > 0) hit.ofFileNames += worth * presence;
      hit.conditions += worth * saturated(uses[row + Column.CONDITION]!, 1, K, B);
      hit.focus += worth * Math.sqrt(count / (Math.max(count, counts.all) + 1));
      hit.cover += Math.min(1, count) * rarity * weights.all / clues.totalWorth;
      hit.summary += rarity * uses[row + Column.SUMMARY]! * weights.title / scale.title;
      uses.fill(0, row, row + COLUMNS);
    }
  }

  #countUses({ lines, weight }: Match, clues: Clues, touched: number[], counts: LineCounts): void {
    const { ownerOf, kindOf } = this.shape.units;
    const uses = this.#uses;
    for (let i = 0; i < lines.length; i++) {
      const owner = ownerOf[lines[i]!]!;
      const kind = kindOf[lines[i]!]!;
      if (owner < 0) continue;
      const row = COLUMNS * owner;
      if (uses[row + Column.ALL] === 0) touched.push(owner);
      uses[row + Column.ALL]! += weight;
      if (kind & LineKind.DOC) uses[row + Column.DOC]! += weight;
      if (weight < CLOSE_SPELLING) continue;
      counts.all++;
      if (kind & LineKind.DOC) counts.docs++;
      if (kind & LineKind.COMMENT) counts.comments++;
      if (kind & LineKind.CONDITION) {
        counts.conditions++;
        uses[row + Column.CONDITION]!++;
      }
      if (kind & LineKind.SUMMARY) uses[row + Column.SUMMARY] = 1;
      if (kind & LineKind.NAME) {
        const hit = this.#hitOf(owner);
        if (hit.name === NO_MATCH && hit.unit.definition) {
          hit.name = matchName(clues, hit.unit.definition.name, this.shape.units.affixes);
        }
      }
    }
  }
}
