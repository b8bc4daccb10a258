/**
 * Lets other cores help to check a large tree. While the calling thread checks files from the first on, workers start
 * from the last, and mark in shared memory each file whose stamp is unchanged. The caller skips the marked files and
 * never waits, so a worker that is slow or fails costs only its help.
 */
import { host } from "../host/mod.ts";
import { type Job, MAX_THREADS, startWorker, type Thread } from "../host/workers.ts";
import { stampOf } from "../workspace/stamp.ts";

/** A worker has started by the time that one thread has checked about half this many files. */
const FILES_PER_WORKER = host.runtime === "bun" ? 4000 : 16_000;
/** Each further worker has to share the same load time, so it needs more files to pay. */
const GROWTH = 3;

/** The states of a file in shared memory: it needs no check, or the caller is checking it. */
export const PASSED = 1;
export const TAKEN = 2;

interface Lists {
  /** Paths joined by NUL. */
  names: string;
  stamps: Float64Array;
}

interface Share {
  prefix: string;
  lists: Lists[];
  /** One state for each file of all lists. */
  states: Uint8Array;
  /** This worker takes the files whose position leaves `turn` when divided by `workers`. */
  turn: number;
  workers: number;
}

function vouch({ prefix, lists, states, turn, workers }: Share): null {
  let position = states.length;
  for (const { names, stamps } of lists.toReversed()) {
    for (let file = stamps.length - 1, end = names.length; file >= 0; file--) {
      const start = names.lastIndexOf("\0", end - 1) + 1;
      if (states[--position] === TAKEN) return null;
      if (position % workers === turn && stamps[file]! > 0 && states[position] !== PASSED) {
        const info = host.info(prefix + names.slice(start, end));
        if (info && stampOf(info) === stamps[file]) states[position] = PASSED;
      }
      end = start - 1;
    }
  }
  return null;
}

export const vouchJob: Job<Share, null> = { name: "vouch", run: vouch };

export function workersToCheck(files: number): number {
  let workers = 0;
  while (workers < MAX_THREADS - 1 && files >= FILES_PER_WORKER * GROWTH ** workers) workers++;
  return workers;
}

/** The workers that help with one check. */
export class Vouchers {
  readonly #workers: Thread[];

  /** `files` is how many need a check. */
  constructor(work: Omit<Share, "turn" | "workers">, files: number) {
    const workers = workersToCheck(files);
    this.#workers = Array.from({ length: workers }, (_, turn) => {
      const worker = startWorker();
      worker.onerror = (event) => event.preventDefault();
      worker.postMessage({ name: vouchJob.name, input: { ...work, turn, workers } satisfies Share });
      return worker;
    });
  }

  dismiss(): void {
    for (const worker of this.#workers) worker.terminate();
  }
}
