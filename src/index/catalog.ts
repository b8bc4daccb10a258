/**
 * A read-only view of all segments at one moment. It gives each file a number that is unique across the segments, and
 * looks up paths and postings by those numbers. A file that was edited or deleted is dead: its old number is left
 * unused.
 */
import { type Role, ROLES } from "../workspace/roles.ts";
import type { ContentKind } from "../workspace/workspace.ts";
import { Columns } from "./columns.ts";
import { KINDS, lowerBound } from "./store/file_table.ts";
import { IntList } from "./tokens/int_list.ts";
import { LruCache } from "../workspace/lru_cache.ts";
import { Postings } from "./store/postings.ts";
import { DEAD, type Segment } from "./store/segment.ts";
import type { Store } from "./store/store.ts";
import type { Term } from "./tokens/terms.ts";

const TEXT = KINDS.indexOf("text");
const NO_KIND = 255;
const KEPT_POSTINGS_BYTES = 4 * 2 ** 20;

/**
 * Copies the kind of each live file into `kinds`, counts it in `counts`, and returns how many words those files have.
 */
function markLive({ stamps, files }: Segment, kinds: Uint8Array, counts: Int32Array): number {
  const { kinds: stored, wordCounts } = files;
  let words = 0;
  for (let file = 0; file < stamps.length; file++) {
    if (stamps[file] === DEAD) continue;
    const kind = stored[file]!;
    kinds[file] = kind;
    counts[kind]!++;
    words += wordCounts[file]!;
  }
  return words;
}

export class Catalog {
  readonly segments: readonly Segment[];
  /** The number of each segment's first file. */
  readonly bases: readonly number[];
  readonly paths: readonly string[];
  readonly sizes: Float64Array;
  readonly digests: Float64Array;
  readonly wordCounts: Uint32Array;
  /** Positions in `ROLES`. */
  readonly roles: Uint8Array;
  /** How many live files there are of each kind. */
  readonly counts: Record<ContentKind, number>;
  /** The words in all text files. */
  readonly totalWords: number;
  /**
   * The kind of each file, or `NO_KIND` if it is dead. This is a copy, because the next check for changes updates the
   * segments' stamps while queries that use this catalog may still be running.
   */
  readonly #kinds: Uint8Array;
  readonly #columns: Columns;
  readonly #store: Store;
  readonly #found = new IntList();
  readonly #kept = new LruCache<Term, Postings>(KEPT_POSTINGS_BYTES);

  /** `former` is the catalog from before the last change. Its columns are reused. */
  constructor(store: Store, segments: Segment[], former?: Catalog) {
    const tables = segments.map((segment) => segment.files);
    const columns = this.#columns = former ? former.#columns.with(tables) : new Columns(tables);
    this.#store = store;
    this.segments = segments;
    this.bases = tables.map((table) => columns.baseOf(table));
    ({ paths: this.paths, sizes: this.sizes, digests: this.digests, wordCounts: this.wordCounts, roles: this.roles } =
      columns);

    this.#kinds = new Uint8Array(this.paths.length).fill(NO_KIND);
    const counts = new Int32Array(KINDS.length);
    let totalWords = 0;
    segments.forEach((segment, i) => totalWords += markLive(segment, this.#kinds.subarray(this.bases[i]), counts));
    this.counts = Object.fromEntries(KINDS.map((kind, i) => [kind, counts[i]])) as Record<ContentKind, number>;
    this.totalWords = totalWords;
  }

  /** Undefined for an unused number. */
  kindOf(file: number): ContentKind | undefined {
    return KINDS[this.#kinds[file]!];
  }

  roleOf(file: number): Role {
    return ROLES[this.roles[file]!]!;
  }

  /** The number of the file with this path, of any kind, or -1. */
  find(path: string): number {
    for (let i = this.segments.length - 1; i >= 0; i--) {
      const { paths } = this.segments[i]!.files;
      const file = lowerBound(paths, path);
      if (paths[file] === path && this.kindOf(this.bases[i]! + file)) return this.bases[i]! + file;
    }
    return -1;
  }

  /** Whether the path of some file starts with `prefix`. */
  holdsBelow(prefix: string): boolean {
    return this.segments.some(({ files: { paths } }, i) => {
      for (let file = lowerBound(paths, prefix); paths[file]?.startsWith(prefix); file++) {
        if (this.kindOf(this.bases[i]! + file)) return true;
      }
      return false;
    });
  }

  /** The numbers of the files of one kind. */
  filesOfKind(kind: ContentKind): number[] {
    const wanted = KINDS.indexOf(kind);
    const files: number[] = [];
    for (let file = this.#kinds.indexOf(wanted); file >= 0; file = this.#kinds.indexOf(wanted, file + 1)) {
      files.push(file);
    }
    return files;
  }

  /** The paths of the text files that are neither UTF-8 nor UTF-16. */
  misencodedPaths(): string[] {
    return this.segments.flatMap(({ files: { paths, misencoded } }, i) => {
      const found: string[] = [];
      for (let file = misencoded.indexOf(1); file >= 0; file = misencoded.indexOf(1, file + 1)) {
        if (this.kindOf(this.bases[i]! + file)) found.push(paths[file]!);
      }
      return found;
    });
  }

  /** Runs several lookups under one lock of the store. */
  transaction<Result>(lookups: () => Result): Result {
    return this.#store.transaction(lookups);
  }

  /** The live files that contain any of the terms. `only` limits the lookup to the segment at that position. */
  postings(terms: readonly Term[], only?: number): Postings {
    const lists = this.transaction(() => terms.map((term) => this.#postingsOf(term, only)));
    return lists.reduce((all, list) => all.union(list), new Postings(new Int32Array()));
  }

  #postingsOf(term: Term, only: number | undefined): Postings {
    const kept = only === undefined && this.#kept.get(term);
    if (kept) return kept;
    const found = this.#found;
    found.length = 0;
    this.segments.forEach((segment, i) => {
      if (only === undefined || i === only) segment.readPostings(term, this.bases[i]!, found);
    });
    const entries = found.items;
    let live = 0;
    for (let i = 0; i < found.length; i++) {
      if (this.#kinds[entries[i]! >> 8] === TEXT) entries[live++] = entries[i]!;
    }
    const postings = new Postings(entries.slice(0, live));
    if (only === undefined) this.#kept.set(term, postings, live * entries.BYTES_PER_ELEMENT);
    return postings;
  }
}
