/**
 * The index of one work dir. Each use first brings it up to date with the files. Trouble with the store never changes
 * an answer: the index waits for a busy store, rebuilds a damaged one, and works in memory if the store cannot be used.
 */
import { host } from "../host/mod.ts";
import { readSettings, type Settings } from "../host/settings.ts";
import { dismissSpare, startSpare } from "../host/workers.ts";
import { whileRunning } from "../languages/running_queries.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import type { FileTree, Suspects } from "../workspace/tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FactsCache } from "./facts/facts_cache.ts";
import { countAnalysed } from "./facts/facts_keys.ts";
import {
  cacheFoldersOf,
  claimIndexFolders,
  databaseIn,
  indexFolderIn,
  indexFolderOf,
  type IndexFolders,
  removeDatabase,
} from "./cache/location.ts";
import { type RelatedIndex, relatedIndexesOf } from "./cache/related.ts";
import type { KeptTexts } from "./kept_texts.ts";
import { readHead } from "./store/head.ts";
import type { Snapshot } from "./snapshot.ts";
import type { IndexState } from "./refresh/state.ts";
import { Store, StoreError } from "./store/store.ts";
import type { Changes, Focus } from "./refresh/find_changes.ts";
import { type Lock, lockForUse } from "./cache/lock.ts";
import { cacheTidier, RECORD_MS, recordUse } from "./cache/usage.ts";
import { statJob, statWorkerCount } from "./refresh/stat_workers.ts";

export interface IndexOptions {
  /** False keeps the index in memory: the stored one is neither read nor written. */
  cache?: boolean;
  settings?: Settings;
}

export interface UseOptions extends Task {
  focus?: Focus;
  /** Tidies the cache afterwards, even if that was done a moment ago. */
  tidiesCache?: boolean;
}

/** What may have changed since the last query. */
export interface ChangeReport {
  /** The paths whose stamps must be compared. Undefined if every path must be. */
  suspects: Suspects;
  /** Files whose content must be compared, since a write through a memory mapping can leave a stamp as it was. */
  written: ReadonlySet<string>;
  /** The suspects of which no folder's watch has told, so that they are still where they were. */
  onlyOpened?: ReadonlySet<string>;
}

/** The file set after a check. */
export interface FileSetUpdate {
  tree: Pick<FileTree, "folders" | "revision">;
  /**
   * The changes since the last check. Undefined if they are not known, as when another process has updated the index.
   */
  changes?: Changes;
  listFiles(): string[];
}

/** Tells a resident index what changed, so that it need not check every file. */
export interface ChangeFeed {
  /** Reports everything that was written, created or removed since the last call. */
  take(): ChangeReport;
  /** Called after each check. */
  follow(update: FileSetUpdate): void;
}

const NO_CHANGES: Changes = { added: [], edited: [], removed: [] };

/** How long to wait for another process's build before making one in memory. */
const MAX_LOCK_WAIT_MS = 20_000;
const RETRY_MS = 15;
const EMPTY_DATABASE_BYTES = 2 ** 15;
/** How often one query starts over on a store that is damaged or keeps changing under it. */
const MAX_RESTARTS = 3;

export class Index {
  readonly workspace: Workspace;
  readonly settings: Settings;
  feed?: ChangeFeed;
  /** Set only together with `feed`, since without one a search does not check the files that it means to read. */
  keptTexts?: KeptTexts;
  /** False if the caller asked for no cache, or if the store has failed for good. */
  #usesCache: boolean;
  /** The folder that the store is written to. Until the store is opened, it is the usual folder. */
  #folder: string | undefined;
  /** The database that the store is laid over, if the usual folder cannot be written. */
  #baseFile?: string;
  #hasBaseFailed = false;
  #related?: RelatedIndex[];
  #store?: Store;
  /** Keeps other processes from tidying this index away. */
  #lock?: Lock;
  #nextRecordAt = 0;
  /** The inode of the database file when the store opened it. */
  #inode?: number;
  #state?: IndexState;
  #checkedQuery?: symbol;
  #facts?: Promise<FactsCache>;
  /** Checks run one at a time, since each may write. */
  #lastCheck: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace, { cache = true, settings = readSettings() }: IndexOptions = {}) {
    if (!((settings.cacheLimitMiB ?? 0) >= 0)) throw new InputError("FASTCONTEXT_CACHE_MAX_MB takes a number from 0");
    this.workspace = workspace;
    this.settings = settings;
    this.#usesCache = cache;
    this.#folder = cache ? indexFolderOf(workspace.root, settings) : undefined;
  }

  /** The database file. Undefined while the index is kept in memory. */
  get file(): string | undefined {
    return this.#folder && databaseIn(this.#folder);
  }

  get baseFile(): string | undefined {
    return this.#baseFile;
  }

  /** The indexes of other work dirs whose segments and facts this one may copy. */
  get related(): RelatedIndex[] {
    return this.#related ??= this.#usesCache ? relatedIndexesOf(this.workspace.root, this.settings, this.#folder) : [];
  }

  /** Whether this process has already loaded the index. */
  get isLoaded(): boolean {
    return this.#state !== undefined;
  }

  /** Whether `use` would update an index, rather than build one. */
  get exists(): boolean {
    return this.isLoaded || this.storedBytes > 0;
  }

  /** The size of the stored index, or 0 if there is none. */
  get storedBytes(): number {
    if (!this.#usesCache) return 0;
    const bytesIn = (folder: string | undefined): number => {
      const size = folder === undefined ? 0 : host.info(databaseIn(folder))?.size ?? 0;
      return size > EMPTY_DATABASE_BYTES ? size : 0;
    };
    return bytesIn(this.#folder) ||
      Math.max(0, ...cacheFoldersOf(this.settings).map((cache) => bytesIn(indexFolderIn(cache, this.workspace.root))));
  }

  /** Runs `work` on a current snapshot. It may run more than once, so it must have no effect but its result. */
  async use<Result>(work: (snapshot: Snapshot) => Result | Promise<Result>, options: UseOptions = {}): Promise<Result> {
    const { Snapshot } = await import("./snapshot.ts");
    const deadline = Date.now() + MAX_LOCK_WAIT_MS;
    for (let restarts = 0;;) {
      let store: Store | undefined;
      let generation: number | undefined;
      try {
        const snapshot = await this.#enqueue(async () => {
          options.signal?.throwIfAborted();
          const opened = store = this.#store ??= this.#open();
          const isChecked = this.feed && options.query && options.query === this.#checkedQuery && restarts === 0;
          const state = isChecked && this.#state || await this.#refresh(opened, options).finally(dismissSpare);
          this.#checkedQuery = options.query;
          generation = state.generation;
          return new Snapshot(this.workspace, state, () => this.#factsOf(opened), options, this.keptTexts);
        });
        const result = await whileRunning(snapshot, () => work(snapshot));
        await this.#recordUse(options);
        return result;
      } catch (error) {
        if (!(error instanceof StoreError)) throw error;
        if (error.fault === "busy" && Date.now() < deadline) {
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
          continue;
        }
        if (++restarts > MAX_RESTARTS + 2) throw error;
        // The first failure usually means that the base has been updated since our changes were laid over it.
        this.#hasBaseFailed ||= restarts > 1;
        await this.#enqueue(() =>
          this.#recover(store, generation, error.fault === "damaged" && restarts <= MAX_RESTARTS)
        );
      }
    }
  }

  /** How many files have stored facts. Call it inside `use`. */
  countParsed(): number {
    return this.#store ? countAnalysed(this.#store) : 0;
  }

  /** Closes the store. A later use opens it again. */
  close(): void {
    this.#store?.close();
    this.#lock?.close();
    this.#store = this.#lock = undefined;
    this.#state = this.#facts = undefined;
    this.#nextRecordAt = 0;
  }

  /** Records this use of the index and tidies the cache, unless that was done within the last minute. */
  async #recordUse({ tidiesCache = false }: UseOptions): Promise<void> {
    if (!this.#folder || (!tidiesCache && Date.now() < this.#nextRecordAt)) return;
    this.#nextRecordAt = Date.now() + RECORD_MS;
    if (recordUse(this.#folder, this.workspace.root) || tidiesCache) await cacheTidier.tidy(this.settings);
  }

  #enqueue<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#lastCheck.then(action);
    this.#lastCheck = result.catch(() => {});
    return result;
  }

  #open(): Store {
    const { writable, readOnly }: IndexFolders = this.#usesCache
      ? claimIndexFolders(this.workspace.root, this.settings)
      : {};
    this.#folder = writable;
    this.#baseFile = readOnly === undefined || this.#hasBaseFailed ? undefined : databaseIn(readOnly);
    if (this.#folder) this.#lock ??= lockForUse(this.#folder);
    try {
      return new Store(this.file, { base: this.#baseFile });
    } finally {
      this.#inode = this.#currentInode();
    }
  }

  #currentInode(): number | undefined {
    return this.file === undefined ? undefined : host.info(this.file)?.inode;
  }

  #factsOf(store: Store): Promise<FactsCache> {
    if (store !== this.#store) throw new StoreError("damaged", "the index was replaced during the query");
    return this.#facts ??= import("./facts/facts_cache.ts").then(({ FactsCache }) =>
      new FactsCache(store, this.workspace, () => this.related)
    );
  }

  async #refresh(store: Store, options: UseOptions): Promise<IndexState> {
    const { IndexState } = await import("./refresh/state.ts");
    const head = readHead(store, this.workspace.root);
    const known = this.#state?.generation === head?.generation ? this.#state : undefined;
    // The feed reports only changes since the last check, so that check must have covered every file.
    const focus = this.feed ? undefined : options.focus;
    if (head && !known && !focus && statWorkerCount(head.files) > 0) startSpare(statJob.name);
    // If a later step fails, the state in memory no longer matches the store, and the feed's report is lost. Clearing
    // the state now makes the next query reload it.
    this.#state = undefined;
    const { suspects, written, onlyOpened } = this.feed?.take() ?? {};
    let state = known ?? new IndexState(store, this.workspace, this.settings);
    // A first build takes the write lock before it lists any file, since a process that holds the lock is most likely
    // building the same index.
    let changes = state.generation === undefined
      ? undefined
      : await state.check({ reported: known && suspects, written, onlyOpened, focus });
    if (changes || state.generation === undefined) {
      await store.write(async () => {
        const hasNewerCommit = readHead(store, this.workspace.root)?.generation !== state.generation;
        if (hasNewerCommit) state = new IndexState(store, this.workspace, this.settings);
        if (hasNewerCommit || !changes) changes = await state.check({ written });
        if (changes) await state.commit(changes, options, state.generation === undefined ? this.related : []);
      });
    }
    const { tree, catalog } = state;
    const listFiles = (): string[] => catalog.paths.filter((_, file) => catalog.kindOf(file));
    this.feed?.follow({ tree, changes: state === known ? changes ?? NO_CHANGES : undefined, listFiles });
    return this.#state = state;
  }

  /**
   * Prepares another attempt after a store error. `store` and `generation` are those of the failed attempt, and show
   * whether another query has recovered in the meantime.
   */
  #recover(store: Store | undefined, generation: number | undefined, mayRebuild: boolean): void {
    if (store !== this.#store) return;
    if (mayRebuild && store && generation !== undefined && this.#hasNewerGeneration(store, generation)) return;
    this.close();
    try {
      // Another process may already have replaced the damaged file, and its new file must not be deleted.
      if (mayRebuild && this.#inode !== this.#currentInode()) return;
      if (this.#folder && mayRebuild) removeDatabase(this.#folder);
      if (mayRebuild) return;
    } catch {
      // The index is kept in memory instead.
    }
    this.#usesCache = false;
    this.#folder = undefined;
  }

  /**
   * Whether another commit happened during the query. An entry that is missing for that reason is not a sign of damage.
   */
  #hasNewerGeneration(store: Store, generation: number): boolean {
    try {
      return readHead(store, this.workspace.root)?.generation !== generation;
    } catch (error) {
      return error instanceof StoreError && error.fault === "busy";
    }
  }
}
