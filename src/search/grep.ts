/** Searches the work dir for a pattern, and gives the matches of one file after another. */
import { dependsOnEncoding } from "../workspace/skips.ts";
import type { Task } from "../workspace/task.ts";
import { INPUT_NAME, INPUT_PATH, type Places, placesOf } from "./files/places.ts";
import { planOf } from "./patterns/planner.ts";
import type { FileMatches, GrepQuery } from "./query.ts";
import { listFiles, matchesJob, scanFiles, scanInput, type ScanJob } from "./scan/scan.ts";
import type { Search } from "./scan/scanner.ts";
import { type Scope, scopeOf, type SearchIndex } from "./files/scope.ts";
import { selectionOf } from "./selection.ts";
import { Skipped } from "./files/skipped.ts";

/**
 * The first files, up to this many, are read one at a time, so that a caller who stops after a few matches does not pay
 * for a whole batch.
 */
const LAZY_FILES = 256;

/** In GNU grep, `\|` separates alternatives. Here it is a literal bar, which may be why nothing was found. */
function syntaxNotes({ patterns, fixedStrings, basicRegexp }: GrepQuery): string[] {
  const isSuspect = !fixedStrings && !basicRegexp && patterns.some((pattern) => pattern.includes("\\|"));
  return isSuspect ? ["\\| was read as a literal bar; for a choice, write | alone"] : [];
}

interface Prepared extends Pick<Places, "refusal"> {
  search: Search;
  /** The files to search, in order. */
  paths: string[];
  scope: Scope;
  skipped: Skipped;
}

/** A query that has too many matches to show in context searches again, for the same patterns in the same files. */
const scopes = new WeakMap<symbol, Scope>();

async function prepare(index: SearchIndex, query: GrepQuery, task: Task): Promise<Prepared> {
  const { workspace } = index;
  const { patterns, files, noIgnore, binaryFiles, glob = [], include = [] } = query;
  const { places, filter, refusal } = await placesOf(workspace, query);
  const selection = selectionOf(query);
  const plan = await planOf(files ? ["unused"] : patterns, query, selection.isOnlyMatching || selection.givesColumns);
  const takesBinary = files || binaryFiles === "text" || binaryFiles === "binary";
  const need = takesBinary ? undefined : selection.isInverted || selection.givesUnmatched ? { all: [] } : plan.need;
  const scope = (task.query && scopes.get(task.query)) ??
    await scopeOf(index, { places, noIgnore, filter, need }, task);
  if (task.query) scopes.set(task.query, scope);
  const paths = query.maxFilesize !== undefined || query.sort || query.sortr
    ? (await import("./files/arrange.ts")).arranged(workspace, scope.paths, places, query)
    : scope.paths;

  const { root } = workspace;
  const folders = places.filter(({ kind }) => kind === "folder").map(({ path }) => path);
  const search = {
    root,
    plan,
    selection,
    // The input is not copied to every thread.
    format: { ...query, input: undefined },
    binaryFiles,
    unfiltered: takesBinary ? [""] : scope.unfiltered,
    checksEncoding: patterns.some(dependsOnEncoding),
    checksLinks: folders.length > 0 && !scope.knowsAllLinks,
  };
  const skipped = new Skipped({ root, folders, globs: [...glob, ...include], filter }, scope.skips);
  return { search, paths, scope, skipped, refusal };
}

/** Iterate it for the matches in path order. Stopping early stops the search. */
export class Grep implements AsyncIterable<FileMatches> {
  readonly #index: SearchIndex;
  readonly #query: GrepQuery;
  readonly #task: Task;
  #skipped?: Skipped;
  #isEmpty = true;

  constructor(index: SearchIndex, query: GrepQuery, task: Task = {}) {
    this.#index = index;
    this.#query = query;
    this.#task = task;
  }

  /** What was withheld or skipped among the files so far, and what else may be why nothing was found. */
  get notes(): string[] {
    const skipNotes = this.#skipped?.notes({ text: this.#query.patterns.join("\n"), isEmpty: this.#isEmpty }) ?? [];
    return [...this.#isEmpty ? syntaxNotes(this.#query) : [], ...skipNotes];
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<FileMatches> {
    for await (const batch of this.batches(matchesJob, LAZY_FILES)) yield* batch;
  }

  /**
   * The matches in the form that `job` gives them, many files at a time. If a named path was refused, it throws after
   * the matches of the others.
   */
  async *batches<Found>(job: ScanJob<Found>, lazyFiles = 0): AsyncGenerator<Iterable<Found>> {
    const { input, files, paths: named } = this.#query;
    const { workspace } = this.#index;
    const { search, paths, scope, skipped, refusal } = await prepare(this.#index, this.#query, this.#task);
    this.#skipped = skipped;
    const markFound = (): void => void (this.#isEmpty = false);
    if (input !== undefined && named?.includes(INPUT_PATH)) {
      const found = await scanInput(job, search, INPUT_NAME, input);
      if (found.length > 0) markFound();
      yield found;
    }
    const batches = files
      ? [listFiles(job, { search, paths }, (path) => scope.kindOf(path) ?? workspace.sniff(path))]
      : scanFiles(job, { search, paths }, { ...this.#task, lazyFiles, keptText: scope.keptText });
    for await (const outcomes of batches) {
      yield (function* () {
        for (const outcome of outcomes) {
          if ("found" in outcome) {
            markFound();
            yield outcome.found;
          } else skipped.add(outcome.skipped);
        }
      })();
    }
    if (refusal) throw refusal;
  }
}
