/**
 * Finds the writes that a folder's watch does not hear of: those through a hard link in another folder, and those
 * through a memory mapping. Both need the file to be opened first, so each file has a watch that fires, once, when it is
 * opened. A file is then in one of three states:
 *
 * | state   | meaning                                                          | each query            |
 * | ------- | ---------------------------------------------------------------- | --------------------- |
 * | quiet   | no process had it open for writing, and none has opened it since | skips it              |
 * | opened  | it is new, or its watch has fired                                | compares its stamp    |
 * | written | a process has it open for writing, or did a moment ago           | compares its content  |
 *
 * A stamp would not do for the last, since a second write to a mapped page changes no time. `renew` makes files quiet
 * again, in the background.
 *
 * Asking the kernel for a lease would tell of every writer, also another user's. But that opens the file, so two
 * resident processes on one tree would fire each other's watches for ever.
 */
import { host } from "../host/mod.ts";
import type { Watcher } from "../host/watch.ts";
import { prefixOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Lets queries run between the steps of background work. Resolves to false if that work should stop. */
export type Pause = () => Promise<boolean>;

const FILES_PER_STEP = 200;
/** The user's editor and other tools need watches too. */
const SHARE_OF_WATCHES = 0.5;
/**
 * A watch may be refused because its file is unreadable or was just removed. This many refusals in a row mean that the
 * system has no watches left.
 */
const MAX_REFUSED_IN_A_ROW = 100;

function* inSteps(paths: readonly string[]): Generator<string[]> {
  for (let start = 0; start < paths.length; start += FILES_PER_STEP) yield paths.slice(start, start + FILES_PER_STEP);
}

export class FileWatches {
  readonly #workspace: Workspace;
  readonly #watcher: Watcher;
  /** The files to watch. The feed keeps this set current, and calls `markOpened` for each file that it adds. */
  readonly #files: ReadonlySet<string>;
  #queue: number | undefined;
  /**
   * The opened files, in three groups: waiting for the next renewal, part of the current one, and refused a watch in
   * the last one.
   */
  #opened: Set<string>;
  #renewing = new Set<string>();
  #refused = new Set<string>();
  readonly #written: Set<string>;
  /** Files that stopped being opened or written since the last query. They need one more check. */
  #wereOpened = new Set<string>();
  #wereWritten = new Set<string>();
  #isClosed = false;

  /**
   * `written` is the set of files in the state "written". The feed owns it, so that it survives when the watches are
   * replaced.
   */
  constructor(workspace: Workspace, watcher: Watcher, files: ReadonlySet<string>, written: Set<string>) {
    this.#written = written;
    this.#workspace = workspace;
    this.#watcher = watcher;
    this.#files = files;
    this.#opened = new Set(files);
  }

  get needsRenewal(): boolean {
    return this.#opened.size > 0;
  }

  markOpened(path: string): void {
    if (this.#files.has(path)) this.#opened.add(path);
  }

  markWritten(path: string): void {
    this.markOpened(path);
    if (this.#files.has(path)) this.#written.add(path);
  }

  forget(path: string): void {
    this.#opened.delete(path);
    this.#refused.delete(path);
  }

  /** What the next query must check, as of the last `collect`. A path may be in several of the sets. */
  take(): { opened: Set<string>[]; written: Set<string>[] } {
    const opened = [this.#opened, this.#renewing, this.#refused, this.#wereOpened];
    const written = [this.#written, this.#wereWritten];
    this.#wereOpened = new Set();
    this.#wereWritten = new Set();
    return { opened, written };
  }

  /** Empties the kernel's queue. If it overflowed, as when a program reads a large tree, any file may have been opened. */
  collect(): void {
    if (this.#queue === undefined) return;
    const fired = this.#watcher.take(this.#queue);
    const prefix = prefixOf(this.#workspace.root);
    for (const absolute of fired ?? []) this.markOpened(absolute.slice(prefix.length));
    if (fired) return;
    this.#closeQueue();
    this.#opened = new Set(this.#files);
  }

  /** Watches the opened files again, and then finds which of them are open for writing. Throws if watches run out. */
  async renew(pause: Pause): Promise<void> {
    if (this.#files.size > SHARE_OF_WATCHES * this.#watcher.limit()) {
      throw new Error(`${this.#files.size} files would take over half of fs.inotify.max_user_watches`);
    }
    this.#renewing = this.#opened;
    this.#opened = new Set();
    const inodes = await this.#watch([...this.#renewing], pause);
    const writable = inodes && await this.#findWritable(pause);
    if (!writable) return;
    for (const [path, inode] of inodes) {
      if (!this.#files.has(path)) continue;
      this.#wereOpened.add(path);
      if (writable.has(inode)) this.#written.add(path);
      else if (!this.#opened.has(path) && this.#written.delete(path)) this.#wereWritten.add(path);
    }
    this.#renewing = new Set();
  }

  /** Finds the files that changed after the time `since` through a mapping in a process that `/proc` does not show. */
  async sweep(since: number, pause: Pause): Promise<void> {
    for (const paths of inSteps([...this.#files])) {
      for (const path of paths) {
        const info = host.info(this.#workspace.absolute(path));
        if (info && info.changedAt >= since) this.#wereOpened.add(path);
      }
      if (!await pause()) return;
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#closeQueue();
  }

  #closeQueue(): void {
    if (this.#queue !== undefined) this.#watcher.close(this.#queue);
    this.#queue = undefined;
  }

  /** The inode numbers of the files that are now watched. Undefined if it was stopped. */
  async #watch(files: string[], pause: Pause): Promise<Map<string, number> | undefined> {
    const inodes = new Map<string, number>();
    let refusedInARow = 0;
    for (const paths of inSteps(files)) {
      if (this.#isClosed) return undefined;
      this.#queue ??= this.#watcher.open(false);
      const added = this.#watcher.addFiles(this.#queue, paths.map((path) => this.#workspace.absolute(path)));
      for (const [i, path] of paths.entries()) {
        const inode = added[i];
        if (inode) {
          inodes.set(path, inode);
          this.#refused.delete(path);
          refusedInARow = 0;
        } else if (this.#files.has(path)) {
          this.#refused.add(path);
          if (host.info(this.#workspace.absolute(path))) refusedInARow++;
        }
      }
      if (refusedInARow > MAX_REFUSED_IN_A_ROW) throw new Error("no watches are left; see fs.inotify.max_user_watches");
      if (!await pause()) return undefined;
    }
    return inodes;
  }

  /** The inode numbers of all files that are open for writing. Undefined if it was stopped. */
  async #findWritable(pause: Pause): Promise<Set<number> | undefined> {
    const writable = new Set<number>();
    for (const process of this.#watcher.listProcesses()) {
      for (const inode of this.#watcher.inodesOpenForWriting(process)) writable.add(inode);
      if (!await pause()) return undefined;
    }
    return writable;
  }
}
