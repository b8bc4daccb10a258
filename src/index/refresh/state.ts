/** The index as one process holds it, and the way changes reach the store. */
import { host } from "../../host/mod.ts";
import { batchesOf, runJobs } from "../../host/pool.ts";
import { MAX_THREADS, startSpare } from "../../host/workers.ts";
import type { Settings } from "../../host/settings.ts";
import { newMemory, type Remember } from "../../workspace/memory.ts";
import type { Task } from "../../workspace/task.ts";
import type { SourceText } from "../../workspace/text.ts";
import { FileTree, type SavedTree } from "../../workspace/tree.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { BuiltSegment } from "../store/build_segment.ts";
import type { RelatedIndex } from "../cache/related.ts";
import { Catalog } from "../catalog.ts";
import { forgetFacts } from "../facts/facts_keys.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import { type Head, readHead, writeHead } from "../store/head.ts";
import { DEAD, FILE_OVERHEAD_BYTES, Segment } from "../store/segment.ts";
import { decodeJson, encodeJson, type Store } from "../store/store.ts";
import { type Changes, type CheckScope, findChanges } from "./find_changes.ts";

/** The most text that is being indexed at one time, over all threads. Indexing takes up to ten times as much memory. */
const MAX_BUILDING_BYTES = 56 * 2 ** 20;
/**
 * The most threads for a large tree. More threads would make more segments, and every lookup reads from every segment.
 */
const MAX_LARGE_THREADS = 4;
const MAX_SEGMENT_FILES = 16384;
/** The least text for each thread. Less than this is indexed in the time that a worker takes to start. */
const MIN_THREAD_BYTES = 4 * 2 ** 20;
/** Segments up to this size are merged as edits pile up. Larger ones are redone only when they are half dead. */
const MAX_MERGED_BYTES = 2 * 2 ** 20;
const KEPT_SOURCE_BYTES = 6 * 2 ** 20;

export class IndexState {
  readonly tree: FileTree;
  catalog: Catalog;
  /** Values that depend only on which paths there are. They are dropped when a file comes or goes. */
  derived: Remember = newMemory();
  /** Decoded files, by the digest of their bytes. */
  readonly sources: LruCache<number, SourceText> = new LruCache(KEPT_SOURCE_BYTES);
  readonly #store: Store;
  readonly #workspace: Workspace;
  #head: Head | undefined;
  #segments: Segment[];

  /** Loads what the store holds, which may be nothing. */
  constructor(store: Store, workspace: Workspace, settings: Settings) {
    const { head, segments, saved } = store.transaction(() => {
      const head = readHead(store, workspace.root);
      const segments = head?.segments.map((segment) => new Segment(store, segment)) ?? [];
      return { head, segments, saved: head && decodeJson<SavedTree>(store.need("tree", head.treeWritten)) };
    });
    this.#store = store;
    this.#workspace = workspace;
    this.#head = head;
    this.#segments = segments;
    this.tree = new FileTree(workspace, settings, saved);
    this.catalog = new Catalog(store, segments);
  }

  get generation(): number | undefined {
    return this.#head?.generation;
  }

  /** Checks the files for changes. If there are any, this state must not be used until `commit` has stored them. */
  async check(scope: CheckScope = {}): Promise<Changes | undefined> {
    const changes = await findChanges(this.#workspace, this.tree, this.#segments, scope);
    const isDirty = changes.added.length > 0 || this.tree.isDirty || this.#segments.some((segment) => segment.isDirty);
    return isDirty ? changes : undefined;
  }

  /** Indexes what changed and writes it. A first commit copies what it can from the `related` indexes. The caller holds the store's lock. */
  async commit({ added, edited, removed }: Changes, task: Task, related: RelatedIndex[]): Promise<void> {
    const store = this.#store;
    const generation = Math.floor(Math.random() * 2 ** 52);
    if (!this.#head) store.clear();
    let { nextId = 0, treeWritten = generation } = this.#head ?? {};

    const unindexed = new Set([...added, ...edited]);
    if (related.length > 0) {
      const { copySegments } = await import("./copy_segments.ts");
      for await (const copy of copySegments(this.#workspace.root, related, unindexed)) {
        task.signal?.throwIfAborted();
        this.#segments = [...this.#segments, Segment.write(store, nextId++, generation, copy)];
      }
    }
    if (unindexed.size * FILE_OVERHEAD_BYTES > MIN_THREAD_BYTES) startSpare("segment");
    const sizes = new Map([...unindexed].map((path) => [path, this.#costOf(path)]));
    const segments = this.#dropSegmentsToRebuild(sizes);
    let done = 0;
    for await (const built of await this.#build(sizes, task)) {
      task.signal?.throwIfAborted();
      segments.push(Segment.write(store, nextId++, generation, built));
      task.onProgress?.({ activity: "indexing", done: done += built.stamps.length, total: sizes.size });
    }
    for (const segment of segments) if (segment.isDirty) segment.saveStamps(generation);
    for (const path of removed) forgetFacts(store, path);
    if (this.tree.isDirty) store.put("tree", treeWritten = generation, encodeJson(this.tree.save()));
    const files = segments.reduce((sum, segment) => sum + segment.stamps.length, 0);
    this.#head = { generation, nextId, files, treeWritten, segments: segments.map((segment) => segment.head) };
    writeHead(store, this.#workspace.root, this.#head);

    const former = this.catalog;
    this.#segments = segments;
    if (sizes.size + added.length + removed.length > 0) this.catalog = new Catalog(store, segments, former);
    const keepsKind = (path: string): boolean =>
      former.kindOf(former.find(path)) === this.catalog.kindOf(this.catalog.find(path));
    const keepsPaths = added.length + removed.length === 0 && sizes.keys().every(keepsKind);
    if (!keepsPaths) this.derived = newMemory();
  }

  #costOf(path: string): number {
    return (host.info(this.#workspace.absolute(path))?.size ?? 0) + FILE_OVERHEAD_BYTES;
  }

  /**
   * Deletes the segments whose live files should be indexed again, adds those files to `sizes`, and returns the other
   * segments. A segment is rebuilt if half of it is dead. The newest segments are also merged into the new one, for as
   * long as each is no larger than the work so far, so that a series of edits leaves only a logarithmic number of
   * segments.
   */
  #dropSegmentsToRebuild(sizes: Map<string, number>): Segment[] {
    let work = sizes.values().reduce((sum, size) => sum + size, 0);
    let isMerging = true;
    return this.#segments.toReversed().filter((segment) => {
      if (!isMerging && !segment.isDirty) return true;
      const { paths, sizes: fileSizes } = segment.files;
      let all = 0;
      let live = 0;
      fileSizes.forEach((size, file) => {
        all += size + FILE_OVERHEAD_BYTES;
        if (segment.stamps[file] !== DEAD) live += size + FILE_OVERHEAD_BYTES;
      });
      isMerging &&= live <= work && live + work <= MAX_MERGED_BYTES;
      if (!isMerging && 2 * live > all) return true;
      paths.forEach((path, file) => {
        if (segment.stamps[file] !== DEAD) sizes.set(path, fileSizes[file]! + FILE_OVERHEAD_BYTES);
      });
      work += live;
      segment.delete();
      return false;
    }).reverse();
  }

  async #build(sizes: Map<string, number>, task: Task): Promise<AsyncIterable<BuiltSegment>> {
    const costOf = (path: string): number => Math.min(sizes.get(path)!, MAX_BUILDING_BYTES / 2);
    const paths = [...sizes.keys()].sort();
    const total = paths.reduce((sum, path) => sum + costOf(path), 0);
    const limit = total > MAX_BUILDING_BYTES ? Math.min(MAX_THREADS, MAX_LARGE_THREADS) : MAX_THREADS;
    const threads = Math.max(1, Math.min(limit, Math.floor(total / MIN_THREAD_BYTES)));
    const rounds = Math.ceil(Math.max(total / MAX_BUILDING_BYTES, paths.length / MAX_SEGMENT_FILES / threads));
    const batches = batchesOf(paths, costOf, total / (rounds * threads), MAX_SEGMENT_FILES);
    if (paths.length > 0) task.onProgress?.({ activity: "indexing", done: 0, total: paths.length });
    const { segmentJob } = await import("../store/build_segment.ts");
    return runJobs(segmentJob, batches.map((paths) => ({ root: this.#workspace.root, paths })), threads);
  }
}
