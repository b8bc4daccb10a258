/**
 * Bounds the work of one query, and records what was left out. Work is counted in bytes of source, whether or not a
 * file is cached, so an answer never depends on a cache or on the clock.
 */
import type { Snapshot } from "../index/snapshot.ts";
import type { Note } from "../result/notes.ts";
import type { Outline } from "../syntax/facts.ts";
import { languageOf } from "../languages/table.ts";
import { sortedBy } from "../workspace/lists.ts";
import { comparePaths } from "../workspace/paths.ts";
import { isInScope, type Scope } from "../workspace/scope.ts";
import { roleRank } from "./files/order.ts";
import { passes, type TextFilter } from "./files/text_filters.ts";

export interface ResultLimits {
  /** The most results to cite. A value above `RESULTS_PER_BUDGET` also raises the work budget in proportion. */
  maxResults?: number;
  /** Cite no more than this, since no more can be printed. It changes nothing else. */
  maxCited?: number;
}

/** How many bytes one search may read, and how many of those it may go on to parse. */
interface Allowance {
  read: number;
  parse: number;
}

const MIB = 2 ** 20;

export const ALLOWANCES = {
  /** A name whose candidate files all fit in `read`. The answer is complete. */
  complete: { read: 32 * MIB, parse: Infinity },
  /** A name with more candidates than that. The answer is partial anyway, so it should at least be quick. */
  partial: { read: 32 * MIB, parse: 3 * MIB },
  /** All the look-ups together that one query makes to resolve calls, in a tree of over `LARGE_TREE_FILES`. */
  lookups: { read: 12 * MIB, parse: 3 * MIB },
  /** A search of the text alone. */
  text: { read: 8 * MIB, parse: Infinity },
  audit: { read: 96 * MIB, parse: 8 * MIB },
} satisfies Record<string, Allowance>;

const LARGE_TREE_FILES = 20_000;
const RESULTS_PER_BUDGET = 100;
const MAX_FLAW_NOTES = 3;
/** A language with a hand-written scanner is read about this many times faster than one with a grammar. */
const SCANNER_SPEED = 4;

function costOf(snapshot: Snapshot, path: string): number {
  return snapshot.sizeOf(path) / (languageOf(path)?.hasScanner ? SCANNER_SPEED : 1);
}

/** Goes through the files in order until the allowance is spent. `needsParsing` reads a file and decides on it. */
export function filesWithin(
  snapshot: Snapshot,
  paths: readonly string[],
  { read, parse }: Allowance,
  needsParsing: (path: string) => boolean = () => true,
): { chosen: string[]; unexamined: string[] } {
  const chosen: string[] = [];
  for (const [i, path] of paths.entries()) {
    if (read < 0 || parse < 0) return { chosen, unexamined: paths.slice(i) };
    read -= costOf(snapshot, path);
    if (!needsParsing(path)) continue;
    parse -= costOf(snapshot, path);
    chosen.push(path);
  }
  return { chosen, unexamined: [] };
}

export class WorkBudget {
  /** The factor by which `maxResults` raises every limit. */
  readonly scale: number;
  readonly isLargeTree: boolean;
  /** Whether `selectForLookup` has refused a look-up, which leaves some call unresolved. */
  hasRefusedLookup = false;
  readonly #snapshot: Snapshot;
  #lookupBytesLeft: number;
  readonly #parsedForLookups = new Set<string>();
  readonly #unexamined = new Set<string>();
  /** Why each of these files was searched as text. */
  readonly #unparsed = new Map<string, string>();
  readonly #flaws = new Map<string, Note>();
  readonly #cuts: Note[] = [];

  constructor(snapshot: Snapshot, { maxResults = Infinity }: ResultLimits) {
    this.#snapshot = snapshot;
    this.scale = Number.isFinite(maxResults) ? Math.max(1, maxResults / RESULTS_PER_BUDGET) : 1;
    this.isLargeTree = snapshot.catalog.counts.text > LARGE_TREE_FILES;
    this.#lookupBytesLeft = this.isLargeTree ? ALLOWANCES.lookups.parse * this.scale : Infinity;
  }

  /** A `--max-results` above this gives a larger budget. */
  get maxResults(): number {
    return Math.round(this.scale * RESULTS_PER_BUDGET);
  }

  /** Whether `select` would examine all of the files. */
  covers(paths: readonly string[]): boolean {
    return paths.reduce((sum, path) => sum + costOf(this.#snapshot, path), 0) <= ALLOWANCES.complete.read * this.scale;
  }

  /** The files that pass the filter. If not all can be examined, those with the lowest `rank` are. */
  select(
    paths: readonly string[],
    filter: TextFilter,
    rank = (path: string) => roleRank(this.#snapshot, path),
  ): string[] {
    const isWanted = (path: string) => passes(this.#snapshot, filter, path);
    if (this.covers(paths)) return paths.filter(isWanted);
    return this.take(sortedBy(paths, rank), ALLOWANCES.partial, isWanted);
  }

  /** `filesWithin` under this budget's scale. The files that are left over are counted in a note. */
  take(paths: readonly string[], { read, parse }: Allowance, needsParsing?: (path: string) => boolean): string[] {
    const allowance = { read: read * this.scale, parse: parse * this.scale };
    const { chosen, unexamined } = filesWithin(this.#snapshot, paths, allowance, needsParsing);
    this.leaveOut(unexamined);
    return chosen;
  }

  /**
   * The files to parse in order to resolve a name on the way to an answer: all that pass the filter, or none. With only
   * some of them, one of several definitions could be mistaken for the only one.
   */
  selectForLookup(paths: string[], filter: TextFilter): string[] {
    const snapshot = this.#snapshot;
    const newBytesIn = (files: string[]) =>
      files.reduce((sum, path) => sum + (this.#parsedForLookups.has(path) ? 0 : snapshot.sizeOf(path)), 0);
    const { read, parse } = ALLOWANCES.lookups;
    const canRead = newBytesIn(paths) <= this.#lookupBytesLeft * read / parse;
    const chosen = canRead ? paths.filter((path) => passes(snapshot, filter, path)) : [];
    if (!canRead || newBytesIn(chosen) > this.#lookupBytesLeft) {
      this.hasRefusedLookup = true;
      return [];
    }
    this.#lookupBytesLeft -= newBytesIn(chosen);
    for (const path of chosen) this.#parsedForLookups.add(path);
    return chosen;
  }

  leaveOut(paths: readonly string[]): void {
    for (const path of paths) this.#unexamined.add(path);
  }

  /** Records that no more than `limit` of these `things` were followed. */
  markCut(limit: number, things: string): void {
    this.#cuts.push({ kind: "followedOnly", limit, things });
  }

  /** Records that the answer needs a file that could not be parsed. */
  markUnparsed(path: string, why: string): void {
    this.#unparsed.set(path, why);
  }

  /** Records that the answer depends on a file up to this line. A syntax error further down does not affect it. */
  markUsed(path: string, { flaw }: Outline, lastLine: number): void {
    if (flaw && flaw.line <= lastLine) this.#flaws.set(path, { kind: "flaw", path, ...flaw });
  }

  /**
   * The notes on what was recorded since the last call, so that each operation of a query reports its own. Unexamined
   * files are counted only if they lie in the scope.
   */
  takeNotes(scope?: Scope): Note[] {
    const flawed = [...this.#flaws.keys()].sort().slice(0, MAX_FLAW_NOTES);
    const notes = [...this.#cuts.splice(0), ...flawed.map((path) => this.#flaws.get(path)!)];
    const count = [...this.#unexamined].filter((path) => isInScope(path, scope)).length;
    if (count > 0) notes.push({ kind: "unexaminedFiles", count, maxResults: this.maxResults });
    const [path, ...others] = [...this.#unparsed.keys()].sort(comparePaths);
    if (path) notes.push({ kind: "searchedAsText", path, others: others.length, why: this.#unparsed.get(path)! });
    for (const records of [this.#flaws, this.#unexamined, this.#unparsed]) records.clear();
    return notes;
  }
}
