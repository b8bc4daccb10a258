/**
 * Tells a resident index which paths changed, or that it cannot tell, and then the index checks every file.
 *
 * It vouches for the files only when their folders were watched before a full check began. A write through another hard
 * link raises no event here, so files with several links are found by a sweep and are suspects in every query.
 */
import { host } from "../host/mod.ts";
import { type Watcher, watcher } from "../host/watch.ts";
import type { ChangeFeed, Index } from "../index/index.ts";
import { messageOf } from "../workspace/errors.ts";
import { type Folder, Mark } from "../workspace/folder.ts";
import type { FileTree, Suspects } from "../workspace/tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { doubtAbout, findMounts, type Mount, mountsOf } from "./mounts.ts";
import { filesIn, sweep } from "./sweep.ts";
import { WatchSet } from "./watch_set.ts";

export interface FeedOptions {
  /** The system's mounts, for a process that may not look them up. */
  mounts?: readonly Mount[];
  watcher?: Watcher;
}

/** The wait before watching anew, which lets the answer at hand go out first. It doubles with each failure. */
const RESTART_MS = 5;
const MAX_RESTART_MS = 60_000;
/** The least time from one sweep to the next. */
const SWEEP_MS = 30_000;
/** Deno gives a file's change time in whole seconds, and the kernel's clock for it lags a little too. */
const CLOCK_LAG_MS = 1100;

export class WatchFeed implements ChangeFeed {
  /** Why every query checks the files. Undefined while the watches are trusted. */
  doubt: string | undefined = "the folders are not watched yet";
  readonly #workspace: Workspace;
  readonly #watcher: Watcher;
  readonly #mounts?: readonly Mount[];
  #folders: ReadonlyMap<string, Folder> = new Map();
  #revision = 0;
  #set?: WatchSet;
  #watchedMounts = "";
  #linked = new Set<string>();
  /** Whether a full check has begun since the watches were made. */
  #isChecked = false;
  #sweptAt = 0;
  #failures = 0;
  /** The restart or the sweep that is under way. */
  #upkeep?: Promise<void>;
  #wake?: () => void;
  #isClosed = false;

  constructor(workspace: Workspace, options: FeedOptions = {}) {
    this.#workspace = workspace;
    this.#mounts = options.mounts;
    this.#watcher = options.watcher ?? watcher;
  }

  /** Makes the index watch its folders. */
  static attachTo(index: Index, options?: FeedOptions): WatchFeed {
    return index.feed = new WatchFeed(index.workspace, options);
  }

  take(): Suspects {
    const set = this.#set;
    if (!set || this.doubt) return undefined;
    const paths = set.take();
    const wasChecked = this.#isChecked;
    this.#isChecked = true;
    // The other names of a newly linked file are unknown, and a write to this name changes them too.
    for (const path of paths ?? []) if (!this.#linked.has(path) && this.#isLinked(path)) set.break();
    if (!paths || !wasChecked || set.isBroken) return undefined;
    for (const path of this.#linked) paths.add(path);
    return paths;
  }

  follow({ folders, revision }: Pick<FileTree, "folders" | "revision">): void {
    const mayHaveNew = folders !== this.#folders || revision !== this.#revision;
    this.#folders = folders;
    this.#revision = revision;
    const set = this.#set;
    if (mayHaveNew && set && !set.isBroken) this.#extend(set);
    if (this.#upkeep || this.#isClosed) return;
    if (!set || set.isBroken) this.#keepUp(this.#restart());
    else if (Date.now() - this.#sweptAt > SWEEP_MS) this.#keepUp(this.#sweep(set, this.#sweptAt - CLOCK_LAG_MS));
  }

  /** Resolves when the watches are made, or have failed. */
  async settled(): Promise<void> {
    if (this.#failures === 0) await this.#upkeep;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#wake?.();
    await this.#upkeep;
    this.#set?.break();
  }

  #keepUp(work: Promise<void>): void {
    this.#upkeep = work.catch((error) => {
      this.#failures++;
      this.#set?.break();
      this.doubt = `the folders cannot be watched: ${messageOf(error)}`;
    }).finally(() => this.#upkeep = undefined);
  }

  /** Resolves to whether the feed is still open. */
  async #pause(milliseconds: number): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(this.#wake = resolve, milliseconds);
    if (!this.#isClosed) await promise;
    clearTimeout(timer);
    return !this.#isClosed;
  }

  #isLinked(path: string): boolean {
    const info = host.info(this.#workspace.absolute(path));
    return info?.kind === "file" && info.links > 1;
  }

  #currentMounts(): Mount[] {
    return mountsOf(this.#workspace.root, this.#mounts ?? findMounts());
  }

  /** The index lists an unreadable folder again in every query, so that needs no watch. */
  #unwatched(set: WatchSet): string[] {
    const folders: string[] = [];
    this.#folders.forEach(({ marks }, path) => {
      if (!set.folders.has(path) && !(marks & Mark.UNREADABLE)) folders.push(path);
    });
    return folders.sort();
  }

  /** Watches new folders. They were checked before that, so all that they hold is suspect once more. */
  #extend(set: WatchSet): void {
    const folders = this.#unwatched(set);
    if (folders.length === 0) return;
    try {
      set.add(folders);
    } catch {
      return set.break();
    }
    for (const folder of folders) [folder, ...filesIn(this.#workspace, folder)].forEach((path) => set.report(path));
  }

  async #restart(): Promise<void> {
    if (!await this.#pause(Math.min(RESTART_MS * 2 ** this.#failures, MAX_RESTART_MS))) return;
    const mounts = this.#currentMounts();
    const doubt = doubtAbout(mounts);
    if (doubt) throw new Error(doubt);
    const set = this.#set = new WatchSet(this.#workspace, this.#watcher);
    set.onBreak = () => this.doubt = "the folders are being watched anew";
    set.add(this.#unwatched(set));
    this.#watchedMounts = JSON.stringify(mounts);
    this.#isChecked = false;
    this.#linked = new Set();
    await this.#sweep(set, Infinity);
    if (set.isBroken || this.#isClosed) return;
    this.#failures = 0;
    this.doubt = undefined;
  }

  /** Finds the files with several links, and reports those that changed after the time `since`. */
  async #sweep(set: WatchSet, since: number): Promise<void> {
    this.#sweptAt = Date.now();
    if (JSON.stringify(this.#currentMounts()) !== this.#watchedMounts) return set.break();
    await sweep(this.#workspace, set.folders, (path, { links, changedAt }) => {
      if (links > 1) this.#linked.add(path);
      if (changedAt >= since) set.report(path);
    }, async () => await this.#pause(0) && !set.isBroken);
  }
}
