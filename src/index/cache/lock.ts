/**
 * Keeps an index from being removed while it is in use. The file `lock` in its folder is an empty SQLite database, and
 * each process that has the index open holds a read lock on it. SQLite's locks are the only ones that both runtimes
 * offer, and they are released when their process ends.
 */
import { DatabaseSync } from "node:sqlite";
import { guarded, StoreError } from "../store/store.ts";
import { lockIn } from "./location.ts";

export interface Lock {
  close(): void;
}

/** Throws a `busy` error if the lock is taken. Returns undefined if locks do not work in this folder. */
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
