/** What the index knows of a query: where each concept occurs, how rare it is, and which files the query names. */
import type { Postings } from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { stemOfWord, type Term, termsOfSpelling } from "../../index/terms.ts";
import { filesWithStem, type Frame, locatePath, parseFrames } from "../traceback.ts";
import { ln } from "./numbers.ts";
import type { Concept, Query } from "./query.ts";
import { synonymsOf } from "./synonyms.ts";

/** One way to write a concept. */
export interface Form {
  terms: Term[];
  weight: number;
  postings: Postings;
}

export interface Clue extends Concept {
  /** The concept itself, then its synonyms. */
  forms: Form[];
  /** Its inverse document frequency. 0 if no file holds it. */
  rarity: number;
}

export interface LocatedFrame extends Frame {
  /** 0 for the innermost frame that lies in this repository. */
  depth: number;
}

export interface Clues {
  query: Query;
  /** In the order of `query.concepts`. */
  all: Clue[];
  of: Map<Concept, Clue>;
  /** The clues that a word's stem stands for, with the weight of that form. */
  byStem: Map<string, { clue: Clue; weight: number }>;
  /** How surely the query names a path, as a file or as a module. */
  namedFiles: Map<string, number>;
  namedModules: Map<string, number>;
  /** The frames of its tracebacks, with their paths in this repository. */
  frames: LocatedFrame[];
}

const MAX_PATHS = 30;
const MAX_FRAMES = 40;
/** A name that fits more files than this names none. */
const MAX_NAMESAKES = 6;
const FILE_NAME = /(?<![\w./\\-])[\w./\\-]{0,200}\w\.[a-z]{1,6}(?![\w(]|\.\w)/g;
const MODULE_NAME = /(?<![\w./:])[a-z_]\w{0,60}(?:(?:\.|::|\/)\w{1,60}){1,10}/gi;

function clueOf({ catalog }: Snapshot, concept: Concept): Clue {
  const formOf = (word: string, weight: number): Form => {
    const terms = termsOfSpelling(word);
    return { terms, weight, postings: catalog.postings(terms) };
  };
  const synonyms = concept.weights.title > 0 ? synonymsOf(concept.key) : [];
  const forms = [formOf(concept.word, 1), ...synonyms.map(({ word, weight }) => formOf(word, weight))];
  const files = forms.reduce((widest, form) => Math.max(widest, form.postings.length * form.weight ** 2), 0);
  const rarity = files === 0 ? 0 : ln(1 + (catalog.counts.text - files + 0.5) / (Math.max(files, 1) + 0.5));
  return { ...concept, forms, rarity };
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
    const files = filesWithStem(snapshot, parts[length - 1]!).filter((path) => `/${path}`.includes(ending));
    const source = files.filter((path) => snapshot.roleOf(path) === "source");
    if (source.length > 0) return source;
  }
  return [];
}

function locateFrames(snapshot: Snapshot, frames: Frame[]): LocatedFrame[] {
  const located = frames.slice(0, MAX_FRAMES).flatMap((frame) => {
    const paths = locatePath(snapshot, frame.path).filter((path) => snapshot.roleOf(path) === "source");
    return paths.length === 1 ? [{ ...frame, path: paths[0]! }] : [];
  });
  return located.map((frame, depth) => ({ ...frame, depth }));
}

export function gatherClues(snapshot: Snapshot, query: Query): Clues {
  return snapshot.catalog.together(() => {
    const all = query.concepts.map((concept) => clueOf(snapshot, concept));
    const byStem: Clues["byStem"] = new Map();
    for (const clue of all.filter(({ weights }) => weights.title > 0)) {
      for (const { word, weight } of synonymsOf(clue.key)) byStem.set(stemOfWord(word), { clue, weight });
    }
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
    return { query, all, of, byStem, namedFiles, namedModules, frames: locateFrames(snapshot, frames) };
  });
}
