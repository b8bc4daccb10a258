/**
 * Checked values in SQLite, which gives atomic commits and locks that die with their process.
 *
 * SQLite does not notice a damaged byte inside a value, so each one ends with a checksum of its content, seeded by its
 * key and by a version that the caller chooses. A value that is damaged, or of another version, reads as missing.
 * The journal is a rollback journal: a first build is then written once, where a write-ahead log writes it twice.
 */
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { murmurHash } from "../../host/checksum.ts";
import { host } from "../../host/mod.ts";
import { digestOfText } from "../../workspace/digest.ts";
import { messageOf } from "../../workspace/errors.ts";

/**
 * What went wrong. A `busy` store can be tried again later, and a `damaged` one is deleted and rebuilt. Anything else,
 * such as a full disk, missing permission or an unknown error, is `unusable`, and the file is left alone.
 */
export type StoreFault = "busy" | "damaged" | "unusable";

export class StoreError extends Error {
  readonly fault: StoreFault;

  constructor(fault: StoreFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** Blocks of postings have numbers, and everything else has a name. */
export type Key = string | number;

const CHECKSUM_BYTES = 8;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value BLOB);
  CREATE TABLE IF NOT EXISTS blocks (key INTEGER PRIMARY KEY, value BLOB)`;

function tableOf(key: Key): string {
  return typeof key === "string" ? "records" : "blocks";
}

function checksumOf(key: Key, version: number, value: Uint8Array): number {
  return murmurHash(value, digestOfText(String(key), version) >>> 0);
}

/**
 * SQLite's messages for a damaged file or schema. They include `readonly`, which SQLite also reports for a file that
 * was deleted while it was open, and for one with a damaged header.
 */
const DAMAGE =
  /malformed|corrupt|not a database|file format|readonly|no such (table|column)|has \d+ columns|already (exists|an index)|constraint failed|datatype mismatch/i;

/** Classifies an error by its message, since the runtimes do not always pass on SQLite's result code. */
function faultOf(message: string): StoreFault {
  if (/locked|busy/i.test(message)) return "busy";
  return DAMAGE.test(message) ? "damaged" : "unusable";
}

/** Runs a call to SQLite, and throws its failure as a `StoreError`. */
export function guarded<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof StoreError ? error : new StoreError(faultOf(messageOf(error)), messageOf(error));
  }
}

/** Reads from a base store. One that is broken counts as empty, since we cannot repair it. */
function unlessBroken<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof StoreError) || error.fault === "busy") throw error;
  }
}

export interface StoreOptions {
  isReadOnly?: boolean;
  /**
   * A read-only database to lay this store over. A value that this store lacks is read from there. Deleting a value
   * does not hide it in the base, which does no harm, since a caller asks only for the versions that it expects.
   */
  base?: string;
}

export class Store {
  readonly #base?: Store;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #inTransaction = false;

  /** Without a file, the store is in memory. */
  constructor(file?: string, { isReadOnly = false, base }: StoreOptions = {}) {
    // `auto_vacuum` shrinks the file when values are deleted. Setting it is a write, and works only on an empty file.
    const shrinking = file !== undefined && !host.info(file)?.size ? "PRAGMA auto_vacuum = FULL;" : "";
    const database = this.#database = guarded(() => new DatabaseSync(file ?? ":memory:", { readOnly: isReadOnly }));
    try {
      this.#run("PRAGMA busy_timeout = 20");
      // A crash of the system may leave a torn file, which the checksums expose. The index is a cache: nothing is lost.
      if (!isReadOnly) this.#run(`PRAGMA page_size = 8192; PRAGMA synchronous = OFF; ${shrinking} ${SCHEMA}`);
      // A sandbox may not write SQLite's temporary files, so what would go into them stays in memory.
      this.#run("PRAGMA temp_store = MEMORY");
      if (base !== undefined) this.#base = unlessBroken(() => new Store(base, { isReadOnly: true }));
    } catch (error) {
      database.close();
      throw error;
    }
  }

  get(key: Key, version: number): Uint8Array | undefined {
    return this.#getOwn(key, version) ?? unlessBroken(() => this.#base?.get(key, version));
  }

  #getOwn(key: Key, version: number): Uint8Array | undefined {
    const stored = guarded(() => this.#prepare(`SELECT value FROM ${tableOf(key)} WHERE key = ?`).get(key))?.value;
    if (!(stored instanceof Uint8Array) || stored.length < CHECKSUM_BYTES) return undefined;
    const value = stored.subarray(0, -CHECKSUM_BYTES);
    const checksum = new DataView(stored.buffer, stored.byteOffset).getFloat64(value.length);
    return checksum === checksumOf(key, version, value) ? value : undefined;
  }

  /** Like `get`, but a missing value means that the index is damaged. */
  need(key: Key, version: number): Uint8Array {
    const value = this.get(key, version);
    if (!value) throw new StoreError("damaged", `the index has no valid entry ${key}`);
    return value;
  }

  put(key: Key, version: number, value: Uint8Array): void {
    const stored = new Uint8Array(value.length + CHECKSUM_BYTES);
    stored.set(value);
    new DataView(stored.buffer).setFloat64(value.length, checksumOf(key, version, value));
    guarded(() => this.#prepare(`INSERT OR REPLACE INTO ${tableOf(key)} VALUES (?, ?)`).run(key, stored));
  }

  /** Deletes the keys from `first` to `last`. */
  delete(first: Key, last: Key = first): void {
    guarded(() => this.#prepare(`DELETE FROM ${tableOf(first)} WHERE key BETWEEN ? AND ?`).run(first, last));
  }

  /** The keys from `first` to `last`. */
  keys(first: string, last: string): Set<string> {
    const rows = guarded(() => this.#prepare("SELECT key FROM records WHERE key BETWEEN ? AND ?").all(first, last));
    return new Set([...rows.map(({ key }) => String(key)), ...unlessBroken(() => this.#base?.keys(first, last)) ?? []]);
  }

  clear(): void {
    this.#run("DELETE FROM records; DELETE FROM blocks");
  }

  /**
   * Runs several reads or writes in one transaction, which takes the lock only once. It joins a transaction that is
   * already open.
   */
  transaction<Result>(action: () => Result): Result {
    if (this.#inTransaction) return action();
    this.#begin("BEGIN");
    try {
      const result = this.#base ? this.#base.transaction(action) : action();
      this.#commit();
      return result;
    } finally {
      this.#rollBackIfOpen();
    }
  }

  /** Runs `action` while no other process can write, and commits all of it or nothing. */
  async write<Result>(action: () => Promise<Result>): Promise<Result> {
    this.#begin("BEGIN IMMEDIATE");
    try {
      // Wait longer for readers here: they finish within milliseconds, and giving up would discard a whole build.
      this.#run("PRAGMA busy_timeout = 2000");
      const result = await action();
      this.#commit();
      return result;
    } finally {
      this.#rollBackIfOpen();
      this.#run("PRAGMA busy_timeout = 20");
    }
  }

  close(): void {
    this.#database.close();
    this.#base?.close();
  }

  #begin(sql: string): void {
    this.#run(sql);
    this.#inTransaction = true;
  }

  #commit(): void {
    this.#run("COMMIT");
    this.#inTransaction = false;
  }

  #rollBackIfOpen(): void {
    if (!this.#inTransaction) return;
    this.#inTransaction = false;
    try {
      this.#run("ROLLBACK");
    } catch {
      // After some failures, such as a full disk, SQLite has rolled back already.
    }
  }

  #run(sql: string): void {
    guarded(() => this.#database.exec(sql));
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#database.prepare(sql));
    return statement;
  }
}

export function encodeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

const decoder = new TextDecoder();

export function decodeJson<Value>(bytes: Uint8Array): Value {
  return JSON.parse(decoder.decode(bytes));
}
