/** Tells from the index which files can hold a piece of literal text, in any letter case. It may keep too many. */
import type { Catalog } from "./catalog.ts";
import { classOf, IDEOGRAPH } from "./characters.ts";
import { identifiersOf } from "./identifier.ts";
import type { Postings } from "./postings.ts";
import { JOINT_REACH, jointOf, LONG_PIECE, MAX_PIECE_LENGTH, type Term, termOf, termsOfSpelling } from "./terms.ts";

/** Looking up one term costs about as much as searching this many bytes of files. */
const LOOKUP_BYTES = 30_000;
/** A shorter fragment is in too many words to be worth a search of the lexicon. */
const MIN_FRAGMENT_LENGTH = 3;

interface Clues {
  /** A matching file holds one term of each list. */
  certain: Term[][];
  /** The pieces at the literal's edges, which may go on in the file. A line end marks a side where one does not. */
  fragments: string[];
}

function cluesOf(literal: string): Clues {
  const clues: Clues = { certain: [], fragments: [] };
  // The other case of a letter beyond the first plane may differ in either half.
  if (/[\ud800-\udfff]/.test(literal)) return clues;
  const isIdeograph = (piece: string): boolean => classOf(piece.charCodeAt(0)) === IDEOGRAPH;
  for (const { start, end, written, pieces } of identifiersOf(literal)) {
    const startsHere = (i: number): boolean => i > 0 || start > 0 || written[0] === "_" || isIdeograph(pieces[i]!);
    const endsHere = (i: number): boolean =>
      i < pieces.length - 1 || end < literal.length || written.endsWith("_") || isIdeograph(pieces[i]!);
    pieces.forEach((piece, i) => {
      if (piece.length <= MAX_PIECE_LENGTH && startsHere(i) && endsHere(i)) clues.certain.push(termsOfSpelling(piece));
      else if (piece.length >= MIN_FRAGMENT_LENGTH && piece.length <= MAX_PIECE_LENGTH) {
        clues.fragments.push((startsHere(i) ? "\n" : "") + piece + (endsHere(i) ? "\n" : ""));
      }
      const left = pieces[i - 1];
      if (left === undefined || isIdeograph(left) !== isIdeograph(piece)) return;
      if (isIdeograph(piece)) clues.certain.unshift([termOf(left + piece)]);
      else if ((left.length >= JOINT_REACH || startsHere(i - 1)) && (piece.length >= JOINT_REACH || endsHere(i))) {
        clues.certain.unshift([jointOf(left, piece)]);
      }
    });
    if (pieces.length > 1 && start > 0 && end < literal.length) clues.certain.unshift([termOf(pieces.join(""))]);
  }
  clues.fragments.sort((a, b) => b.length - a.length);
  return clues;
}

/** The entries of a lexicon that hold `fragment`. Undefined if there are more than `limit`. */
export function spellingsWith(lexicon: string, fragment: string, limit = Infinity): string[] | undefined {
  const spellings: string[] = [];
  for (let at = lexicon.indexOf(fragment); at >= 0;) {
    if (spellings.length >= limit) return undefined;
    const end = lexicon.indexOf("\n", at + 1);
    spellings.push(lexicon.slice(lexicon.lastIndexOf("\n", at) + 1, end));
    at = lexicon.indexOf(fragment, end);
  }
  return spellings;
}

function intersect(files: number[] | undefined, postings: Postings): number[] {
  if (!files) return Array.from({ length: postings.length }, (_, i) => postings.file(i));
  let i = 0;
  return files.filter((file) => {
    while (i < postings.length && postings.file(i) < file) i++;
    return i < postings.length && postings.file(i) === file;
  });
}

function narrowSegment(catalog: Catalog, position: number, clues: Clues): number[] {
  const segment = catalog.segments[position]!;
  const all = (): number[] =>
    Array.from(segment.stamps.keys(), (file) => catalog.bases[position]! + file)
      .filter((file) => catalog.kindOf(file) === "text");
  let files: number[] | undefined;
  for (const terms of clues.certain) {
    files = intersect(files, catalog.postings(terms, position));
    if (files.length === 0) return files;
  }
  for (const fragment of clues.fragments) {
    const bytes = files
      ? files.reduce((sum, file) => sum + catalog.sizes[file]! + LOOKUP_BYTES, 0)
      : segment.files.sizes.reduce((sum, size) => sum + size + LOOKUP_BYTES, 0);
    // A few files are searched sooner than a lexicon is.
    if (bytes < 2 ** segment.head.bits * 200) break;
    const spellings = spellingsWith(segment.lexicon, fragment, bytes / LOOKUP_BYTES / 4 + 4);
    if (!spellings) continue;
    const terms = new Set([LONG_PIECE, ...spellings.flatMap(termsOfSpelling)]);
    files = intersect(files, catalog.postings([...terms], position));
  }
  return files ?? all();
}

/** The numbers of the text files that may hold `literal`, ascending. Undefined if the index cannot tell. */
export function filesThatMayHold(catalog: Catalog, literal: string): number[] | undefined {
  const clues = cluesOf(literal);
  if (clues.certain.length + clues.fragments.length === 0) return undefined;
  return catalog.together(() => catalog.segments.flatMap((_, position) => narrowSegment(catalog, position, clues)));
}

/** What a file must hold: one thing, all of a list (so an empty one asks nothing), or any of a list. */
export type Need<Thing> = { one: Thing } | { all: Need<Thing>[] } | { any: Need<Thing>[] };

export function filesThatMayMeet(catalog: Catalog, need: Need<string>): number[] | undefined {
  if ("one" in need) return filesThatMayHold(catalog, need.one);
  const lists = ("all" in need ? need.all : need.any).map((part) => filesThatMayMeet(catalog, part));
  if ("any" in need) return lists.includes(undefined) ? undefined : [...new Set(lists.flat() as number[])];
  return lists.filter((list) => list !== undefined).sort((a, b) => a.length - b.length)[0];
}
