/**
 * Parses files before a query needs them. A worker thread does it, so that no query waits behind a large file, and so
 * that the memory of its grammars goes when it ends.
 */
import { parsablePaths } from "../core/maintenance.ts";
import { batchesOf, type JobReply, type JobRequest } from "../host/pool.ts";
import { startWorker } from "../host/workers.ts";
import type { KnownFile } from "../index/facts/facts_cache.ts";
import type { Index } from "../index/index.ts";
import type { Snapshot } from "../index/snapshot.ts";
import type { ParseInput } from "./parse_job.ts";

const BUDGET_MS = 10_000;
const BATCH_BYTES = 100_000;
/** Few answers cite a file this large, and parsing one takes tens of megabytes. */
const MAX_FILE_BYTES = 300_000;
const WANTED_ROLES = ["source", "test", "example", "docs"] as const;

/** The files worth parsing, the likeliest to be asked about first. */
function wantedFiles(snapshot: Snapshot): KnownFile[] {
  const byRole = Object.groupBy(parsablePaths(snapshot), (path) => snapshot.roleOf(path));
  return WANTED_ROLES.flatMap((role) => byRole[role] ?? [])
    .map((path) => ({ path, size: snapshot.sizeOf(path), digest: snapshot.digestOf(path) }))
    .filter(({ size }) => size <= MAX_FILE_BYTES);
}

/** `whenIdle` is awaited before each batch, and parsing stops if it resolves to false. */
export async function parseAhead(index: Index, whenIdle: () => Promise<boolean>): Promise<void> {
  const files = await index.use((snapshot) => {
    const wanted = wantedFiles(snapshot);
    return index.countParsed() < wanted.length ? wanted : [];
  });
  const { file: database, baseFile: base, related } = index;
  if (database === undefined || files.length === 0) return;

  const worker = startWorker();
  const run = (input: ParseInput): Promise<boolean> =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<JobReply>) => resolve(data.output as boolean);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(false);
      };
      worker.postMessage({ name: "parseAhead", position: 0, input } satisfies JobRequest);
    });
  try {
    let spent = 0;
    for (const batch of batchesOf(files, ({ size }) => size + 1000, BATCH_BYTES)) {
      if (spent > BUDGET_MS || !await whenIdle()) return;
      const start = performance.now();
      if (!await run({ root: index.workspace.root, database, base, related, files: batch })) return;
      spent += performance.now() - start;
    }
  } finally {
    worker.terminate();
  }
}
