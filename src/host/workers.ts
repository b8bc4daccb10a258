/**
 * Starts worker threads. Starting one takes as long as a small job, so a spare worker can be started before it is
 * needed.
 */

/**
 * A function that can run on a worker thread. `worker.ts` must list it under `name`. Its input and output are copied
 * between threads.
 */
export interface Job<Input, Output> {
  name: string;
  run(input: Input): Output | Promise<Output>;
}

/** More threads than this cost more memory than they save time. */
export const MAX_THREADS: number = Math.min(navigator.hardwareConcurrency, 8);

/** The part of a `Worker` that is used here. */
export interface Thread {
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(message: unknown): void;
  terminate(): void;
}

export function newWorker(options?: object): Thread {
  // A build puts the worker's entry beside the chunk that holds this code.
  const entry = import.meta.url.endsWith(".ts") ? "../worker.ts" : "./worker.js";
  return new Worker(new URL(entry, import.meta.url), { type: "module", ...options });
}

/** The sandbox replaces `start`, since its workers are started by the launcher. */
export const threads: { start(): Thread } = { start: newWorker };

let spare: Thread | undefined;

/** Returns the spare worker or a new one. The caller must handle its errors and terminate it. */
export function startWorker(): Thread {
  const worker = spare ?? threads.start();
  spare = undefined;
  return worker;
}

/**
 * Starts a spare worker, which loads the code of the named job. Call `dismissSpare` afterwards, in case it was never
 * used.
 */
export function startSpare(name: string): void {
  if (MAX_THREADS < 2) return;
  const worker = spare = startWorker();
  worker.onerror = (event) => {
    event.preventDefault();
    if (spare === worker) dismissSpare();
  };
  worker.postMessage({ name });
}

export function dismissSpare(): void {
  spare?.terminate();
  spare = undefined;
}
