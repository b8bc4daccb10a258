/**
 * The watches on the folders of one work dir. A set that has missed anything, or that saw one of its folders move, is
 * broken for good, and its owner makes a new one.
 */
import { host } from "../host/mod.ts";
import type { Watcher } from "../host/watch.ts";
import { prefixOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Events are collected this often between queries, so that the kernel's queue, of 16,384, seldom overflows. */
const COLLECT_MS = 1000;
/** Past this many paths, checking every file is no slower. */
const MAX_REPORTED = 20_000;

export class WatchSet {
  /** The watched folders, relative to the work dir. */
  readonly folders: Set<string> = new Set();
  /** Called when the set breaks. */
  onBreak?: () => void;
  #isBroken = false;
  readonly #workspace: Workspace;
  readonly #watcher: Watcher;
  readonly #queue: number;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #rootInode: number | undefined;
  #reported = new Set<string>();

  constructor(workspace: Workspace, watcher: Watcher) {
    this.#workspace = workspace;
    this.#watcher = watcher;
    this.#queue = watcher.open();
    this.#timer = setInterval(() => this.#collect(), COLLECT_MS);
    this.#rootInode = host.info(workspace.root)?.inode;
  }

  get isBroken(): boolean {
    return this.#isBroken;
  }

  /** Give parents before their children, so that no folder can be swapped unseen. Throws if a watch fails. */
  add(folders: readonly string[]): void {
    this.#watcher.add(this.#queue, folders.map((folder) => this.#workspace.absolute(folder)));
    for (const folder of folders) this.folders.add(folder);
  }

  report(path: string): void {
    if (this.#reported.add(path).size > MAX_REPORTED) this.break();
  }

  /** The paths that changed since the last call, up to now. Undefined if some may be missing. */
  take(): Set<string> | undefined {
    // No watched folder sees one of the work dir's ancestors move.
    if (host.info(this.#workspace.root)?.inode !== this.#rootInode) this.break();
    this.#collect();
    const paths = this.#reported;
    this.#reported = new Set();
    return this.#isBroken ? undefined : paths;
  }

  /** Lets go of the watches, which other programs may need. */
  break(): void {
    if (this.#isBroken) return;
    this.#isBroken = true;
    this.#reported.clear();
    clearInterval(this.#timer);
    this.#watcher.close(this.#queue);
    this.onBreak?.();
  }

  #collect(): void {
    if (this.#isBroken) return;
    const changed = this.#watcher.take(this.#queue);
    if (!changed) return this.break();
    for (const absolute of changed) {
      const path = absolute.slice(prefixOf(this.#workspace.root).length);
      if (this.folders.has(path)) return this.break();
      this.report(path);
    }
  }
}
