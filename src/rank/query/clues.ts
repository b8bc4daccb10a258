/** What the index knows of a query: where each concept occurs, how rare it is, and which files the query names. */
import type { Catalog } from "../../index/catalog.ts";
import type { Postings } from "../../index/store/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { inFileName, inFolder, stemOfWord, type Term, termsOfSpelling } from "../../index/tokens/terms.ts";
import { type Role, ROLES } from "../../workspace/roles.ts";
import { type CitedLines, parseCitedLines } from "./cited_lines.ts";
import { locatePath } from "./locate.ts";
import { type Frame, parseFrames } from "./traceback.ts";
import type { Concept, Weights } from "./concepts.ts";
import { ln, most, power, sum } from "../model/numbers.ts";
import type { Query } from "./query.ts";
import { SoughtWord } from "../candidates/word_lines.ts";
import { learnedOf } from "./learned_words.ts";
import { synonymsOf } from "./synonyms.ts";

/** One way to write a concept. */
export interface Spelling {
  word: SoughtWord;
  weight: number;
  postings: Postings;
  inFileNames: Postings;
  inFolders: Postings;
}

/** A form of at least this weight is another spelling of the concept, and not only a related word. */
export const CLOSE_SPELLING = 0.5;

/** Counted among the files of the role that the query asks for. */
export interface Usage {
  files: number;
  uses: number;
  declarers: number;
  /** The files that have it in their name. */
  namesakes: number;
}

export interface Clue extends Concept {
  /** The concept itself, then its synonyms, then the words that go with it. */
  spellings: Spelling[];
  /** Its inverse document frequency. 0 if no file holds it. */
  rarity: number;
  /** Many projects use the word, so it is not part of this one's own vocabulary. */
  isCommon: boolean;
  usage: Usage;
}

/** A clue, and the weight of the form in which it was found. */
export interface ClueForm {
  clue: Clue;
  weight: number;
}

export interface LocatedFrame extends Frame {
  /** 0 for the innermost frame that lies in this repository. */
  depth: number;
}

export interface Clues {
  query: Query;
  /** Whether a file may be in the answer. Without it, all may. */
  allows?: (path: string) => boolean;
  /** In the order of `query.concepts`. */
  all: Clue[];
  of: Map<Concept, Clue>;
  /** The length of each field as a vector of rarities. Dividing by it puts long and short queries on one scale. */
  scale: Weights;
  /** The sum of each clue's rarity times its weight. */
  totalWorth: number;
  /** The clue that a word's stem stands for. */
  byStem: Map<string, ClueForm>;
  /** How surely the query names a path, as a file or as a module. */
  namedFiles: Map<string, number>;
  namedModules: Map<string, number>;
  /** The frames of its tracebacks, with their paths in this repository. */
  frames: LocatedFrame[];
  /** The other lines that it points to, likewise. */
  cited: CitedLines[];
}

/** Only this many of the most stressed concepts are looked up among paths. */
const PATH_CONCEPTS = 50;
const MAX_PATHS = 30;
/** A word's learned weight is softened by this exponent, and bounded, since it comes from other repositories. */
const LEARNED_WEIGHT = { exponent: 0.7, least: 0.1, most: 2 };
/** An associated word is never taken for a spelling of the word itself. */
const MAX_ASSOCIATE_WEIGHT = 0.45;
const MAX_FRAMES = 40;
/** A name that fits more files than this names none. */
const MAX_NAMESAKES = 6;
const FILE_NAME = /(?<![\w./\\-])[\w./\\-]{0,200}\w\.[a-z]{1,6}(?![\w(]|\.\w)/g;
const MODULE_NAME = /(?<![\w./:])[a-z_]\w{0,60}(?:(?:\.|::|\/)\w{1,60}){1,10}/gi;

/** How the files of the wanted role use a concept, not counting its looser synonyms. */
function usageOf(catalog: Catalog, spellings: Spelling[], role: Role): Usage {
  const wanted = ROLES.indexOf(role);
  const usage = { files: 0, uses: 0, declarers: 0, namesakes: 0 };
  for (const { postings, inFileNames } of spellings.filter(({ weight }) => weight >= CLOSE_SPELLING)) {
    for (let i = 0; i < postings.length; i++) {
      if (catalog.roles[postings.file(i)] !== wanted) continue;
      usage.files++;
      usage.uses += postings.count(i);
      if (postings.looksDeclared(i)) usage.declarers++;
    }
    for (let i = 0; i < inFileNames.length; i++) if (catalog.roles[inFileNames.file(i)] === wanted) usage.namesakes++;
  }
  return usage;
}

/** Words that code is about come in bursts, are declared somewhere, and name files. Words of mere prose do none of it. */
function topicalityOf({ files, uses, declarers, namesakes }: Usage): number {
  const declared = declarers > 0 ? 1.35 - 0.4 * declarers / files : 1;
  return power((uses + 1) / (files + 1), 0.15) * declared * (namesakes > 0 ? 1.7 : 1);
}

function softened(weight: number): number {
  const { exponent, least, most } = LEARNED_WEIGHT;
  return power(Math.min(most, least + (1 - least) * weight), exponent);
}

function clueOf(catalog: Catalog, concept: Concept, role: Role, isSoughtInPaths: boolean): Clue {
  const spellingOf = (word: string, weight: number): Spelling => {
    const terms = termsOfSpelling(word);
    const inPaths = (space: (term: Term) => Term): Postings =>
      catalog.postings(isSoughtInPaths ? terms.map(space) : []);
    return {
      word: new SoughtWord(word),
      weight,
      postings: catalog.postings(terms),
      inFileNames: inPaths(inFileName),
      inFolders: inPaths(inFolder),
    };
  };
  const learned = learnedOf(concept.kind === "word" ? concept.key : "");
  const synonyms = concept.weights.title > 0 ? synonymsOf(concept.key) : [];
  const spellings = [spellingOf(concept.word, 1), ...synonyms.map(({ word, weight }) => spellingOf(word, weight))];
  const files = most(
    spellings,
    ({ postings, inFileNames, inFolders, weight }) =>
      (postings.length || Math.sign(inFileNames.length + inFolders.length)) * weight * weight,
  );
  if (concept.weights.title > 0) {
    const known = new Set(synonyms.map(({ word }) => stemOfWord(word)));
    const associates = learned.associates.filter(({ stem }) => !known.has(stem));
    spellings.push(
      ...associates.map(({ stem, strength }) => spellingOf(stem, Math.min(MAX_ASSOCIATE_WEIGHT, strength))),
    );
  }
  const rarity = files === 0 ? 0 : ln(1 + (catalog.counts.text - files + 0.5) / (Math.max(files, 1) + 0.5));
  const usage = usageOf(catalog, spellings, role);
  const factor = concept.isQuoted ? 1 : softened(learned.weight);
  const { all, title, prose, code } = concept.weights;
  const weights = { all: all * topicalityOf(usage) * factor, title: title * factor, prose: prose * factor, code };
  return { ...concept, weights, spellings, rarity, isCommon: learned.isCommon, usage };
}

function addNamed(named: Map<string, number>, paths: string[], strength: number): void {
  if (paths.length > MAX_NAMESAKES) return;
  for (const path of paths) named.set(path, Math.max(named.get(path) ?? 0, strength / paths.length));
}

/** The files that a dotted or slashed name leads to, such as `shop.tax.due` to `shop/tax.py`. */
function filesOfModule(snapshot: Snapshot, written: string): string[] {
  const parts = written.split(/\.|::|\//);
  for (let length = parts.length; length >= 2 && length >= parts.length - 2; length--) {
    const ending = `/${parts.slice(length - 2, length).join("/")}.`;
    const files = snapshot.filesWithStem(parts[length - 1]!).filter((path) => `/${path}`.includes(ending));
    const source = files.filter((path) => snapshot.roleOf(path) === "source");
    if (source.length > 0) return source;
  }
  return [];
}

/** The items whose path means exactly one source file, with that file's path. */
function located<Item extends { path: string }>(snapshot: Snapshot, items: Item[]): Item[] {
  return items.flatMap((item) => {
    const paths = locatePath(snapshot, item.path).filter((path) => snapshot.roleOf(path) === "source");
    return paths.length === 1 ? [{ ...item, path: paths[0]! }] : [];
  });
}

export function gatherClues(snapshot: Snapshot, query: Query): Clues {
  return snapshot.catalog.transaction(() => {
    const all = query.concepts.map((concept, i) => clueOf(snapshot.catalog, concept, query.role, i < PATH_CONCEPTS));
    const byStem: Clues["byStem"] = new Map();
    for (const clue of all.filter(({ weights }) => weights.title > 0)) {
      for (const { word, weight } of synonymsOf(clue.key)) byStem.set(stemOfWord(word), { clue, weight });
    }
    // A name may write `DataFrame` as one word, and then has a stem that the identifier lacks.
    for (const clue of all.filter(({ kind }) => kind !== "word")) byStem.set(stemOfWord(clue.key), { clue, weight: 1 });
    for (const clue of all) byStem.set(clue.key, { clue, weight: 1 });

    const frames = parseFrames(query.text);
    const inFrames = new Set(frames.map(({ path }) => path));
    const distinct = (pattern: RegExp): string[] =>
      [...new Set(query.text.match(pattern))].filter((written) => !inFrames.has(written)).slice(0, MAX_PATHS);
    const namedFiles = new Map<string, number>();
    const namedModules = new Map<string, number>();
    for (const written of distinct(FILE_NAME)) addNamed(namedFiles, locatePath(snapshot, written), 1);
    for (const written of distinct(MODULE_NAME)) addNamed(namedModules, filesOfModule(snapshot, written), 1);
    const of = new Map(query.concepts.map((concept, i) => [concept, all[i]!]));
    const lengthOf = (field: keyof Weights): number =>
      Math.sqrt(sum(all, ({ rarity, weights }) => (rarity * weights[field]) * (rarity * weights[field])) + 1);
    const scale = { title: lengthOf("title"), prose: lengthOf("prose"), code: lengthOf("code"), all: lengthOf("all") };
    const totalWorth = sum(all, ({ rarity, weights }) => rarity * weights.all) + 1e-9;
    return {
      query,
      all,
      of,
      scale,
      totalWorth,
      byStem,
      namedFiles,
      namedModules,
      frames: located(snapshot, frames.slice(0, MAX_FRAMES)).map((frame, depth) => ({ ...frame, depth })),
      cited: located(snapshot, parseCitedLines(query.text)),
    };
  });
}
