/** One work dir, kept open and watched between queries. The MCP server and the daemon both answer through it. */
import type { Output } from "../core/operation.ts";
import { execute, type Request } from "../core/table.ts";
import { collectGarbage } from "../host/garbage.ts";
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { nextTurn } from "../host/timer.ts";
import { Index } from "../index/index.ts";
import { KeptTexts } from "../index/kept_texts.ts";
import { InputError } from "../workspace/errors.ts";
import { realPathOf } from "../workspace/paths.ts";
import type { Progress, Task } from "../workspace/task.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type FeedOptions, WatchFeed } from "./feed.ts";

export interface ResidentOptions extends FeedOptions {
  settings?: Settings;
}

/** Queries come in bursts, so the process counts as idle only after this long without one. */
const QUIET_MS = 100;

export class Resident {
  readonly index: Index;
  readonly feed: WatchFeed;
  readonly #keptTexts: KeptTexts;
  readonly #running = new Set<Task>();
  #lastEnd = 0;
  #databaseInode: number | undefined;
  #warming?: Promise<void>;
  #isClosed = false;

  constructor(workspace: Workspace, { settings, ...options }: ResidentOptions = {}) {
    this.index = new Index(workspace, { settings });
    this.feed = WatchFeed.attachTo(this.index, options);
    this.#keptTexts = this.index.keptTexts = new KeptTexts(workspace);
  }

  /** Whether the work dir is still the folder at its path. A symlink in its place would lead outside. */
  get exists(): boolean {
    const { root } = this.index.workspace;
    return realPathOf(root) === root && host.info(root)?.kind === "folder";
  }

  /** How answers are kept current, in words. */
  get freshness(): string {
    const { fallbackReason } = this.feed;
    return fallbackReason ? `checking the files, since ${fallbackReason}` : "watching the folders";
  }

  /** Runs an operation as `execute` does. */
  ask(request: Request, output: Output, task: Task = {}): Promise<boolean> {
    return this.#run(task, () => execute(this.index, request, output, task));
  }

  /** Builds the index, watches the folders, keeps texts and parses ahead, in the background and once. */
  warmUp(): Promise<void> {
    // An error here can be dropped: the first query runs into it again, and reports it.
    return this.#warming ??= this.#warm().catch(() => {});
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.feed.close();
    await this.#warming;
    this.#keptTexts.clear();
    this.index.close();
  }

  async #warm(): Promise<void> {
    // Queries wait for this build, so its progress is reported to each of them.
    const onProgress = (progress: Progress): void => this.#running.forEach((task) => task.onProgress?.(progress));
    await this.#run({}, () => this.index.use(() => {}, { onProgress }));
    await this.feed.settled();
    if (!await this.#whenIdle()) return;
    const catalog = await this.index.use(({ catalog }) => catalog);
    await this.#keptTexts.fill(catalog, () => nextTurn().then(() => this.#whenIdle()));
    if (this.#isClosed) return;
    const { parseAhead } = await import("./parse_ahead.ts");
    await parseAhead(this.index, () => this.#whenIdle());
    // Reading the files has fired their watches, and the first query would otherwise have to check them all.
    if (await this.#whenIdle()) await this.feed.renew();
    if (await this.#whenIdle()) await this.index.use(() => {});
  }

  async #run<Result>(task: Task, work: () => Promise<Result>): Promise<Result> {
    if (!this.exists) throw new InputError(`the work dir "${this.index.workspace.root}" does not exist`);
    // After `clean`, the open database is a removed file, which no other process would share.
    if (this.#running.size === 0 && this.#databaseInode !== this.#findDatabase()) {
      this.index.close();
      this.#databaseInode = undefined;
    }
    const entry = { ...task };
    this.#running.add(entry);
    try {
      return await work();
    } finally {
      this.#running.delete(entry);
      this.#lastEnd = performance.now();
      this.#databaseInode ??= this.#findDatabase();
      // The timer lets the answer be sent first.
      setTimeout(() => this.#running.size === 0 && collectGarbage());
    }
  }

  #findDatabase(): number | undefined {
    return this.index.file === undefined ? undefined : host.info(this.index.file)?.inode;
  }

  /** Waits until no query has come for a moment. Resolves to false if the resident was closed meanwhile. */
  async #whenIdle(): Promise<boolean> {
    while (!this.#isClosed && (this.#running.size > 0 || performance.now() - this.#lastEnd < QUIET_MS)) {
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    }
    return !this.#isClosed;
  }
}
