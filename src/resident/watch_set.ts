/**
 * The watches on the folders of one work dir, and the barrier that waits for their events.
 *
 * Linux queues all of a process's events in the order in which they happened. So once the event for a marker that was
 * touched just now has arrived, so has the event for every earlier write. A set that has missed anything, or that saw one of
 * its folders move, is broken for good, and its owner makes a new one.
 */
import { host } from "../host/mod.ts";
import { setMode } from "../host/mode.ts";
import type { Watch, Watcher } from "../host/watch.ts";
import { isWithin, prefixOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

const BARRIER_MS = 250;
/** Bun drops an event that repeats the one before, so a path stays suspect until this long after its last event. */
const REPEAT_MS = 100;
/** Past this many paths, checking every file is no slower. */
const MAX_REPORTED = 20_000;
/** Each batch of new folders adds a watch, and on Deno every watch costs every event some time. */
const MAX_WATCHES = 12;

export class WatchSet {
  /** The watched folders, relative to the work dir. */
  readonly folders: Set<string> = new Set();
  /** Called when the set breaks. */
  onBreak?: () => void;
  #isBroken = false;
  readonly #workspace: Workspace;
  readonly #markers: string;
  /**
   * They take turns, since Bun drops a repeated event. They stay, since Deno compares the path of an entry that has gone
   * with every watched folder.
   */
  readonly #markerPair: string[];
  readonly #watcher: Watcher;
  readonly #rootInode: number | undefined;
  readonly #watches: Watch[] = [];
  /** The time of each path's last event. */
  readonly #reported = new Map<string, number>();
  #barrier?: { marker: string; awaited: Set<number>; pass(): void };

  /** `markers` is the real path of a folder outside the work dir. */
  constructor(workspace: Workspace, markers: string, watcher: Watcher) {
    this.#workspace = workspace;
    this.#markers = markers;
    this.#markerPair = Array.from({ length: 2 }, () => `${markers}/${Math.random().toString(36).slice(2)}`);
    this.#markerPair.forEach(host.makePrivateFolder);
    this.#watcher = watcher;
    this.#rootInode = host.info(workspace.root)?.inode;
  }

  get isBroken(): boolean {
    return this.#isBroken;
  }

  get isFull(): boolean {
    return this.#watches.length >= MAX_WATCHES;
  }

  /** Give parents before their children, so that no folder can be swapped unseen. Throws if a watch fails. */
  add(folders: readonly string[]): void {
    const position = this.#watches.length;
    const paths = [this.#markers, ...folders.map((folder) => this.#workspace.absolute(folder))];
    this.#watches.push(this.#watcher.watch(paths, (path) => this.#hear(position, path)));
    for (const folder of folders) this.folders.add(folder);
  }

  report(path: string): void {
    this.#reported.set(path, performance.now());
    if (this.#reported.size > MAX_REPORTED) this.break();
  }

  /** The paths that changed since the last call, up to now. Undefined if some may be missing. */
  async take(): Promise<Set<string> | undefined> {
    const askedAt = performance.now();
    // No watched folder sees one of the work dir's ancestors move.
    if (host.info(this.#workspace.root)?.inode !== this.#rootInode) this.break();
    if (!this.#isBroken) await this.#passBarrier();
    const paths = new Set(this.#reported.keys());
    for (const [path, time] of this.#reported) if (askedAt - time > REPEAT_MS) this.#reported.delete(path);
    return this.#isBroken ? undefined : paths;
  }

  break(): void {
    if (this.#isBroken) return;
    this.#isBroken = true;
    this.#reported.clear();
    this.#barrier?.pass();
    this.onBreak?.();
  }

  async close(): Promise<void> {
    this.onBreak = undefined;
    this.break();
    await Promise.all(this.#watches.splice(0).map((watch) => watch.close()));
    this.#markerPair.splice(0).forEach(host.remove);
  }

  #hear(position: number, absolute: string | undefined): void {
    if (this.#isBroken) return;
    if (absolute === undefined || absolute === this.#markers) return this.break();
    if (absolute === this.#barrier?.marker) {
      this.#barrier.awaited.delete(position);
      if (this.#barrier.awaited.size === 0) this.#barrier.pass();
    } else if (isWithin(absolute, this.#workspace.root)) {
      const path = absolute.slice(prefixOf(this.#workspace.root).length);
      if (this.folders.has(path)) this.break();
      else this.report(path);
    }
  }

  async #passBarrier(): Promise<void> {
    const marker = this.#markerPair.reverse()[0]!;
    const { promise, resolve } = Promise.withResolvers<void>();
    // Deno gives each watch a queue of its own, so the marker must come through every one.
    this.#barrier = { marker, awaited: new Set(this.#watches.keys()), pass: resolve };
    const timer = setTimeout(() => this.break(), BARRIER_MS);
    try {
      setMode(marker, 0o700);
      await promise;
    } catch {
      this.break();
    } finally {
      clearTimeout(timer);
      this.#barrier = undefined;
    }
  }
}
