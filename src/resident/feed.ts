/**
 * Tells a resident index which paths may have changed, so that a query need not check every file. It has watches on the
 * folders and on the files, and renews them in the background. Whenever it cannot be sure, it says so, and the index
 * checks every file as a command does.
 */
import { type Watcher, watcher } from "../host/watch.ts";
import type { ChangeFeed, ChangeReport, FileSetUpdate, Index } from "../index/index.ts";
import { messageOf } from "../workspace/errors.ts";
import { type Folder, Mark, MARKERS } from "../workspace/folder.ts";
import { childOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { FileWatches, type Pause } from "./file_watches.ts";
import { FolderWatches } from "./folder_watches.ts";
import type { Mount } from "./mounts.ts";

export interface FeedOptions {
  /** The system's mounts, for a process that may not look them up. */
  mounts?: readonly Mount[];
  watcher?: Watcher;
}

interface Watches {
  folders: FolderWatches;
  files: FileWatches;
  timer: ReturnType<typeof setInterval>;
  /** The paths that the folders' watches have reported since the last query. */
  changed: Set<string>;
  /**
   * Whether a full check has started since all the watches were in place. The watches can be relied on only after that,
   * because they miss earlier changes.
   */
  hasBaseline: boolean;
}

/**
 * The delay before the watches are set up again, which lets the current answer go out first. It doubles after each
 * failure.
 */
const RESTART_MS = 5;
const MAX_RESTART_MS = 60_000;
/** Events are collected this often between queries, so that the kernel's queue, of 16,384, seldom overflows. */
const TICK_MS = 1000;
/** The longest that background work keeps a query waiting, beyond its current step. */
const SLICE_MS = 2;
/**
 * After renewing watches, the feed rests this many times as long as that took. Otherwise a busy tree would keep a core
 * occupied.
 */
const REST_FACTOR = 10;
/** The least time between two sweeps, which look for changes that the watches cannot see. */
const SWEEP_MS = 30_000;
/** Deno gives a file's change time in whole seconds, and the kernel's clock for it lags a little too. */
const CLOCK_LAG_MS = 1100;
/**
 * If more paths than this are reported, every file is checked instead, which is no slower. The same goes for more than
 * half the files of a tree, once that is over `SMALL_TREE_FILES` paths.
 */
const MAX_REPORTED = 20_000;
const SMALL_TREE_FILES = 1000;

const IGNORE_FILES = [...MARKERS].filter(([, mark]) => mark & (Mark.GIT_IGNORE | Mark.IGNORE));

function unionOf(sets: ReadonlySet<string>[]): Set<string> {
  return new Set(sets.flatMap((set) => [...set]));
}

export class WatchFeed implements ChangeFeed {
  /** Why every query checks all files. Undefined while the watches are relied on. */
  fallbackReason: string | undefined = "the folders are not watched yet";
  readonly #workspace: Workspace;
  readonly #watcher: Watcher;
  readonly #mounts?: readonly Mount[];
  #folders: ReadonlyMap<string, Folder> = new Map();
  #revision = 0;
  /** The files to watch: the file set, and the ignore files, even those that are themselves ignored. */
  readonly #files = new Set<string>();
  /** The files that are known to be open for writing. */
  readonly #written = new Set<string>();
  #watches?: Watches;
  #failures = 0;
  #sweptAt = 0;
  #restsUntil = 0;
  /** The restart, renewal or sweep that is under way. */
  #background?: Promise<void>;
  #wake?: () => void;
  #isClosed = false;

  constructor(workspace: Workspace, options: FeedOptions = {}) {
    this.#workspace = workspace;
    this.#mounts = options.mounts;
    this.#watcher = options.watcher ?? watcher;
  }

  /** Makes the index watch its work dir. */
  static attachTo(index: Index, options?: FeedOptions): WatchFeed {
    return index.feed = new WatchFeed(index.workspace, options);
  }

  take(): ChangeReport {
    const watches = this.#watches;
    if (!watches) return { suspects: undefined, written: new Set(this.#written) };
    this.#collect(watches);
    const { opened, written } = watches.files.take();
    const rewritten = unionOf([watches.changed, ...written]);
    watches.changed = new Set();
    const count = opened.reduce((sum, set) => sum + set.size, rewritten.size);
    const isFew = count <= Math.min(MAX_REPORTED, Math.max(SMALL_TREE_FILES, this.#files.size / 2));
    const isComplete = watches.hasBaseline && watches === this.#watches && isFew;
    watches.hasBaseline = this.fallbackReason === undefined;
    if (!isComplete) return { suspects: undefined, written: rewritten };
    const suspects = unionOf([rewritten, ...opened]);
    return { suspects, written: rewritten, onlyOpened: suspects.difference(rewritten) };
  }

  follow({ tree: { folders, revision }, changes, listFiles }: FileSetUpdate): void {
    const mayHaveNewFolders = folders !== this.#folders || revision !== this.#revision;
    this.#folders = folders;
    this.#revision = revision;
    if (!changes || mayHaveNewFolders) this.#replaceFiles(listFiles());
    else {
      for (const path of changes.removed) this.#removeFile(path);
      for (const path of changes.added) this.#addFile(path);
    }
    const watches = this.#watches;
    for (const path of changes?.edited ?? []) watches?.files.markWritten(path);
    if (watches && mayHaveNewFolders) this.#watchNewFolders(watches);

    if (this.#background || this.#isClosed) return;
    if (!this.#watches) this.#inBackground(this.#restart());
    else if (Date.now() - this.#sweptAt > SWEEP_MS) this.#inBackground(this.#sweep(this.#watches));
  }

  /** Resolves when the watches are made, or have failed. */
  async settled(): Promise<void> {
    if (this.#failures === 0) await this.#background;
  }

  /** Renews the watches of opened files now, and not at the next tick. */
  async renew(): Promise<void> {
    await this.settled();
    if (this.#watches) this.#collect(this.#watches);
    if (this.#watches && !this.#background) this.#inBackground(this.#renew(this.#watches));
    await this.settled();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#wake?.();
    await this.#background;
    this.#dropWatches();
  }

  #addFile(path: string): void {
    if (this.#files.has(path)) return;
    this.#files.add(path);
    this.#watches?.files.markOpened(path);
  }

  #removeFile(path: string): void {
    this.#files.delete(path);
    this.#written.delete(path);
    this.#watches?.files.forget(path);
  }

  #replaceFiles(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const [folder, { marks }] of this.#folders) {
      for (const [name, mark] of IGNORE_FILES) if (marks & mark) wanted.add(childOf(folder, name));
    }
    for (const path of this.#files) if (!wanted.has(path)) this.#removeFile(path);
    for (const path of wanted) this.#addFile(path);
  }

  /** The index lists an unreadable folder again in every query, so that needs no watch. */
  #unwatchedFolders({ folders: watched }: FolderWatches): string[] {
    const folders: string[] = [];
    this.#folders.forEach(({ marks }, path) => {
      if (!watched.has(path) && !(marks & Mark.UNREADABLE)) folders.push(path);
    });
    return folders.sort();
  }

  /** New folders were listed before they are watched, so the next query checks them once more. */
  #watchNewFolders(watches: Watches): void {
    const folders = this.#unwatchedFolders(watches.folders);
    try {
      watches.folders.add(folders);
    } catch {
      return this.#dropWatches();
    }
    for (const folder of folders) watches.changed.add(folder);
  }

  #collect(watches: Watches): void {
    watches.files.collect();
    const paths = watches.folders.take();
    for (const path of paths ?? []) {
      watches.changed.add(path);
      // The path may now name a different file, while the watch is still on the old one.
      watches.files.markOpened(path);
    }
    if (!paths || watches.changed.size > MAX_REPORTED) this.#dropWatches();
  }

  #tick(watches: Watches): void {
    this.#collect(watches);
    const isDue = watches.files.needsRenewal && performance.now() >= this.#restsUntil;
    if (isDue && watches === this.#watches && !this.#background) this.#inBackground(this.#renew(watches));
  }

  #dropWatches(): void {
    if (!this.#watches) return;
    clearInterval(this.#watches.timer);
    this.#watches.folders.close();
    this.#watches.files.close();
    this.#watches = undefined;
    this.fallbackReason = "the folders are being watched anew";
  }

  #inBackground(work: Promise<void>): void {
    this.#background = work.catch((error) => {
      this.#failures++;
      this.#dropWatches();
      this.fallbackReason = `the folders cannot be watched: ${messageOf(error)}`;
    }).finally(() => this.#background = undefined);
  }

  async #sleep(milliseconds: number): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(this.#wake = resolve, milliseconds);
    if (!this.#isClosed) await promise;
    clearTimeout(timer);
  }

  #pauseFor(watches: Watches): Pause {
    let sliceStart = performance.now();
    return async () => {
      if (performance.now() - sliceStart > SLICE_MS) {
        await this.#sleep(0);
        sliceStart = performance.now();
      }
      return !this.#isClosed && watches === this.#watches;
    };
  }

  async #restart(): Promise<void> {
    await this.#sleep(Math.min(RESTART_MS * 2 ** this.#failures, MAX_RESTART_MS));
    if (this.#isClosed) return;
    const watches: Watches = this.#watches = {
      folders: new FolderWatches(this.#workspace, this.#watcher, this.#mounts),
      files: new FileWatches(this.#workspace, this.#watcher, this.#files, this.#written),
      timer: setInterval(() => this.#tick(watches), TICK_MS),
      changed: new Set(),
      hasBaseline: false,
    };
    watches.folders.add(this.#unwatchedFolders(watches.folders));
    this.#sweptAt = Date.now();
    await watches.files.renew(this.#pauseFor(watches));
    if (watches !== this.#watches || this.#isClosed) return;
    this.#failures = 0;
    this.fallbackReason = undefined;
  }

  async #renew(watches: Watches): Promise<void> {
    const start = performance.now();
    await watches.files.renew(this.#pauseFor(watches));
    this.#restsUntil = performance.now() + REST_FACTOR * (performance.now() - start);
  }

  async #sweep(watches: Watches): Promise<void> {
    const since = this.#sweptAt - CLOCK_LAG_MS;
    this.#sweptAt = Date.now();
    await watches.files.sweep(since, this.#pauseFor(watches));
  }
}
