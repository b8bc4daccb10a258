/**
 * Runs a batch of jobs on several cores. The calling thread works too, so two cores need one worker. Workers live for
 * one batch: an idle process holds no memory for them, and nothing keeps a finished program alive.
 */
import { type Job, MAX_THREADS, startWorker, type Thread } from "./workers.ts";

export interface JobRequest {
  name: string;
  position: number;
  /** Without one, the worker only loads the job. */
  input?: unknown;
}

export interface JobReply {
  position: number;
  output: unknown;
}

/** How far, in jobs for each thread, work may run ahead of a slow consumer. */
const LOOKAHEAD = 4;
/** How long this thread works before it lets timers and messages through. */
const TURN_MS = 10;

/** Yields the output for each input, in order. `threads` counts the calling one. */
export async function* runJobs<Input, Output>(
  job: Job<Input, Output>,
  inputs: readonly Input[],
  threads: number,
): AsyncGenerator<Output> {
  const outputs = new Map<number, Output>();
  const assigned = new Map<Thread, Set<number>>();
  /** Jobs of a worker that failed. This thread runs them again, so a real error is thrown from here. */
  const orphans: number[] = [];
  let next = 0;
  let wanted = 0;
  let wake = (): void => {};

  const mayStart = (): boolean => next < inputs.length && next < wanted + LOOKAHEAD * (assigned.size + 1);
  const feed = (): void => {
    // A second job keeps a worker busy while this thread is. Near the end it would leave other threads idle.
    for (const depth of [1, 2]) {
      for (const [worker, positions] of assigned) {
        const isSpare = depth === 1 || inputs.length - next > assigned.size + 1;
        if (positions.size >= depth || !isSpare || !mayStart()) continue;
        positions.add(next);
        worker.postMessage({ name: job.name, position: next, input: inputs[next++] } satisfies JobRequest);
      }
    }
  };
  const hire = (): void => {
    const worker = startWorker();
    const positions = new Set<number>();
    assigned.set(worker, positions);
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      positions.delete(data.position);
      outputs.set(data.position, data.output as Output);
      feed();
      wake();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      if (assigned.delete(worker)) orphans.push(...positions);
      wake();
    };
  };

  try {
    for (let count = 1; count < Math.min(threads, MAX_THREADS, inputs.length); count++) hire();
    let turnStart = performance.now();
    while (wanted < inputs.length) {
      if (outputs.has(wanted)) {
        const output = outputs.get(wanted)!;
        outputs.delete(wanted++);
        yield output;
      } else if (orphans.length > 0 || mayStart()) {
        const position = orphans.shift() ?? next++;
        feed();
        outputs.set(position, await job.run(inputs[position]!));
        if (inputs.length > 1 && performance.now() - turnStart > TURN_MS) {
          await new Promise((resolve) => setTimeout(resolve));
          turnStart = performance.now();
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
