/** Searches a list of files and returns the results in order. A long list is spread over several threads. */
import { batchesOf, type JobReply, type JobRequest, runJobs } from "../../host/pool.ts";
import { host } from "../../host/mod.ts";
import { nextTurn } from "../../host/timer.ts";
import { type Job, startWorker } from "../../host/workers.ts";
import type { Skip, SkipReason } from "../../workspace/skips.ts";
import type { Task } from "../../workspace/task.ts";
import { childOf } from "../../workspace/paths.ts";
import { withPlainLineEnds } from "../../workspace/text.ts";
import type { ContentKind } from "../../workspace/workspace.ts";
import type { KeptText } from "../files/scope.ts";
import { matcherOf } from "../patterns/matcher.ts";
import type { FileMatches } from "../query.ts";
import { Scanner, type Search } from "./scanner.ts";

/** The matches of a file, in the form that `ScanJob.present` makes, or the reason why the file was skipped. */
export type Outcome<Found> = { found: Found } | { skipped: Skip };

interface Batch {
  search: Search;
  paths: string[];
}

interface BatchResult<Found> {
  outcomes: Outcome<Found>[];
  /** The files that the batch left to the caller, which can stream them. */
  rest: string[];
}

type Present<Found> = (matches: FileMatches, search: Search) => Found;

export interface ScanJob<Found> extends Job<Batch, BatchResult<Found>> {
  present: Present<Found>;
}

/** A batch ends early once its results have this much text, which limits memory when the output is read slowly. */
const MAX_BATCH_CHARS = 2 ** 23;
const BATCH_FILES = host.runtime === "bun" ? 128 : 512;
/** A worker starts in about the time that it takes to search this many files. */
const FILES_PER_THREAD = host.runtime === "bun" ? 400 : 2048;
/** The same where the calling thread has most texts in memory, which a worker would have to read. */
const KEPT_FILES_PER_THREAD = 4096;
/** How long a search that can be cancelled holds the thread before it lets messages through. */
const TURN_MS = 20;
/** The engine may take seconds to match across the lines of a file this large, and cannot be interrupted. */
const SLOW_BYTES = 2 ** 18;

function charsOf({ path, lines }: FileMatches): number {
  return lines.reduce((chars, { text }) => chars + path.length + text.length, 0);
}

/** Makes a cancellable search yield to the event loop now and then, so that a cancellation can arrive. */
class Pacer {
  readonly #signal: AbortSignal;
  #turnStart = performance.now();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  get isDue(): boolean {
    return performance.now() - this.#turnStart > TURN_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.#signal.throwIfAborted();
    this.#turnStart = performance.now();
  }

  isSlow({ root, plan }: Search, path: string): boolean {
    return plan.spansLines === true && (host.info(childOf(root, path))?.size ?? 0) > SLOW_BYTES;
  }

  /** Runs a batch on a thread of its own. If that thread fails, the whole batch is left to the caller. */
  async runOnWorker<Found>({ name }: ScanJob<Found>, input: Batch): Promise<BatchResult<Found>> {
    this.#signal.throwIfAborted();
    const worker = startWorker();
    const { promise, resolve, reject } = Promise.withResolvers<BatchResult<Found>>();
    const onAbort = (): void => reject(this.#signal.reason);
    this.#signal.addEventListener("abort", onAbort);
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => resolve(data.output as BatchResult<Found>);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ outcomes: [], rest: input.paths });
    };
    worker.postMessage({ name, position: 0, input } satisfies JobRequest);
    try {
      return await promise;
    } finally {
      this.#signal.removeEventListener("abort", onAbort);
      worker.terminate();
    }
  }
}

async function scanBatch<Found>(
  { search, paths }: Batch,
  present: Present<Found>,
  scanner: Scanner,
  pacer?: Pacer,
): Promise<BatchResult<Found>> {
  const outcomes: Outcome<Found>[] = [];
  let held = 0;
  for (let i = 0; i < paths.length; i++) {
    if (pacer?.isDue) await pacer.pause();
    if (pacer?.isSlow(search, paths[i]!)) return { outcomes, rest: paths.slice(i) };
    const complete = outcomes.length;
    for (const part of scanner.scan(paths[i]!)) {
      if (typeof part !== "string") held += charsOf(part);
      if (held > MAX_BATCH_CHARS) return { outcomes: outcomes.slice(0, complete), rest: paths.slice(i) };
      outcomes.push(
        typeof part === "string" ? { skipped: { path: paths[i]!, reason: part } } : { found: present(part, search) },
      );
    }
  }
  return { outcomes, rest: [] };
}

export function scanJob<Found>(name: string, present: Present<Found>): ScanJob<Found> {
  const run = async (batch: Batch): Promise<BatchResult<Found>> =>
    scanBatch(batch, present, new Scanner(batch.search, await matcherOf(batch.search.plan)));
  return { name, present, run };
}

export const matchesJob: ScanJob<FileMatches> = scanJob("matches", (matches) => matches);

/** Yields the outcomes in the order of `paths`. The first `lazyFiles` are read only as their outcomes are asked for. */
export async function* scanFiles<Found>(
  job: ScanJob<Found>,
  { search, paths }: Batch,
  { signal, lazyFiles, keptText }: Task & { lazyFiles: number; keptText?: KeptText },
): AsyncGenerator<Iterable<Outcome<Found>>> {
  const scanner = new Scanner(search, await matcherOf(search.plan), keptText);
  const pacer = signal && new Pacer(signal);
  function* outcomesOf(path: string, parts: Iterable<FileMatches | SkipReason>): Generator<Outcome<Found>> {
    for (const part of parts) {
      signal?.throwIfAborted();
      yield typeof part === "string" ? { skipped: { path, reason: part } } : { found: job.present(part, search) };
    }
  }
  async function* scanOneByOne(paths: string[]): AsyncGenerator<Iterable<Outcome<Found>>> {
    for (let i = 0; i < paths.length; i++) {
      if (pacer?.isDue) await pacer.pause();
      if (pacer?.isSlow(search, paths[i]!)) {
        // The worker also gets the files that follow, so that a series of large files does not start a thread for each.
        const { outcomes, rest } = await pacer.runOnWorker(job, { search, paths: paths.slice(i) });
        yield outcomes;
        i = paths.length - rest.length;
      }
      const parts = i < paths.length ? scanner.scan(paths[i]!) : [];
      // Most files have no match, and yielding takes longer than searching a small one.
      if (!Array.isArray(parts) || parts.length > 0) yield outcomesOf(paths[i]!, parts);
    }
  }

  yield* scanOneByOne(paths.slice(0, lazyFiles));
  const batches = batchesOf(paths.slice(lazyFiles), () => 1, BATCH_FILES).map((paths) => ({ search, paths }));
  const pacedJob = { name: job.name, run: (batch: Batch) => scanBatch(batch, job.present, scanner, pacer) };
  const threads = Math.floor(paths.length / (keptText ? KEPT_FILES_PER_THREAD : FILES_PER_THREAD));
  for await (const { outcomes, rest } of runJobs(pacedJob, batches, threads)) {
    signal?.throwIfAborted();
    yield outcomes;
    if (rest.length > 0) yield* scanOneByOne(rest);
  }
}

/** Searches a text that is in no file. */
export async function scanInput<Found>(
  job: ScanJob<Found>,
  search: Search,
  name: string,
  text: string,
): Promise<Found[]> {
  const scanner = new Scanner(search, await matcherOf(search.plan));
  return scanner.scanString(name, withPlainLineEnds(text)).map((matches) => job.present(matches, search));
}

/** Lists the files that would be searched, for `--files`. */
export function* listFiles<Found>(
  job: ScanJob<Found>,
  { search, paths }: Batch,
  kindOf: (path: string) => ContentKind,
): Generator<Outcome<Found>> {
  for (const path of paths) {
    const kind = kindOf(path);
    if (kind === "secret" || kind === "unreadable") yield { skipped: { path, reason: kind } };
    else yield { found: job.present({ path, count: 0, lines: [] }, search) };
  }
}
