/**
 * Lets other cores help to check a large tree. While the calling thread checks files from the first on, workers start
 * from the last, and mark in shared memory each file whose stamp is unchanged. The caller skips the marked files and
 * never waits, so a worker that is slow or fails only means that the caller checks more files itself.
 */
import { host } from "../../host/mod.ts";
import { type Job, MAX_THREADS, startWorker, type Thread } from "../../host/workers.ts";
import { stampOf } from "../../workspace/stamp.ts";

/** The number of files from which a worker pays off. Starting one takes about as long as checking half this many. */
const FILES_PER_WORKER = host.runtime === "bun" ? 4000 : 16_000;
/** Workers that start together slow each other down, so each further one needs this many times more files to pay off. */
const GROWTH = 3;

/** The states of a file in shared memory. It starts as 0, which means that it is not checked yet. */
export const NEEDS_NO_CHECK = 1;
export const CHECKED_BY_CALLER = 2;

interface FileList {
  /** Paths joined by NUL. */
  names: string;
  stamps: Float64Array;
}

interface StatInput {
  prefix: string;
  lists: FileList[];
  /** One state for each file of all lists. */
  states: Uint8Array;
  /** This worker checks the files whose position modulo `workers` is `workerIndex`. */
  workerIndex: number;
  workers: number;
}

function markUnchanged({ prefix, lists, states, workerIndex, workers }: StatInput): null {
  let position = states.length;
  for (const { names, stamps } of lists.toReversed()) {
    for (let file = stamps.length - 1, end = names.length; file >= 0; file--) {
      const start = names.lastIndexOf("\0", end - 1) + 1;
      if (states[--position] === CHECKED_BY_CALLER) return null;
      if (position % workers === workerIndex && stamps[file]! > 0 && states[position] !== NEEDS_NO_CHECK) {
        const info = host.info(prefix + names.slice(start, end));
        if (info && stampOf(info) === stamps[file]) states[position] = NEEDS_NO_CHECK;
      }
      end = start - 1;
    }
  }
  return null;
}

export const statJob: Job<StatInput, null> = { name: "stat", run: markUnchanged };

export function statWorkerCount(files: number): number {
  let workers = 0;
  while (workers < MAX_THREADS - 1 && files >= FILES_PER_WORKER * GROWTH ** workers) workers++;
  return workers;
}

/** The workers that help with one check. */
export class StatWorkers {
  readonly #workers: Thread[];

  /** `files` is how many need a check. */
  constructor(work: Omit<StatInput, "workerIndex" | "workers">, files: number) {
    const workers = statWorkerCount(files);
    this.#workers = Array.from({ length: workers }, (_, workerIndex) => {
      const worker = startWorker();
      worker.onerror = (event) => event.preventDefault();
      worker.postMessage({ name: statJob.name, input: { ...work, workerIndex, workers } satisfies StatInput });
      return worker;
    });
  }

  dismiss(): void {
    for (const worker of this.#workers) worker.terminate();
  }
}
