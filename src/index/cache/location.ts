/**
 * Where a work dir's index is stored. Each user has their own, even in a cache folder that they share, as under `sudo`:
 * an index holds names from every file that its user can read.
 */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { digestOfText } from "../../workspace/digest.ts";
import {
  absoluteFrom,
  childOf,
  destinationOf,
  isWithin,
  nameOf,
  nearestExisting,
  parentOf,
} from "../../workspace/paths.ts";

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

/** This user's cache folder among the temporary files. It is undefined below `/dev`, which Deno's sandbox cannot open. */
function temporaryCacheOf({ tempDir }: Settings): string | undefined {
  const folder = tempDir && destinationOf(absoluteFrom(host.cwd(), tempDir));
  return folder && !isWithin(folder, "/dev") ? childOf(folder, `fastcontext-cache-${userOf(folder)}`) : undefined;
}

/** The folders that may hold indexes: the temporary cache folder, if this user has made one, and the usual one. */
export function cacheFoldersOf(settings: Settings): string[] {
  const temporary = temporaryCacheOf(settings);
  return [temporary && isOwn(temporary) && temporary, cacheFolderOf(settings)].flatMap((folder) => folder || []);
}

export function indexFolderIn(cache: string, root: string): string {
  const label = nameOf(root).replace(/[^\w.-]/g, "").slice(0, 16);
  return childOf(cache, `${label}-${digestOfText(`${userOf(cache)}:${root}`).toString(16).padStart(14, "0")}`);
}

/** The usual folder for the index of `root`. Undefined if there is no cache folder, or if it lies inside the work dir. */
export function indexFolderOf(root: string, settings: Settings): string | undefined {
  const cache = cacheFolderOf(settings);
  return cache === undefined || isWithin(cache, root) ? undefined : indexFolderIn(cache, root);
}

/** A sandbox can refuse writes that a folder's permissions allow, so the only test is to write. */
function canWriteIn(folder: string): boolean {
  const probe = childOf(folder, `.fastcontext-probe-${Math.random()}`);
  try {
    host.writeFile(probe, new Uint8Array());
    host.remove(probe);
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether an index folder belongs to this user. Another user's folder is never written or trusted, whatever its name.
 */
export function isOwn(folder: string): boolean {
  const info = host.info(folder);
  return info?.kind === "folder" && info.owner === userOf(parentOf(folder));
}

/** Creates an index folder if it is missing, and makes it private. Returns whether this user owns it and can write to it. */
function claimFolder(folder: string): boolean {
  try {
    host.makePrivateFolder(folder);
    if (!isOwn(folder)) return false;
    host.restrictToOwner(folder);
    return canWriteIn(folder);
  } catch {
    return false;
  }
}

/** Anyone can create the temporary cache folder before we do, so its owner is checked, and it must not be a symlink. */
function claimTemporaryFolder(root: string, settings: Settings): string | undefined {
  const cache = temporaryCacheOf(settings);
  if (cache === undefined || isWithin(cache, root) || (host.info(cache) && !isOwn(cache))) return undefined;
  const folder = indexFolderIn(cache, root);
  return claimFolder(folder) && isOwn(cache) ? folder : undefined;
}

export interface IndexFolders {
  /** Where the index, or its changes, are written. Undefined if they must be kept in memory. */
  writable?: string;
  /** The usual folder, if it holds an index but cannot be written. */
  readOnly?: string;
}

/** Decides where the index of `root` is kept, and creates that folder. */
export function claimIndexFolders(root: string, settings: Settings): IndexFolders {
  const usual = indexFolderOf(root, settings);
  if (usual === undefined && settings.cacheDir !== undefined) return {};
  if (usual !== undefined && claimFolder(usual)) return { writable: usual };
  const hasIndex = usual !== undefined && isOwn(usual) && host.info(databaseIn(usual)) !== undefined;
  return { writable: claimTemporaryFolder(root, settings), readOnly: hasIndex ? usual : undefined };
}

/** The same decision, for a command that may never build an index: a usual folder that is missing is not created. */
export function planIndexFolders(root: string, settings: Settings): IndexFolders {
  const usual = indexFolderOf(root, settings);
  const canBeMade = usual !== undefined && !host.info(usual) && canWriteIn(nearestExisting(usual) || "/");
  return canBeMade ? { writable: usual } : claimIndexFolders(root, settings);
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
