/**
 * Runs a batch of jobs on several cores. The calling thread works too, so two cores need only one worker. Workers end
 * with their batch, so that they use no memory in an idle process and never keep a finished program alive.
 */
import { host } from "./mod.ts";
import { nextTurn } from "./timer.ts";
import { type Job, MAX_THREADS, startWorker, type Thread } from "./workers.ts";

export interface JobRequest {
  name: string;
  position: number;
  /** If it is missing, the worker only loads the code of the job. */
  input?: unknown;
}

export interface JobReply {
  position: number;
  output: unknown;
}

/** How many jobs per thread may be started ahead of the output that the consumer is waiting for. */
const LOOKAHEAD = 4;
/**
 * The calling thread yields to the event loop this often, so that workers get new jobs and other messages are handled.
 * On Deno each time takes 2 ms.
 */
const MAX_BLOCKING_MS = host.runtime === "bun" ? 0 : 10;

/** Yields the output for each input, in order. `threads` includes the calling thread. */
export async function* runJobs<Input, Output>(
  job: Job<Input, Output>,
  inputs: readonly Input[],
  threads: number,
): AsyncGenerator<Output> {
  const outputs = new Map<number, Output>();
  const assigned = new Map<Thread, Set<number>>();
  /**
   * The jobs of workers that failed. The calling thread runs them again, so that a real error is thrown to the caller.
   */
  const failedJobs: number[] = [];
  let next = 0;
  let nextToYield = 0;
  let wake = (): void => {};

  const mayStart = (): boolean => next < inputs.length && next < nextToYield + LOOKAHEAD * (assigned.size + 1);
  const assignJobs = (): void => {
    // Each worker gets a second job in its queue, so that it stays busy while this thread is too busy to assign one.
    // Near the end of the batch it gets only one, since a queued job would leave other threads idle.
    for (const depth of [1, 2]) {
      for (const [worker, positions] of assigned) {
        const mayQueue = depth === 1 || inputs.length - next > assigned.size + 1;
        if (positions.size >= depth || !mayQueue || !mayStart()) continue;
        positions.add(next);
        worker.postMessage({ name: job.name, position: next, input: inputs[next++] } satisfies JobRequest);
      }
    }
  };
  const addWorker = (): void => {
    const worker = startWorker();
    const positions = new Set<number>();
    assigned.set(worker, positions);
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      positions.delete(data.position);
      outputs.set(data.position, data.output as Output);
      assignJobs();
      wake();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      if (assigned.delete(worker)) failedJobs.push(...positions);
      wake();
    };
  };

  try {
    for (let count = 1; count < Math.min(threads, MAX_THREADS, inputs.length); count++) addWorker();
    let lastPause = performance.now();
    while (nextToYield < inputs.length) {
      if (outputs.has(nextToYield)) {
        const output = outputs.get(nextToYield)!;
        outputs.delete(nextToYield++);
        yield output;
      } else if (failedJobs.length > 0 || mayStart()) {
        const position = failedJobs.shift() ?? next++;
        assignJobs();
        outputs.set(position, await job.run(inputs[position]!));
        if (inputs.length > 1 && performance.now() - lastPause > MAX_BLOCKING_MS) {
          await nextTurn();
          lastPause = performance.now();
        }
      } else {
        await new Promise<void>((resolve) => wake = resolve);
      }
    }
  } finally {
    for (const worker of assigned.keys()) worker.terminate();
  }
}

/** Cuts `items` into consecutive batches that each weigh about `target` and hold at most `maxCount` of them. */
export function batchesOf<Item>(
  items: readonly Item[],
  weigh: (item: Item) => number,
  target: number,
  maxCount = Infinity,
): Item[][] {
  const batches: Item[][] = [];
  let weight = Infinity;
  for (const item of items) {
    if (weight >= target || batches.at(-1)!.length >= maxCount) {
      batches.push([]);
      weight = 0;
    }
    batches.at(-1)!.push(item);
    weight += weigh(item);
  }
  return batches;
}
