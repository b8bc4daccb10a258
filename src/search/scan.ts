/** Searches a list of files, in order, on as many cores as the list is worth. */
import { batchesOf, runJobs } from "../host/pool.ts";
import type { Job } from "../host/workers.ts";
import type { Task } from "../workspace/task.ts";
import type { Selection } from "./collector.ts";
import { matcherOf } from "./matcher.ts";
import type { FileMatches } from "./query.ts";
import { Scanner, type Search } from "./scanner.ts";
import type { SkipReason } from "./skipped.ts";

/** What a file gave, in the form that `ScanJob.present` makes, or why it was passed over. */
export type Outcome<Found> = { found: Found } | { skipped: SkipReason };

interface Batch {
  search: Search;
  paths: string[];
}

/** `rest` are the files that the batch left to the caller, which can stream them. */
export interface ScanJob<Found> extends Job<Batch, { outcomes: Outcome<Found>[]; rest: string[] }> {
  present(matches: FileMatches, selection: Selection): Found;
}

/** A batch ends early once it holds this much text, which bounds what waits for a slow reader. */
const MAX_BATCH_CHARS = 2 ** 23;
const BATCH_FILES = 512;
/** A worker starts in about the time that it takes to search this many files. */
const FILES_PER_THREAD = 2048;

function charsOf({ path, lines }: FileMatches): number {
  return lines.reduce((chars, { text }) => chars + path.length + text.length, 0);
}

export function scanJob<Found>(name: string, present: ScanJob<Found>["present"]): ScanJob<Found> {
  return {
    name,
    present,
    async run({ search, paths }) {
      const scanner = new Scanner(search, await matcherOf(search.plan));
      const outcomes: Outcome<Found>[] = [];
      let held = 0;
      for (let i = 0; i < paths.length; i++) {
        const complete = outcomes.length;
        for (const part of scanner.scan(paths[i]!)) {
          if (typeof part !== "string") held += charsOf(part);
          if (held > MAX_BATCH_CHARS) return { outcomes: outcomes.slice(0, complete), rest: paths.slice(i) };
          outcomes.push(typeof part === "string" ? { skipped: part } : { found: present(part, search.selection) });
        }
      }
      return { outcomes, rest: [] };
    },
  };
}

export const matchesJob: ScanJob<FileMatches> = scanJob("matches", (matches) => matches);

/** Yields the outcomes in the order of `paths`. The first `lazyFiles` are read only as their outcomes are asked for. */
export async function* scanFiles<Found>(
  job: ScanJob<Found>,
  { search, paths }: Batch,
  { signal, lazyFiles }: Task & { lazyFiles: number },
): AsyncGenerator<Iterable<Outcome<Found>>> {
  const scanner = new Scanner(search, await matcherOf(search.plan));
  function* scanHere(paths: string[]): Generator<Outcome<Found>> {
    for (const path of paths) {
      for (const part of scanner.scan(path)) {
        signal?.throwIfAborted();
        yield typeof part === "string" ? { skipped: part } : { found: job.present(part, search.selection) };
      }
    }
  }
  yield scanHere(paths.slice(0, lazyFiles));
  const batches = batchesOf(paths.slice(lazyFiles), () => 1, BATCH_FILES).map((paths) => ({ search, paths }));
  for await (const { outcomes, rest } of runJobs(job, batches, Math.floor(paths.length / FILES_PER_THREAD))) {
    signal?.throwIfAborted();
    yield outcomes;
    yield scanHere(rest);
  }
}
