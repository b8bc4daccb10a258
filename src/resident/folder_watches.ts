/**
 * The watches on the folders of one work dir. They are of no further use once they have lost an event, or once a watched
 * folder has moved or a mount has changed. `take` then says so, and the owner makes new ones.
 */
import { host } from "../host/mod.ts";
import { MOUNT_LIST, type Watcher } from "../host/watch.ts";
import { prefixOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { findMounts, type Mount, mountsAround, whyUnwatchable } from "./mounts.ts";

export class FolderWatches {
  /** The watched folders, relative to the work dir. */
  readonly folders: Set<string> = new Set();
  readonly #workspace: Workspace;
  readonly #watcher: Watcher;
  readonly #queue: number;
  readonly #rootInode: number | undefined;
  readonly #listMounts: () => readonly Mount[];
  readonly #mounts: string;

  /** Throws if the work dir is on a file system whose changes this kernel may not see. */
  constructor(workspace: Workspace, watcher: Watcher, mounts?: readonly Mount[]) {
    this.#workspace = workspace;
    this.#watcher = watcher;
    this.#listMounts = () => mounts ?? findMounts();
    const current = this.#listMounts();
    const reason = whyUnwatchable(workspace.root, current);
    if (reason) throw new Error(reason);
    this.#mounts = mountsAround(workspace.root, current);
    this.#rootInode = host.info(workspace.root)?.inode;
    this.#queue = watcher.open(true);
    if (!this.#hasOtherMounts()) return;
    // The queue reports only the mounts that are made after it was opened.
    this.close();
    throw new Error("the mounts are changing");
  }

  /** Give parents before their children, so that no folder can be swapped unseen. Throws if a watch fails. */
  add(folders: readonly string[]): void {
    this.#watcher.addFolders(this.#queue, folders.map((folder) => this.#workspace.absolute(folder)));
    for (const folder of folders) this.folders.add(folder);
  }

  /** The paths that changed since the last call. Undefined if the watches can no longer be relied on. */
  take(): string[] | undefined {
    const { root } = this.#workspace;
    // If an ancestor of the work dir is moved, no watch reports it.
    if (host.info(root)?.inode !== this.#rootInode) return undefined;
    const events = this.#watcher.take(this.#queue);
    if (!events || (events.includes(MOUNT_LIST) && this.#hasOtherMounts())) return undefined;
    const paths = events.filter((path) => path !== MOUNT_LIST).map((path) => path.slice(prefixOf(root).length));
    return paths.some((path) => this.folders.has(path)) ? undefined : paths;
  }

  close(): void {
    this.#watcher.close(this.#queue);
  }

  #hasOtherMounts(): boolean {
    return mountsAround(this.#workspace.root, this.#listMounts()) !== this.#mounts;
  }
}
