/**
 * Where a work dir's index is stored. Each user has their own, even in a cache folder that they share, as under `sudo`:
 * an index holds names from every file that its user can read.
 */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { digestOfText } from "../../workspace/digest.ts";
import { absoluteFrom, childOf, destinationOf, isWithin, nameOf, parentOf } from "../../workspace/paths.ts";

/** The names of index folders. Nothing else is ever removed from the cache folder. */
const INDEX_FOLDER_NAME = /^[\w.-]*-[0-9a-f]{14}$/;

/** The real, absolute path of the folder that holds every index. */
export function cacheFolderOf({ cacheDir }: Settings): string | undefined {
  return cacheDir && destinationOf(absoluteFrom(host.cwd(), cacheDir));
}

let learnedUser: number | undefined;

/**
 * The user's id. Deno reveals it only with `--allow-sys`, so otherwise it is read from the owner of a newly made
 * folder.
 */
function userOf(cache: string): number | undefined {
  const known = host.userId() ?? learnedUser;
  if (known !== undefined) return known;
  const probe = childOf(cache, crypto.randomUUID());
  try {
    host.makePrivateFolder(probe);
    learnedUser = host.info(probe)?.owner;
    host.remove(probe);
  } catch {
    // If no folder can be made there, no index can be stored there either.
  }
  return learnedUser;
}

/** The folder for the index of `root`. Undefined if there is no cache folder, or if it lies inside the work dir. */
export function indexFolderOf(root: string, settings: Settings): string | undefined {
  const cache = cacheFolderOf(settings);
  if (cache === undefined || isWithin(cache, root)) return undefined;
  const label = nameOf(root).replace(/[^\w.-]/g, "").slice(0, 16);
  return childOf(cache, `${label}-${digestOfText(`${userOf(cache)}:${root}`).toString(16).padStart(14, "0")}`);
}

/**
 * Whether an index folder belongs to this user. Another user's folder is never written or trusted, whatever its name.
 */
export function isOwn(folder: string): boolean {
  const info = host.info(folder);
  return info?.kind === "folder" && info.owner === userOf(parentOf(folder));
}

/**
 * Creates an index folder if it is missing, and makes it private. Returns false if it belongs to someone else or cannot
 * be made.
 */
export function claimFolder(folder: string): boolean {
  try {
    host.makePrivateFolder(folder);
    if (!isOwn(folder)) return false;
    host.restrictToOwner(folder);
    return true;
  } catch {
    return false;
  }
}

/** The folders in the cache that hold an index or what is left of one. */
export function indexFoldersIn(cache: string): string[] {
  return host.list(cache)
    .filter(({ name, kind }) => kind === "folder" && INDEX_FOLDER_NAME.test(name))
    .map(({ name }) => childOf(cache, name))
    .filter((folder) => host.info(databaseIn(folder)) || host.info(workDirFileIn(folder)));
}

export function databaseIn(folder: string): string {
  return `${folder}/index.db`;
}

export function workDirFileIn(folder: string): string {
  return `${folder}/work-dir`;
}

export function lockIn(folder: string): string {
  return `${folder}/lock`;
}

export function removeDatabase(folder: string): void {
  host.remove(databaseIn(folder));
  host.remove(`${databaseIn(folder)}-journal`);
}

/** Removes the files of an index, and its folder if nothing else is in it. */
export function removeIndex(folder: string): void {
  removeDatabase(folder);
  host.remove(workDirFileIn(folder));
  host.remove(lockIn(folder));
  if (host.list(folder).length === 0) host.remove(folder);
}
