/** Keeps the cache from growing without end. It removes only this user's indexes, and none that a process has open. */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { decode } from "../../workspace/text.ts";
import {
  cacheFoldersOf,
  databaseIn,
  indexFoldersIn,
  isOwn,
  removeDatabase,
  removeIndex,
  workDirFileIn,
} from "./location.ts";
import { lockForRemoval } from "./lock.ts";

const DEFAULT_LIMIT_MIB = 2048;
/** An index with no record of its work dir is from an older release, or its first build was cut short. */
const UNRECORDED_LIFE_MS = 24 * 3600_000;

interface StoredIndex {
  folder: string;
  bytes: number;
  usedAt: number;
  isAbandoned: boolean;
}

function describe(folder: string): StoredIndex {
  const database = host.info(databaseIn(folder));
  const record = host.info(workDirFileIn(folder));
  const usedAt = (record ?? database)?.modifiedAt ?? 0;
  const isAbandoned = record?.kind === "file" && record.size > 0
    ? host.info(decode(host.readFile(workDirFileIn(folder))))?.kind !== "folder"
    : Date.now() - usedAt > UNRECORDED_LIFE_MS;
  return { folder, bytes: database?.size ?? 0, usedAt, isAbandoned };
}

function removeIfUnused(folder: string): void {
  const lock = lockForRemoval(folder);
  try {
    removeDatabase(folder);
  } finally {
    lock?.close();
  }
  // Windows removes no file that is open, so the lock goes last.
  removeIndex(folder);
}

/** Undefined if `action` fails: an index may be in use or being removed, and tidying must never fail a query. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Removes the indexes of work dirs that have gone, and then the least recently used while the cache is over its limit. */
function tidyFolder(cache: string, settings: Settings): void {
  const indexes = (attempt(() => indexFoldersIn(cache).filter(isOwn)) ?? [])
    .flatMap((folder) => attempt(() => describe(folder)) ?? [])
    .sort((a, b) => Number(b.isAbandoned) - Number(a.isAbandoned) || a.usedAt - b.usedAt);
  const limit = (settings.cacheLimitMiB ?? DEFAULT_LIMIT_MIB) * 2 ** 20;
  let total = indexes.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { folder, bytes, isAbandoned } of indexes) {
    if (!isAbandoned && total <= limit) return;
    attempt(() => {
      removeIfUnused(folder);
      total -= bytes;
    });
  }
}

export function tidyCache(settings: Settings): void {
  for (const cache of cacheFoldersOf(settings)) tidyFolder(cache, settings);
}
