/**
 * Records which indexes are in use, and when each was last used, so that the cache can be tidied. Beside its database,
 * the folder of an index holds two files:
 *
 *     work-dir    the path of the work dir; the file's modification time is the index's last use
 *     lock        an empty SQLite database, on which each process that has the index open holds a read lock
 *
 * SQLite's locks are the only ones that both runtimes offer, and they end with their process.
 */
import { DatabaseSync } from "node:sqlite";
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { lockIn, workDirFileIn } from "./location.ts";
import { guarded, StoreError } from "../store/store.ts";

/** A use is recorded, and the cache is tidied, at most this often for one index. */
export const RECORD_MS = 60_000;

export interface Lock {
  close(): void;
}

/** Throws a `StoreError` whose fault is `busy` if the lock is taken. A folder where locks do not work goes without. */
function lock(folder: string, sql: string): Lock | undefined {
  let database: DatabaseSync | undefined;
  try {
    guarded(() => (database = new DatabaseSync(lockIn(folder))).exec(sql));
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof StoreError && error.fault === "busy") throw error;
    return undefined;
  }
}

export function lockForUse(folder: string): Lock | undefined {
  return lock(folder, "BEGIN; PRAGMA schema_version");
}

export function lockForRemoval(folder: string): Lock | undefined {
  return lock(folder, "BEGIN EXCLUSIVE");
}

/** Returns false, and writes nothing, if a use was recorded a short while ago. */
export function recordUse(folder: string, root: string): boolean {
  const recordedAt = host.info(workDirFileIn(folder))?.modifiedAt ?? 0;
  if (Math.abs(Date.now() - recordedAt) < RECORD_MS) return false;
  try {
    host.writeFile(workDirFileIn(folder), new TextEncoder().encode(root));
  } catch {
    // The disk may be full, and then tidying helps all the more.
  }
  return true;
}

/** A sandbox, which can reach only its own indexes, replaces this with a call to its launcher. */
export const cacheTidier = {
  tidy: async (settings: Settings): Promise<void> => (await import("./tidy_cache.ts")).tidyCache(settings),
};
