/**
 * Chooses the files to parse for a question about a name: those that the index lists, less those that a look at the text
 * rules out. On a huge tree a budget bounds the work. It counts bytes of source, so caches never change an answer.
 */
import type { Mention, Snapshot } from "../../index/snapshot.ts";
import type { Outline } from "../../syntax/facts.ts";
import { languageOf } from "../../syntax/languages.ts";
import { comparePaths, isWithin } from "../../workspace/paths.ts";
import { counted } from "../../workspace/text.ts";
import { rulesOf } from "../../languages/table.ts";
import { roleRank } from "./order.ts";
import { flawNote, flawUpTo } from "../../operations/flaws.ts";
import { type Look, passes } from "./prefilters.ts";
import type { Note } from "../../result/notes.ts";

export interface GraphLimits {
  /** The most results to cite. Above `RESULTS_PER_BUDGET` it raises the budget in proportion. */
  maxResults?: number;
  /** Cite no more than this, since no more can be printed. It changes nothing else. */
  maxCited?: number;
}

/** Candidates up to this size are all examined. */
const COMPLETE_BYTES = 32 * 2 ** 20;
/** Where they are larger the answer is partial anyway, so only this much is parsed. */
const PARTIAL_BYTES = 3 * 2 ** 20;
const MAX_FLAW_NOTES = 3;
const RESULTS_PER_BUDGET = 100;
/** A language that needs no grammar is read about this many times faster. */
const SCANNER_SPEED = 4;

export function budgetScale({ maxResults = Infinity }: GraphLimits): number {
  return Number.isFinite(maxResults) ? Math.max(1, maxResults / RESULTS_PER_BUDGET) : 1;
}

/** The first of the items, as many as are to be cited. */
export function toCite<Item>(items: Item[], { maxResults = Infinity, maxCited = Infinity }: GraphLimits): Item[] {
  return items.slice(0, Math.min(maxResults, maxCited));
}

/** The code files that may hold the name. */
export function codeMentions(snapshot: Snapshot, name: string, family?: string): Mention[] {
  return snapshot.mentions(name).filter(({ path }) =>
    family ? rulesOf(path).family === family : rulesOf(path).family !== ""
  );
}

/** The paths of `codeMentions`. */
export function codeFiles(snapshot: Snapshot, name: string, family?: string): string[] {
  return codeMentions(snapshot, name, family).map(({ path }) => path);
}

/** The budget of one query, and the record of what it left out. */
export class Budget {
  readonly #snapshot: Snapshot;
  readonly #scale: number;
  readonly #unexamined = new Set<string>();
  readonly #unparsed = new Map<string, string>();
  readonly #flaws = new Set<string>();
  readonly #cuts = new Set<string>();

  constructor(snapshot: Snapshot, limits: GraphLimits) {
    this.#snapshot = snapshot;
    this.#scale = budgetScale(limits);
  }

  /** Whether `select` would examine all of the files. */
  covers(paths: readonly string[]): boolean {
    return paths.reduce((sum, path) => sum + this.#costOf(path), 0) <= COMPLETE_BYTES * this.#scale;
  }

  /** The files that pass the look. If not all can be examined, those with the lowest `rank` are. */
  select(paths: readonly string[], look: Look, rank = (path: string) => roleRank(this.#snapshot, path)): string[] {
    const isComplete = this.covers(paths);
    const ordered = isComplete ? paths : paths.map((path) => ({ path, rank: rank(path) }))
      .sort((a, b) => a.rank - b.rank).map(({ path }) => path);
    let toRead = COMPLETE_BYTES * this.#scale;
    let toParse = isComplete ? Infinity : PARTIAL_BYTES * this.#scale;
    const chosen: string[] = [];
    for (const [i, path] of ordered.entries()) {
      if (toRead < 0 || toParse < 0) {
        this.leaveOut(ordered.slice(i));
        break;
      }
      toRead -= this.#costOf(path);
      if (!passes(this.#snapshot, look, path)) continue;
      toParse -= this.#costOf(path);
      chosen.push(path);
    }
    return chosen;
  }

  leaveOut(paths: readonly string[]): void {
    for (const path of paths) this.#unexamined.add(path);
  }

  /** Records that no more than `limit` of these `things` were followed. */
  markCut(limit: number, things: string): void {
    this.#cuts.add(`only the first ${limit} ${things} were followed`);
  }

  /** Records that a file which matters could not be parsed. */
  markUnparsed(path: string, why: string): void {
    this.#unparsed.set(path, why);
  }

  /** Records that the answer rests on a file as far as this line, in case it has a flaw by then. */
  markUsed(path: string, outline: Outline, lastLine: number): void {
    const flaw = flawUpTo(outline, lastLine);
    if (flaw) this.#flaws.add(flawNote(path, flaw));
  }

  /** What a note tells the user to pass for a larger budget. */
  get largerLimit(): string {
    return `a --max-results above ${Math.round(this.#scale * RESULTS_PER_BUDGET)}`;
  }

  /** Of the files that were left out, only those `within` this file or folder are counted. */
  notes(within = ""): Note[] {
    const notes: Note[] = [...this.#cuts, ...[...this.#flaws].sort().slice(0, MAX_FLAW_NOTES)];
    const left = [...this.#unexamined].filter((path) => isWithin(path, within)).length;
    if (left > 0) {
      notes.push({ kind: "unexaminedFiles", count: left, maxResults: Math.round(this.#scale * RESULTS_PER_BUDGET) });
    }
    const [first, ...rest] = [...this.#unparsed.keys()].sort(comparePaths);
    if (first !== undefined) {
      const others = rest.length > 0 ? ` (and ${counted(rest.length, "other file")})` : "";
      notes.push(`${first}${others} is ${this.#unparsed.get(first)}, so it was searched as text`);
    }
    return notes;
  }

  #costOf(path: string): number {
    return this.#snapshot.sizeOf(path) / (languageOf(path)?.scanner ? SCANNER_SPEED : 1);
  }
}
