/** Scores every file from the postings alone, to choose the few dozen that are worth reading. */
import type { Catalog } from "../../index/catalog.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { type Role, ROLES } from "../../workspace/roles.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";
import { ln, saturated } from "../model/numbers.ts";

/** What is measured of each file, and what each measure adds to its score. */
const WEIGHTS = {
  /** BM25, for all of the query and for its title. */
  words: 0.8,
  title: 0.2,
  /** How much more often the file uses the words than the repository does. */
  density: 0.45,
  /** The file's share of all their uses. */
  focus: 0.3,
  /** How many of the title's words it holds at all. */
  titleWords: 1.5,
  declares: 1.3,
  fileName: 2.4,
  folder: 0.4,
};

/** What a file's score is multiplied by when its kind was not asked for. */
const ROLE_FACTORS: Record<Role, number> = {
  source: 0.5,
  test: 0.35,
  example: 0.4,
  docs: 0.4,
  changelog: 0.25,
  translation: 0.2,
  config: 0.5,
  data: 0.35,
  vendored: 0.4,
  generated: 0.2,
};

const K = 2;
const B = 0.6;
/** A file counts as this many words longer than it is, so that a short one is not dense by chance. */
const LENGTH_PRIOR = 1000;
const NAMED_FILE = 4;
const NAMED_MODULE = 1.5;
const INNERMOST_FRAME = 3.5;

export interface Listed {
  file: number;
  path: string;
  role: Role;
  score: number;
}

export class Shortlist {
  readonly #catalog: Catalog;
  readonly #clues: Clues;
  /** Above 0 for the files in `#touched`, which hold some clue. */
  readonly #matches: Float32Array;
  readonly #touched: number[] = [];
  readonly #factors: number[];
  /** One clue's uses in each file, and whether it looks declared there. Zeros between clues. */
  readonly #uses: Float32Array;
  readonly #declared: Uint8Array;

  constructor(catalog: Catalog, clues: Clues) {
    const { length } = catalog.paths;
    this.#catalog = catalog;
    this.#clues = clues;
    this.#matches = new Float32Array(length);
    this.#uses = new Float32Array(length);
    this.#declared = new Uint8Array(length);
    this.#factors = ROLES.map((role) => role === clues.query.role ? 1 : ROLE_FACTORS[role]);
    for (const clue of clues.all) {
      this.#addText(clue);
      this.#addPaths(clue);
    }
    for (const [path, strength] of clues.namedFiles) this.#add(catalog.find(path), NAMED_FILE * strength);
    for (const [path, strength] of clues.namedModules) this.#add(catalog.find(path), NAMED_MODULE * strength);
    for (const { path, depth } of new Map(clues.frames.toReversed().map((frame) => [frame.path, frame])).values()) {
      this.#add(catalog.find(path), 1 + INNERMOST_FRAME / (1 + depth));
    }
  }

  /** The best files of some roles, in order. */
  top(count: number, isWanted: (role: Role) => boolean): Listed[] {
    const { roles, paths } = this.#catalog;
    const wanted = ROLES.map(isWanted);
    const isBefore = (a: number, b: number): boolean =>
      (this.#scoreOf(b) - this.#scoreOf(a) || comparePaths(paths[a]!, paths[b]!)) < 0;
    const best: number[] = [];
    for (const file of this.#touched) {
      if (!wanted[roles[file]!]) continue;
      let at = best.length;
      while (at > 0 && isBefore(file, best[at - 1]!)) at--;
      if (at < count && (this.#clues.allows?.(paths[file]!) ?? true)) best.splice(at, 0, file);
      if (best.length > count) best.pop();
    }
    return best.map((file) => this.describe(file));
  }

  describe(file: number): Listed {
    const catalog = this.#catalog;
    return { file, path: catalog.paths[file]!, role: catalog.roleOf(file), score: this.#scoreOf(file) };
  }

  #scoreOf(file: number): number {
    return this.#matches[file]! * this.#factors[this.#catalog.roles[file]!]!;
  }

  #add(file: number, amount: number): void {
    if (this.#matches[file] === 0) this.#touched.push(file);
    this.#matches[file]! += amount + 1e-9;
  }

  #addText({ spellings, rarity, weights, usage }: Clue): void {
    const { wordCounts, totalWords, counts } = this.#catalog;
    const { scale } = this.#clues;
    const uses = this.#uses;
    const declared = this.#declared;
    const files: number[] = [];
    let allUses = 0;
    for (const { postings, weight } of spellings) {
      for (let i = 0; i < postings.length; i++) {
        const file = postings.file(i);
        if (uses[file] === 0) files.push(file);
        uses[file]! += weight * postings.count(i);
        if (weight < CLOSE_SPELLING) continue;
        allUses += postings.count(i);
        if (postings.looksDeclared(i)) declared[file] = 1;
      }
    }
    const usualLength = totalWords / counts.text;
    const usualRate = (allUses + 2) / totalWords;
    const worth = rarity * weights.all / scale.all;
    const presenceWorth = WEIGHTS.words * worth + WEIGHTS.title * rarity * weights.title / scale.title;
    const titleWord = WEIGHTS.titleWords * weights.title / Math.sqrt(this.#clues.all.length);
    const declaration = WEIGHTS.declares * (0.35 + 0.65 / Math.sqrt(usage.declarers + 1));
    for (const file of files) {
      const count = uses[file]!;
      const presence = saturated(count, wordCounts[file]! / usualLength, K, B);
      const density = WEIGHTS.density * ln(1 + count / (wordCounts[file]! + LENGTH_PRIOR) / usualRate);
      const focus = WEIGHTS.focus * Math.sqrt(count / (Math.max(usage.uses, count) + 4));
      this.#add(
        file,
        presenceWorth * presence + titleWord * Math.min(1, count) +
          worth * (density + focus + declared[file]! * declaration),
      );
      uses[file] = declared[file] = 0;
    }
  }

  #addPaths({ spellings, weights, rarity, usage }: Clue): void {
    for (const { inFileNames, inFolders, weight } of spellings) {
      const worth = weight * rarity * weights.all / this.#clues.scale.all;
      const inName = WEIGHTS.fileName * (0.25 + 0.8 / Math.sqrt(usage.namesakes + 1));
      const inFolder = WEIGHTS.folder * ln(1 + this.#catalog.counts.text / (inFolders.length + 1)) / 2;
      for (let i = 0; i < inFileNames.length; i++) this.#add(inFileNames.file(i), worth * inName);
      for (let i = 0; i < inFolders.length; i++) this.#add(inFolders.file(i), worth * inFolder);
    }
  }
}
