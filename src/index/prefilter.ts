/**
 * Uses the index to find the files that may contain some literal text, in any letter case. The result can include files
 * that do not contain it, but never misses one that does.
 */
import type { SearchableText } from "../host/searchable.ts";
import type { Catalog } from "./catalog.ts";
import { classOf, FOLDED, IDEOGRAPH } from "./tokens/characters.ts";
import { identifiersOf } from "./tokens/identifier.ts";
import type { Postings } from "./store/postings.ts";
import {
  ENCODED_DATA,
  JOINT_REACH,
  jointOf,
  LONG_PIECE,
  MAX_PIECE_LENGTH,
  type Term,
  termOf,
  termsOfSpelling,
} from "./tokens/terms.ts";

/** Looking up one term costs about as much as searching this many bytes of files. */
const LOOKUP_BYTES = 30_000;
/** A shorter fragment is in too many words to be worth a search of the lexicon. */
const MIN_FRAGMENT_LENGTH = 3;
/** Once some files are ruled out, a shorter fragment rules out too few more to pay for its lookups. */
const MIN_FURTHER_FRAGMENT_LENGTH = 4;

/**
 * Literals are split at these code units, which cannot be looked up: either the index files their other letter case
 * under a different term, or they are half of a surrogate pair.
 */
const UNUSABLE_UNITS = /[\u0345\u0399\u03b9\u1fbe\ufb05\ufb06\ud800-\udfff]/;
/** The most lookups of each kind for one pattern. Further ones seldom rule out another file. */
const MAX_LOOKUPS = 12;

/**
 * What a file must contain in order to match: one thing, all of a list, or any of a list. An empty `all` requires
 * nothing.
 */
export type Requirement<Thing> = { one: Thing } | { all: Requirement<Thing>[] } | { any: Requirement<Thing>[] };

/** What the index can test of a file. A matching file meets all three conditions. */
interface Prefilter {
  /** The file contains at least one term from each list. */
  requiredTerms: Term[][];
  /** The pieces at a literal's edges, which may be part of longer words in the file. A line end marks a word boundary. */
  fragments: string[];
  /** The file passes at least one prefilter from each list. */
  choices: Prefilter[][];
}

function addLiteral(prefilter: Prefilter, literal: string): void {
  const isIdeograph = (piece: string): boolean => classOf(piece.charCodeAt(0)) === IDEOGRAPH;
  for (const { start, end, written, pieces } of identifiersOf(literal)) {
    const startsHere = (i: number): boolean => i > 0 || start > 0 || written[0] === "_" || isIdeograph(pieces[i]!);
    const endsHere = (i: number): boolean =>
      i < pieces.length - 1 || end < literal.length || written.endsWith("_") || isIdeograph(pieces[i]!);
    pieces.forEach((piece, i) => {
      if (piece.length <= MAX_PIECE_LENGTH && startsHere(i) && endsHere(i)) {
        prefilter.requiredTerms.push(termsOfSpelling(piece));
      } else if (piece.length >= MIN_FRAGMENT_LENGTH && piece.length <= MAX_PIECE_LENGTH) {
        prefilter.fragments.push((startsHere(i) ? "\n" : "") + piece + (endsHere(i) ? "\n" : ""));
      }
      const left = pieces[i - 1];
      if (left === undefined || isIdeograph(left) !== isIdeograph(piece)) return;
      if (isIdeograph(piece)) prefilter.requiredTerms.unshift([termOf(left + piece)]);
      else if ((left.length >= JOINT_REACH || startsHere(i - 1)) && (piece.length >= JOINT_REACH || endsHere(i))) {
        prefilter.requiredTerms.unshift([jointOf(left, piece)]);
      }
    });
    if (pieces.length > 1 && start > 0 && end < literal.length) {
      prefilter.requiredTerms.unshift([termOf(pieces.join(""))]);
    }
  }
}

/** Undefined if the requirement gives the index nothing to rule files out by. */
function prefilterOf(need: Requirement<string>): Prefilter | undefined {
  const prefilter: Prefilter = { requiredTerms: [], fragments: [], choices: [] };
  const add = (part: Requirement<string>): void => {
    if ("one" in part) part.one.split(UNUSABLE_UNITS).forEach((literal) => addLiteral(prefilter, literal));
    else if ("all" in part) part.all.forEach(add);
    else if (part.any.length === 1) add(part.any[0]!);
    else {
      const choice = part.any.map(prefilterOf);
      if (choice.every((item) => item !== undefined)) prefilter.choices.push(choice);
    }
  };
  add(need);
  prefilter.fragments = [...new Set(prefilter.fragments)].sort((a, b) => b.length - a.length);
  for (const list of Object.values(prefilter)) list.splice(MAX_LOOKUPS);
  return Object.values(prefilter).some((list) => list.length > 0) ? prefilter : undefined;
}

/** The entries of a lexicon that hold `fragment`. Undefined if there are more than `limit`. */
export function spellingsWith(lexicon: SearchableText, fragment: string, limit = Infinity): string[] | undefined {
  const spellings: string[] = [];
  for (let at = lexicon.indexOf(fragment); at >= 0;) {
    if (spellings.length >= limit) return undefined;
    const end = lexicon.indexOf("\n", at + 1);
    spellings.push(lexicon.slice(lexicon.lastIndexOf("\n", at) + 1, end).toString());
    at = lexicon.indexOf(fragment, end);
  }
  return spellings;
}

function unionOf(lists: number[][]): number[] {
  return [...new Set(lists.flat())].sort((a, b) => a - b);
}

function intersect(files: number[] | undefined, postings: Postings): number[] {
  if (!files) return Array.from({ length: postings.length }, (_, i) => postings.file(i));
  let i = 0;
  return files.filter((file) => {
    while (i < postings.length && postings.file(i) < file) i++;
    return i < postings.length && postings.file(i) === file;
  });
}

/** A fragment may be in hundreds of words, and merging their postings one by one would copy each list many times. */
function filesWithAny(catalog: Catalog, terms: Iterable<Term>, position: number): Set<number> {
  const files = new Set<number>();
  for (const term of terms) {
    const postings = catalog.postings([term], position);
    for (let i = 0; i < postings.length; i++) files.add(postings.file(i));
  }
  return files;
}

/** As `narrowSegment`, for a list of prefilters. It stops at one that rules out nothing, which all files then pass. */
function filesPassingAny(
  catalog: Catalog,
  position: number,
  choice: Prefilter[],
  files?: number[],
): number[] | undefined {
  const lists: number[][] = [];
  for (const prefilter of choice) {
    const list = narrowSegment(catalog, position, prefilter, files);
    if (list === undefined || list.length === files?.length) return files;
    lists.push(list);
  }
  return unionOf(lists);
}

/**
 * The files of the segment at `position` that pass the prefilter. `files`, if given, are the only ones considered.
 * Returns undefined if no file could be ruled out.
 */
function narrowSegment(
  catalog: Catalog,
  position: number,
  prefilter: Prefilter,
  files?: number[],
): number[] | undefined {
  const segment = catalog.segments[position]!;
  for (const terms of prefilter.requiredTerms) {
    files = intersect(files, catalog.postings(terms, position));
    if (files.length === 0) return files;
  }
  for (const choice of prefilter.choices) {
    files = filesPassingAny(catalog, position, choice, files);
  }
  for (const fragment of prefilter.fragments) {
    const bytes = files
      ? files.reduce((sum, file) => sum + catalog.sizes[file]! + LOOKUP_BYTES, 0)
      : segment.files.sizes.length * LOOKUP_BYTES;
    // Searching a few files is quicker than searching the lexicon.
    if (files && (bytes < 2 ** segment.head.bits * 800 || fragment.trim().length < MIN_FURTHER_FRAGMENT_LENGTH)) break;
    const spellings = spellingsWith(segment.lexicon, fragment, bytes / LOOKUP_BYTES / 4 + 4);
    if (!spellings) continue;
    const terms = new Set([LONG_PIECE, ...spellings.flatMap(termsOfSpelling)]);
    const holders = filesWithAny(catalog, terms, position);
    files = files?.filter((file) => holders.has(file)) ?? [...holders].sort((a, b) => a - b);
  }
  return files;
}

function textFilesOf(catalog: Catalog, position: number): number[] {
  return Array.from(catalog.segments[position]!.stamps.keys(), (file) => catalog.bases[position]! + file)
    .filter((file) => catalog.kindOf(file) === "text");
}

export function canNarrow(need: Requirement<string>): boolean {
  return prefilterOf(need) !== undefined;
}

/**
 * The numbers of the text files that may meet the requirement, ascending. Undefined if the index cannot rule any out.
 */
export function filesThatMayMeet(catalog: Catalog, need: Requirement<string>): number[] | undefined {
  const prefilter = prefilterOf(need);
  if (!prefilter) return undefined;
  return catalog.transaction(() => {
    const files = catalog.segments.flatMap((_, position) =>
      narrowSegment(catalog, position, prefilter) ?? textFilesOf(catalog, position)
    );
    const partlyIndexed = intersect(undefined, catalog.postings([ENCODED_DATA]));
    return partlyIndexed.length === 0 ? files : unionOf([files, partlyIndexed]);
  });
}

export function filesThatMayHold(catalog: Catalog, literal: string): number[] | undefined {
  return filesThatMayMeet(catalog, { one: literal });
}

/** Whether these code units all fold to the same one, so that the index cannot tell them apart. */
export function areAlike(units: number[]): boolean {
  units.forEach(classOf);
  return units.every((unit) => FOLDED[unit] === FOLDED[units[0]!]);
}
