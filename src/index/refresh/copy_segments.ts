/**
 * Starts a new index from the segments of a related one, which saves tokenising the files that both have.
 *
 * A copied segment keeps its postings and its lexicon as they are, and gets a new table of files. That table has only
 * the files below our work dir, and a file is live in it only if it is in our file set and has the same content.
 */
import { host } from "../../host/mod.ts";
import { runJobs } from "../../host/pool.ts";
import type { Job } from "../../host/workers.ts";
import { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { roleOf, roleOfPath, ROLES } from "../../workspace/roles.ts";
import { stampOf } from "../../workspace/stamp.ts";
import { asUtf8 } from "../../workspace/text.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { RelatedIndex } from "../cache/related.ts";
import type { BuiltSegment } from "../store/build_segment.ts";
import { examineFile } from "../store/examine.ts";
import { createFileTable, type FileTable, KINDS, lowerBound, readFileTable } from "../store/file_table.ts";
import { readHead } from "../store/head.ts";
import { readRelated } from "../store/read_related.ts";
import { DEAD, FILE_OVERHEAD_BYTES, Segment, type SegmentHead } from "../store/segment.ts";
import { inFolder } from "../tokens/terms.ts";
import { Vocabulary } from "../tokens/vocabulary.ts";

const NEWLINE = 10;
/** Copying a block of postings takes about as long as indexing this many bytes of text. */
const BLOCK_COPY_BYTES = 1000;
/** A worker takes about as long to start as checking files that would cost this much to index. */
const THREAD_BYTES = (host.runtime === "bun" ? 4 : 20) * 2 ** 20;
const buffer = new ReusedBuffer();

/** The rows of a segment's table whose paths start with `prefix`, without it. They are consecutive, from `first`. */
function rowsBelow({ files }: Segment, prefix: string): { first: number; table: FileTable; bytes: Uint8Array } {
  const first = lowerBound(files.paths, prefix);
  const paths = files.paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const { table, bytes } = createFileTable(paths);
  for (const column of ["digests", "sizes", "wordCounts", "kinds", "roles", "misencoded"] as const) {
    table[column].set(files[column].subarray(first, first + paths.length));
  }
  return { first, table, bytes };
}

/** The bytes that indexing the live files would cost, or all files if `stamps` is not given. */
function costOf({ sizes }: FileTable, stamps?: Float64Array): number {
  return sizes.reduce((sum, size, file) => stamps?.[file] === DEAD ? sum : sum + size + FILE_OVERHEAD_BYTES, 0);
}

function roleOfText(path: string, bytes: Uint8Array): number {
  const { utf8 } = asUtf8(bytes);
  let lines = 1;
  for (let at = utf8.indexOf(NEWLINE); at >= 0; at = utf8.indexOf(NEWLINE, at + 1)) lines++;
  return ROLES.indexOf(roleOf(path, utf8, lines));
}

/** Compares a copied row with our file, and returns the file's stamp, or `DEAD` if its content differs. */
function checkRow(workspace: Workspace, table: FileTable, file: number, theirStamp: number, prefix: string): number {
  const path = table.paths[file]!;
  // A file below `tests/` is no longer a test when that folder is the work dir.
  const hasNewRole = prefix !== "" && roleOfPath(path) !== roleOfPath(prefix + path);
  if (prefix !== "" && !hasNewRole) {
    // If both indexes see the very same file, its stamp is enough.
    const info = host.info(workspace.absolute(path));
    if (info && stampOf(info) === theirStamp) return theirStamp;
  }
  const { content, size, stamp, digest } = examineFile(workspace, path, buffer);
  if (content.kind !== KINDS[table.kinds[file]!] || size !== table.sizes[file]) return DEAD;
  if (digest !== table.digests[file]) return DEAD;
  if (hasNewRole && content.kind === "text") table.roles[file] = roleOfText(path, content.bytes);
  return stamp;
}

/** A related segment that may be worth copying, with the table of its files that lie below our work dir. */
interface PlannedCopy {
  root: string;
  related: RelatedIndex;
  head: SegmentHead;
  /** The position of the table's first file in the related segment. */
  first: number;
  files: Uint8Array;
  /** The related index's stamps, or `DEAD` for a file that we do not need. */
  stamps: Float64Array;
  /** What indexing the files that we need would cost. */
  cost: number;
}

/** A segment that is half dead would be rebuilt at the next edit anyway. */
function isWorthCopying({ bits }: SegmentHead, table: FileTable, stamps: Float64Array): boolean {
  return costOf(table, stamps) > Math.max(costOf(table) / 2, 2 ** bits * BLOCK_COPY_BYTES);
}

function planCopy(root: string, related: RelatedIndex, segment: Segment, unindexed: Set<string>): PlannedCopy[] {
  const { head } = segment;
  const { first, table, bytes } = rowsBelow(segment, related.prefix);
  const stamps = segment.stamps.slice(first, first + table.paths.length)
    .map((stamp, file) => unindexed.has(table.paths[file]!) ? stamp : DEAD);
  if (!isWorthCopying(head, table, stamps)) return [];
  return [{ root, related, head, first, files: bytes, stamps, cost: costOf(table, stamps) }];
}

/** Undefined if too many of the files have turned out to differ. */
function copySegment({ root, related, head, first, files, stamps }: PlannedCopy): BuiltSegment | undefined {
  const { prefix } = related;
  const workspace = new Workspace(root);
  const table = readFileTable(files);
  stamps.forEach((stamp, file) => {
    if (stamp !== DEAD) stamps[file] = checkRow(workspace, table, file, stamp, prefix);
  });
  // The related store is not locked while the files are read, so that its own work dir can go on being used.
  const words = isWorthCopying(head, table, stamps) && readRelated(related, (store) => Segment.readWords(store, head));
  if (!words) return undefined;
  if (prefix === "") return { ...words, files, stamps, subfolder: head.subfolder };
  const { firstFile = 0, folderTerms = [] } = head.subfolder ?? {};
  const prefixTerms = new Vocabulary().termsOf(prefix).map(inFolder);
  const subfolder = { firstFile: firstFile + first, folderTerms: [...folderTerms, ...prefixTerms] };
  return { ...words, files, stamps, subfolder };
}

export const copyJob: Job<PlannedCopy, BuiltSegment | undefined> = { name: "copy", run: copySegment };

/** Yields the segments that are worth copying, and removes the files that they cover from `unindexed`. */
export async function* copySegments(
  root: string,
  relatedIndexes: RelatedIndex[],
  unindexed: Set<string>,
): AsyncGenerator<BuiltSegment> {
  for (const related of relatedIndexes) {
    if (unindexed.size === 0) return;
    const segments = readRelated(
      related,
      (store) => readHead(store, related.root)?.segments.map((head) => new Segment(store, head)),
    );
    const plans = segments?.flatMap((segment) => planCopy(root, related, segment, unindexed)) ?? [];
    const threads = Math.floor(plans.reduce((sum, { cost }) => sum + cost, 0) / THREAD_BYTES);
    for await (const copy of runJobs(copyJob, plans, threads)) {
      if (!copy) continue;
      readFileTable(copy.files).paths.forEach((path, file) => copy.stamps[file] !== DEAD && unindexed.delete(path));
      yield copy;
    }
  }
}
