/** The facts of files, parsed when first needed and kept, in memory and in the store, for as long as the content is. */
import { host } from "../../host/mod.ts";
import { batchesOf, runJobs } from "../../host/pool.ts";
import type { Call, Outline, Typing } from "../../syntax/facts.ts";
import { MAX_THREADS } from "../../host/workers.ts";
import { languageOf } from "../../languages/table.ts";
import { FACTS_VERSION } from "../../languages/version.ts";
import { digestOfText } from "../../workspace/digest.ts";
import type { Task } from "../../workspace/task.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Analysis } from "./analyse.ts";
import { decodeCalls, decodeOutline, decodeTypings } from "./facts_format.ts";
import { keyOf, type Part, PARTS } from "./facts_keys.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import type { RelatedIndex } from "../cache/related.ts";
import { readRelated } from "../store/read_related.ts";
import { type Store, StoreError } from "../store/store.ts";
import { INDEX_VERSION } from "../version.ts";

export interface PartValues {
  outline: Outline;
  calls: Call[];
  typings: Typing[];
}

export interface KnownFile {
  path: string;
  size: number;
  digest: number;
}

/** How to read each part, and about how many times its stored size it then takes in memory. */
const DECODERS: { [P in Part]: { decode(bytes: Uint8Array): PartValues[P]; growth: number } } = {
  outline: { decode: decodeOutline, growth: 3 },
  calls: { decode: decodeCalls, growth: 5 },
  typings: { decode: decodeTypings, growth: 8 },
};

const MEMORY_BYTES = 28 * 2 ** 20;
const BATCH_BYTES = 100_000;
/** A commit takes about a millisecond, however little it holds. */
const BATCHES_PER_COMMIT = 16;
const COPY_BATCH_BYTES = 4 * 2 ** 20;
/**
 * A worker must start and load its grammars, which takes as long as parsing this much. Under Deno it must also compile
 * them, and on two cores share one with the runtime's compilers.
 */
const THREAD_BYTES = host.runtime === "bun" ? 100_000 : MAX_THREADS > 2 ? 500_000 : 2_000_000;

/** The stored form of facts is this folder's work, so its version counts too. */
function versionOf(digest: number): number {
  return digestOfText(FACTS_VERSION + INDEX_VERSION, digest);
}

/** The parts that a related index has of a file with this content. */
function storedAnalysis(store: Store, { prefix }: RelatedIndex, { path, digest }: KnownFile): Analysis {
  const parts = PARTS.map((part) => [part, store.get(keyOf(part, prefix + path), versionOf(digest))]);
  return { path, digest, parts: Object.fromEntries(parts) };
}

export class FactsCache {
  readonly #store: Store;
  readonly #workspace: Workspace;
  readonly #related: () => RelatedIndex[];
  readonly #memory = new LruCache<string, { digest: number; value: unknown }>(MEMORY_BYTES);

  /** `related` gives the indexes to look in before a file is parsed. */
  constructor(store: Store, workspace: Workspace, related: () => RelatedIndex[]) {
    this.#related = related;
    this.#store = store;
    this.#workspace = workspace;
  }

  /** One part for each file, in order. Callers share the values and must not change them. */
  async get<P extends Part>(part: P, files: KnownFile[], task: Task): Promise<PartValues[P][]> {
    const values = new Map<string, PartValues[P]>();
    const keep = (path: string, digest: number, bytes: Uint8Array): void => {
      const value = DECODERS[part].decode(bytes);
      values.set(path, value);
      this.#memory.set(keyOf(part, path), { digest, value }, DECODERS[part].growth * bytes.length);
    };
    const notInMemory = files.filter(({ path, digest }) => {
      const known = this.#memory.get(keyOf(part, path));
      if (known?.digest === digest) values.set(path, known.value as PartValues[P]);
      return known?.digest !== digest;
    });
    const unparsed = this.#notInStore(part, notInMemory, (file, bytes) => keep(file.path, file.digest, bytes));
    await this.#analyse(unparsed, task, ({ path, digest, parts }) => keep(path, digest, parts[part]!));
    return files.map(({ path }) => values.get(path)!);
  }

  /** Sees to it that the store has the files' facts, without holding them in memory. */
  async fill(files: KnownFile[], task: Task): Promise<void> {
    await this.#analyse(this.#notInStore("outline", files), task);
  }

  #notInStore(part: Part, files: KnownFile[], onFound?: (file: KnownFile, bytes: Uint8Array) => void): KnownFile[] {
    if (files.length === 0) return files;
    return this.#store.transaction(() =>
      files.filter((file) => {
        const bytes = this.#store.get(keyOf(part, file.path), versionOf(file.digest));
        if (bytes) onFound?.(file, bytes);
        return !bytes;
      })
    );
  }

  /** Copies the facts that related indexes have for the same path and content, and returns the other files. */
  #copyFromRelated(files: KnownFile[], onDone?: (analysis: Analysis) => void): KnownFile[] {
    for (const related of files.length > 0 ? this.#related() : []) {
      // Short transactions keep the related store free for its own work dir.
      for (const batch of batchesOf(files, ({ size }) => size, COPY_BATCH_BYTES)) {
        const found = readRelated(related, (store) => batch.map((file) => storedAnalysis(store, related, file)));
        const complete = found?.filter(({ parts }) => PARTS.every((part) => parts[part])) ?? [];
        if (complete.length === 0) continue;
        this.#save(complete);
        if (onDone) complete.forEach(onDone);
        const copied = new Set(complete.map(({ path }) => path));
        files = files.filter(({ path }) => !copied.has(path));
      }
    }
    return files;
  }

  async #analyse(
    missing: KnownFile[],
    task: Task,
    onDone?: (analysis: Analysis) => void,
  ): Promise<void> {
    const files = this.#copyFromRelated(missing, onDone);
    if (files.length === 0) return;
    const { analyseJob } = await import("./analyse.ts");
    const weigh = ({ path, size }: KnownFile): number => 1000 + (languageOf(path) ? size : 0);
    const weight = files.reduce((sum, file) => sum + weigh(file), 0);
    const threads = Math.floor(weight / THREAD_BYTES);
    const inputs = batchesOf(files, weigh, BATCH_BYTES).map((batch) => ({
      root: this.#workspace.root,
      paths: batch.map((file) => file.path),
    }));
    let done = 0;
    const unsaved: Analysis[][] = [];
    try {
      for await (const analyses of runJobs(analyseJob, inputs, threads)) {
        if (unsaved.push(analyses) === BATCHES_PER_COMMIT) this.#save(unsaved.splice(0).flat());
        if (onDone) analyses.forEach(onDone);
        task.signal?.throwIfAborted();
        task.onProgress?.({ activity: "parsing", done: done += analyses.length, total: files.length });
      }
    } finally {
      if (unsaved.length > 0) this.#save(unsaved.flat());
    }
  }

  /** Facts that cannot be stored now are parsed again some other time. */
  #save(analyses: Analysis[]): void {
    try {
      this.#store.transaction(() => {
        for (const { path, digest, parts } of analyses) {
          for (const part of PARTS) if (parts[part]) this.#store.put(keyOf(part, path), versionOf(digest), parts[part]);
        }
      });
    } catch (error) {
      if (!(error instanceof StoreError) || error.fault === "damaged") throw error;
    }
  }
}
