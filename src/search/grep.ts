/** Searches the work dir for a pattern, and gives the matches of one file after another. */
import { dependsOnEncoding } from "../workspace/skips.ts";
import type { Task } from "../workspace/task.ts";
import { selectionOf } from "./collector.ts";
import { planOf } from "./plan.ts";
import type { FileMatches, GrepQuery } from "./query.ts";
import { matchesJob, scanFiles, type ScanJob } from "./scan.ts";
import { scopeOf, type Searched } from "./scope.ts";
import { Skipped } from "./skipped.ts";

/** So many files are read one by one, so that a caller who wants only the first matches pays for no more. */
const LAZY_FILES = 256;

/** Iterate it for the matches in path order. Stopping early stops the search. */
export class Grep implements AsyncIterable<FileMatches> {
  readonly #index: Searched;
  readonly #query: GrepQuery;
  readonly #task: Task;
  #skipped?: Skipped;
  #isEmpty = true;

  constructor(index: Searched, query: GrepQuery, task: Task = {}) {
    this.#index = index;
    this.#query = query;
    this.#task = task;
  }

  /** What was withheld or skipped among the files so far. */
  get notes(): string[] {
    return this.#skipped?.notes({ text: this.#query.patterns.join("\n"), isEmpty: this.#isEmpty }) ?? [];
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<FileMatches> {
    for await (const batch of this.batches(matchesJob, LAZY_FILES)) yield* batch;
  }

  /** The matches in the form that `job` gives them, many files at a time. */
  async *batches<Found>(job: ScanJob<Found>, lazyFiles = 0): AsyncGenerator<Iterable<Found>> {
    const query = this.#query;
    const { workspace } = this.#index;
    const { glob = [], type = [], noIgnore } = query;
    const places = (query.paths?.length ? query.paths : [""]).map((path) => workspace.locate(path));
    const filter = glob.length + type.length > 0 ? (await import("./filter.ts")).filterOf(glob, type) : undefined;
    const plan = await planOf(query.patterns, query);
    const need = query.invertMatch ? { all: [] } : plan.need;
    const { paths, whole, skips } = await scopeOf(
      this.#index,
      { places, noIgnore, filter, need },
      this.#task,
    );

    const folders = places.filter(({ kind }) => kind === "folder").map(({ path }) => path);
    const search = {
      root: workspace.root,
      plan,
      selection: selectionOf(query),
      whole,
      checksEncoding: query.patterns.some(dependsOnEncoding),
      checksLinks: folders.length > 0 && (whole.length > 0 || !folders.includes("")),
    };
    const skipped = this.#skipped = new Skipped({ root: workspace.root, folders, globs: glob, filter }, skips);
    const markFound = (): void => void (this.#isEmpty = false);
    for await (const outcomes of scanFiles(job, { search, paths }, { ...this.#task, lazyFiles })) {
      yield (function* () {
        for (const outcome of outcomes) {
          if ("found" in outcome) {
            markFound();
            yield outcome.found;
          } else skipped.add(outcome.skipped);
        }
      })();
    }
  }
}
