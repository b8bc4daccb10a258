/** Where a work dir's index is stored. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { digestOfText } from "../workspace/digest.ts";
import { absoluteFrom, childOf, destinationOf, isWithin, nameOf } from "../workspace/paths.ts";

/** The names of index folders. `clean --all` removes nothing else from the cache folder. */
export const INDEX_FOLDER_NAME = /^[\w.-]*-[0-9a-f]{14}$/;

/** The real, absolute path of the folder that holds every index. */
export function cacheFolderOf({ cacheDir }: Settings): string | undefined {
  return cacheDir && destinationOf(absoluteFrom(host.cwd(), cacheDir));
}

/** The folder for the index of `root`. Undefined if there is no cache folder, or if it lies inside the work dir. */
export function indexFolderOf(root: string, settings: Settings): string | undefined {
  const cache = cacheFolderOf(settings);
  if (cache === undefined || isWithin(cache, root)) return undefined;
  const label = nameOf(root).replace(/[^\w.-]/g, "").slice(0, 16);
  return childOf(cache, `${label}-${digestOfText(root).toString(16).padStart(14, "0")}`);
}

export function databaseIn(folder: string): string {
  return `${folder}/index.db`;
}

export function removeDatabase(folder: string): void {
  host.remove(databaseIn(folder));
  host.remove(`${databaseIn(folder)}-journal`);
}
