/** Stage 1: scores every file from the postings alone, to choose the few that are worth parsing. */
import type { Catalog } from "../../index/catalog.ts";
import { inFileName, inFolder } from "../../index/terms.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { type Role, ROLES } from "../../workspace/roles.ts";
import type { Clue, Clues } from "./clues.ts";
import { ln, saturated } from "./numbers.ts";

/** What is measured of each file, and what its share of the best file's value adds to its score. */
const WEIGHTS = {
  report: { all: 1, title: 0.6, prose: 0, code: 0, declares: 0.45, fileName: 0.4, folder: 0.12, focus: 0.3 },
  question: { all: 1.3, title: 0, prose: 0, code: 0, declares: 0.4, fileName: 0.6, folder: 0.25, focus: 0.3 },
};
export type Measure = keyof typeof WEIGHTS.report;
const MEASURES = Object.keys(WEIGHTS.report) as Measure[];

/** What a file's score is multiplied by when its kind was not asked for. */
const ROLE_FACTORS: Record<Role, number> = {
  source: 0.5,
  test: 0.4,
  example: 0.45,
  docs: 0.4,
  changelog: 0.25,
  translation: 0.2,
  config: 0.5,
  data: 0.35,
  vendored: 0.55,
  generated: 0.3,
};

const K = 1.4;
const B = 0.6;
/** Only this many of the weightiest clues are looked up among paths. */
const PATH_CLUES = 30;

export interface Listed {
  file: number;
  path: string;
  role: Role;
  /** Before the factor for its role. */
  match: number;
  score: number;
  /** Each as a share of the best value in the repository. */
  measures: Record<Measure, number>;
}

export class Shortlist {
  readonly #catalog: Catalog;
  readonly #columns: Record<Measure, Float32Array>;
  readonly #best: Record<Measure, number>;
  readonly #matches: Float32Array;
  readonly #factors: number[];
  /** The files that hold any clue. */
  readonly #touched: number[] = [];
  /** One clue's uses in each file, with 1 in `#declared` where it looks declared. Zeros between clues. */
  readonly #uses: Float32Array;
  readonly #declared: Uint8Array;

  constructor(catalog: Catalog, clues: Clues) {
    const { length } = catalog.paths;
    const { query } = clues;
    this.#catalog = catalog;
    this.#columns = Object.fromEntries(MEASURES.map((name) => [name, new Float32Array(length)])) as never;
    this.#matches = new Float32Array(length);
    this.#uses = new Float32Array(length);
    this.#declared = new Uint8Array(length);
    this.#factors = ROLES.map((role) => role === query.role ? 1 : ROLE_FACTORS[role]);
    catalog.together(() =>
      clues.all.forEach((clue, i) => {
        if (clue.rarity > 0) this.#addText(clue);
        if (i < PATH_CLUES) this.#addPaths(clue);
      })
    );

    this.#best = { ...WEIGHTS[query.kind] };
    for (const name of MEASURES) {
      const column = this.#columns[name];
      let best = 1e-9;
      for (const file of this.#touched) best = Math.max(best, column[file]! * this.#factors[catalog.roles[file]!]!);
      this.#best[name] = best;
      const scale = WEIGHTS[query.kind][name] / best;
      if (scale > 0) { for (const file of this.#touched) this.#matches[file]! += scale * column[file]!; }
    }
    const boost = (path: string, amount: number): void => this.#addToFile(this.#matches, catalog.find(path), amount);
    for (const [path, strength] of clues.namedFiles) boost(path, strength);
    for (const [path, strength] of clues.namedModules) boost(path, 0.5 * strength);
    for (const { path, depth } of clues.frames) boost(path, 0.8 / (1 + depth));
  }

  /** The best files, in order: of one role, or else of all. */
  top(count: number, role?: Role): Listed[] {
    const { roles, paths } = this.#catalog;
    const wanted = role && ROLES.indexOf(role);
    const scoreOf = (file: number): number => this.#matches[file]! * this.#factors[roles[file]!]!;
    const isBefore = (a: number, b: number): boolean =>
      (scoreOf(b) - scoreOf(a) || comparePaths(paths[a]!, paths[b]!)) < 0;
    const best: number[] = [];
    for (const file of this.#touched) {
      if (wanted !== undefined && roles[file] !== wanted) continue;
      let at = best.length;
      while (at > 0 && isBefore(file, best[at - 1]!)) at--;
      if (at < count && best.splice(at, 0, file) && best.length > count) best.pop();
    }
    return best.map((file) => this.describe(file));
  }

  describe(file: number): Listed {
    const catalog = this.#catalog;
    const match = this.#matches[file]!;
    const measures = { ...this.#best };
    for (const name of MEASURES) measures[name] = this.#columns[name][file]! / this.#best[name];
    const score = match * this.#factors[catalog.roles[file]!]!;
    return { file, path: catalog.paths[file]!, role: catalog.roleOf(file), match, score, measures };
  }

  #addToFile(column: Float32Array, file: number, amount: number): void {
    if (file < 0) return;
    const { all } = this.#columns;
    if (all[file] === 0) {
      this.#touched.push(file);
      all[file] = 1e-9;
    }
    column[file]! += amount;
  }

  #addText({ forms, rarity, weights, kind }: Clue): void {
    const { wordCounts, roles, totalWords, counts } = this.#catalog;
    const { all, title, prose, code, declares, focus } = this.#columns;
    const uses = this.#uses;
    const files: number[] = [];
    let sourceUses = 0;
    let declarers = 0;
    for (const { postings, weight } of forms) {
      for (let i = 0; i < postings.length; i++) {
        const file = postings.file(i);
        const isWanted = this.#factors[roles[file]!] === 1;
        if (uses[file] === 0) files.push(file);
        uses[file]! += weight * postings.count(i);
        if (isWanted && weight > 0.5) sourceUses += postings.count(i);
        if (weight > 0.5 && postings.looksDeclared(i) && this.#declared[file]!++ === 0 && isWanted) declarers++;
      }
    }
    const usualLength = totalWords / counts.text;
    const declaration = rarity * weights.all * (kind === "word" ? 0.5 : 1) / Math.sqrt(declarers + 1);
    for (const file of files) {
      const worth = rarity * saturated(uses[file]!, wordCounts[file]! / usualLength, K, B);
      this.#addToFile(all, file, worth * weights.all);
      title[file]! += worth * weights.title;
      prose[file]! += worth * weights.prose;
      code[file]! += worth * weights.code;
      if (this.#factors[roles[file]!] === 1) {
        focus[file]! += rarity * weights.all * Math.sqrt(uses[file]! / (sourceUses + 4));
      }
      if (this.#declared[file]) declares[file]! += declaration;
      uses[file] = this.#declared[file] = 0;
    }
  }

  #addPaths({ forms, weights }: Clue): void {
    const catalog = this.#catalog;
    for (const [column, space] of [[this.#columns.fileName, inFileName], [this.#columns.folder, inFolder]] as const) {
      for (const { terms, weight } of forms) {
        const postings = catalog.postings(terms.map(space));
        const worth = weight * weights.all * ln(1 + catalog.counts.text / (postings.length + 1));
        for (let i = 0; i < postings.length; i++) this.#addToFile(column, postings.file(i), worth);
      }
    }
  }
}
