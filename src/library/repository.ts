/** An opened repository: every operation as a method, for programs. */
import { Index, type IndexOptions } from "../index/index.ts";
import { WatchFeed } from "../resident/feed.ts";
import type { Answer } from "../result/answer.ts";
import type { Task } from "../workspace/task.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Status } from "../core/maintenance.ts";
import type { Operation } from "../core/operation.ts";
import { explore, type ExploreOptions } from "../core/operations/explore.ts";
import {
  callees,
  callers,
  def,
  impact,
  type ImpactOptions,
  importers,
  imports,
  outline,
  refs,
  subtypes,
  tests,
  trace,
} from "../core/operations/graph.ts";
import { clean, index, status } from "../core/operations/maintenance.ts";
import { audit, map } from "../core/operations/overview.ts";
import { glob, type GlobOptions, grep, type GrepOptions } from "../core/operations/grep.ts";
import { routes } from "../core/operations/routes.ts";
import { read } from "../core/operations/search.ts";
import { checkArguments, type Limits } from "../core/parameters.ts";

/** What every query takes: its limits, a signal that stops it, and a listener for its progress. */
export interface QueryOptions extends Limits, Task {}

export interface RepositoryOptions extends IndexOptions {
  /**
   * Watch the folders between calls, so that a call need not check every file. Answers are the same. The watches keep
   * the program alive until `close`.
   */
  watch?: boolean;
}

/**
 * Each call checks the files first, so an answer is never stale. A call with bad input rejects with an `InputError`.
 *
 * ```ts ignore
 * await using repository = new Repository("path/to/repo");
 * const { results } = await repository.callers("Sensor.calibrate");
 * ```
 */
export class Repository {
  readonly #index: Index;
  readonly #running = new Set<Promise<unknown>>();
  readonly #watches: boolean;
  #feed?: WatchFeed;

  constructor(root: string, { watch = false, ...options }: RepositoryOptions = {}) {
    this.#watches = watch;
    this.#index = new Index(Workspace.open(root), options);
  }

  /** The real, absolute path of the work dir. */
  get root(): string {
    return this.#index.workspace.root;
  }

  /** Answers a question, a symbol, a traceback or a whole bug report. */
  explore(query: string, options?: ExploreOptions & QueryOptions): Promise<Answer> {
    return this.#run(explore, [query], options);
  }

  /** The lines that match a regex. Options have ripgrep's long names, in camel case. */
  grep(pattern: string, options?: GrepOptions & Task): Promise<Answer> {
    return this.#run(grep, [pattern], options);
  }

  glob(pattern: string, options?: GlobOptions & Task): Promise<Answer> {
    return this.#run(glob, [pattern], options);
  }

  /** The lines of `PATH[:START[-END]]`, or of several such ranges. */
  read(path: string | string[], options?: QueryOptions): Promise<Answer> {
    return this.#run(read, [path], options);
  }

  outline(path: string | string[], options?: QueryOptions): Promise<Answer> {
    return this.#run(outline, [path], options);
  }

  /** The definitions of one or more names, each of which may be `Class.method`. */
  def(name: string | string[], options?: QueryOptions): Promise<Answer> {
    return this.#run(def, [name], options);
  }

  callers(name: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(callers, [name], options);
  }

  /** Every reference to a name, by file, each with its `kind` and `confidence`. */
  refs(name: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(refs, [name], options);
  }

  /** What extends or implements a type, or overrides a method. */
  subtypes(name: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(subtypes, [name], options);
  }

  callees(name: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(callees, [name], options);
  }

  /** A chain of calls from one function to another. */
  trace(from: string, to: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(trace, [from, to], options);
  }

  imports(path: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(imports, [path], options);
  }

  importers(path: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(importers, [path], options);
  }

  /** The tests that cover a symbol or a file. */
  tests(nameOrPath: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(tests, [nameOrPath], options);
  }

  /**
   * What a change reaches, and the tests to run. The change is names and paths, the option `diff`, or else the files
   * that differ from git's index.
   */
  impact(namesOrPaths?: string | string[], options?: ImpactOptions & QueryOptions): Promise<Answer> {
    return this.#run(impact, [namesOrPaths], options);
  }

  /** The HTTP endpoints, each at its handler: all of them, or those that serve a request such as `PUT /pages/7`. */
  routes(request?: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(routes, [request], options);
  }

  /** Dangerous calls: of the topics, in plain words, or else of all kinds. */
  audit(topics?: string | string[], options?: QueryOptions): Promise<Answer> {
    return this.#run(audit, [topics], options);
  }

  /** The layout and most-used symbols of a folder, or else of the repository. */
  map(path?: string, options?: QueryOptions): Promise<Answer> {
    return this.#run(map, [path], options);
  }

  /** Parses every file now. */
  index(task?: Task): Promise<Status> {
    return this.#run(index, [], task);
  }

  status(task?: Task): Promise<Status> {
    return this.#run(status, [], task);
  }

  /** Removes the stored index. */
  clean(): Promise<{ removed: string[] }> {
    return this.#run(clean, []);
  }

  /**
   * Waits for running calls to finish, then closes the index and stops watching. A later call opens the repository
   * again.
   */
  async close(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
    const feed = this.#feed;
    this.#feed = this.#index.feed = undefined;
    this.#index.close();
    await feed?.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /**
   * Starts watching, if that was asked for. The watcher needs an index, so one is built first. It also needs turns of
   * the event loop to set itself up, which a program that asks in a tight loop would never give it, so this waits for
   * it.
   */
  async #watch(task: Task): Promise<void> {
    if (!this.#watches) return;
    this.#feed ??= WatchFeed.attachTo(this.#index);
    if (!this.#index.exists) await this.#index.use(() => {}, task);
    if (this.#feed?.fallbackReason) await this.#feed.settled();
  }

  async #run<Result>(operation: Operation<never, Result>, positionals: unknown[], options: Task = {}): Promise<Result> {
    const { signal, onProgress, ...given } = options;
    const names = operation.parameters.filter(({ positional }) => positional).map(({ name }) => name);
    const named = Object.fromEntries(positionals.map((value, i) => [names[i], value]));
    const args = checkArguments(operation.parameters, { ...given, ...named });
    const task = { signal, onProgress };
    const running = this.#watch(task).then(() => operation.run(this.#index, args as never, task));
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }
}
