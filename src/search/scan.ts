/** Searches a list of files, in order, on as many cores as the list is worth. */
import { host } from "../host/mod.ts";
import { batchesOf, type Job, runJobs } from "../host/pool.ts";
import { isSecretPath } from "../workspace/secrets.ts";
import type { Task } from "../workspace/task.ts";
import { decode } from "../workspace/text.ts";
import { kindOfContent, Workspace } from "../workspace/workspace.ts";
import { chunksOf, TooLongError } from "./chunks.ts";
import { Collector, type Selection } from "./collector.ts";
import { type Matcher, matcherOf } from "./matcher.ts";
import type { Plan } from "./plan.ts";
import type { FileMatches } from "./query.ts";
import type { SkipReason } from "./skipped.ts";

/** All that a thread needs to search a file. */
export interface Search {
  root: string;
  plan: Plan;
  selection: Selection;
  /** The files that were named, which are searched even if they are binary. */
  named: string[];
}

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

/** A larger file is streamed. */
const BUFFER_BYTES = 2 ** 21;
/** A batch ends early once it holds this much text, which bounds what waits for a slow reader. */
const MAX_BATCH_CHARS = 2 ** 23;
const BATCH_FILES = 512;
/** A worker starts in about the time that it takes to search this many files. */
const FILES_PER_THREAD = 2048;

let buffer: Uint8Array | undefined;

/** The start of a file, or all of it if that is less than `BUFFER_BYTES`. The next call overwrites it. */
function readStart(absolute: string): Uint8Array {
  buffer ??= new Uint8Array(BUFFER_BYTES);
  const file = host.open(absolute);
  try {
    let size = file.read(buffer);
    for (let more = size; more > 0 && size < BUFFER_BYTES; size += more) more = file.read(buffer.subarray(size));
    return buffer.subarray(0, size);
  } finally {
    file.close();
  }
}

class Scanner {
  readonly #search: Search;
  readonly #matcher: Matcher;
  readonly #workspace: Workspace;
  readonly #named: Set<string>;

  constructor(search: Search, matcher: Matcher) {
    this.#search = search;
    this.#matcher = matcher;
    this.#workspace = new Workspace(search.root);
    this.#named = new Set(search.named);
  }

  /** A file that is streamed gives a lazy list of parts. */
  scan(path: string): Iterable<FileMatches | SkipReason> {
    const absolute = this.#workspace.absolute(path);
    if (isSecretPath(absolute)) return ["secret"];
    let bytes: Uint8Array;
    try {
      bytes = readStart(absolute);
    } catch {
      // A file that was deleted since the listing has no matches.
      return host.info(absolute) ? ["unreadable"] : [];
    }
    const kind = kindOfContent(bytes);
    if (kind === "binary" && this.#named.has(path)) return this.#stream(path, true);
    if (kind !== "text") return [kind];
    if (bytes.length === BUFFER_BYTES) return this.#stream(path, false);

    const { selection, plan } = this.#search;
    if (!selection.isInverted && !this.#matcher.mayMatch(bytes)) return [];
    const collector = new Collector(this.#matcher, selection, plan.spansLines ?? false);
    collector.add(decode(bytes), true);
    return collector.count > 0 ? [{ path, count: collector.count, lines: collector.lines }] : [];
  }

  *#stream(path: string, isBinary: boolean): Generator<FileMatches | SkipReason> {
    const { plan: { spansLines = false }, selection: asked } = this.#search;
    const hidesLines = isBinary && asked.givesLines;
    const selection = hidesLines
      ? { ...asked, givesLines: false, before: 0, after: 0, maxCount: Math.min(asked.maxCount, 1) }
      : asked;
    const collector = new Collector(this.#matcher, selection, spansLines);
    try {
      for (const chunk of chunksOf(this.#workspace.absolute(path), spansLines)) {
        collector.add(chunk, false);
        if (collector.lines.length > 0) {
          yield { path, count: collector.count, lines: collector.lines.splice(0) };
          collector.count = 0;
        }
        if (collector.isDone) break;
      }
    } catch (error) {
      yield error instanceof TooLongError ? "tooLong" : "unreadable";
    }
    if (collector.count > 0) yield { path, count: collector.count, lines: [], ...hidesLines && { isBinary: true } };
  }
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
          if (typeof part !== "string") { for (const { text } of part.lines) held += text.length + part.path.length; }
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
