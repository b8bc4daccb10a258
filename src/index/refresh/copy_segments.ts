/**
 * Starts a new index from the segments of a related one, which saves tokenising the files that both have.
 *
 * A copied segment keeps its postings and its lexicon as they are, and gets a new table of files. That table has only
 * the files below our work dir, and a file is live in it only if it is in our file set and has the same content.
 */
import { host } from "../../host/mod.ts";
import { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { roleOf, roleOfPath, ROLES } from "../../workspace/roles.ts";
import { stampOf } from "../../workspace/stamp.ts";
import { asUtf8 } from "../../workspace/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { RelatedIndex } from "../cache/related.ts";
import type { BuiltSegment } from "../store/build_segment.ts";
import { examineFile } from "../store/examine.ts";
import { createFileTable, type FileTable, KINDS, lowerBound } from "../store/file_table.ts";
import { readHead } from "../store/head.ts";
import { readRelated } from "../store/read_related.ts";
import { DEAD, FILE_OVERHEAD_BYTES, Segment } from "../store/segment.ts";
import { inFolder } from "../tokens/terms.ts";
import { Vocabulary } from "../tokens/vocabulary.ts";

const NEWLINE = 10;
/** Copying a block of postings takes about as long as indexing this many bytes of text. */
const BLOCK_COPY_BYTES = 1000;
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

function copySegment(
  workspace: Workspace,
  related: RelatedIndex,
  segment: Segment,
  unindexed: Set<string>,
): BuiltSegment | undefined {
  const { prefix } = related;
  const { first, table, bytes } = rowsBelow(segment, prefix);
  const stamps = segment.stamps.slice(first, first + table.paths.length)
    .map((stamp, file) => unindexed.has(table.paths[file]!) ? stamp : DEAD);
  // A segment that is half dead would be rebuilt at the next edit anyway.
  const least = Math.max(costOf(table) / 2, 2 ** segment.head.bits * BLOCK_COPY_BYTES);
  if (costOf(table, stamps) <= least) return undefined;
  stamps.forEach((stamp, file) => {
    if (stamp !== DEAD) stamps[file] = checkRow(workspace, table, file, stamp, prefix);
  });
  // The related store is not locked while the files are read, so that its own work dir can go on being used.
  const words = costOf(table, stamps) > least &&
    readRelated(related, (store) => Segment.readWords(store, segment.head));
  if (!words) return undefined;
  table.paths.forEach((path, file) => stamps[file] !== DEAD && unindexed.delete(path));
  if (prefix === "") return { ...words, files: bytes, stamps, subfolder: segment.head.subfolder };
  const { firstFile = 0, folderTerms = [] } = segment.head.subfolder ?? {};
  const prefixTerms = new Vocabulary().termsOf(prefix).map(inFolder);
  const subfolder = { firstFile: firstFile + first, folderTerms: [...folderTerms, ...prefixTerms] };
  return { ...words, files: bytes, stamps, subfolder };
}

/** Yields the segments that are worth copying, and removes the files that they cover from `unindexed`. */
export function* copySegments(
  workspace: Workspace,
  relatedIndexes: RelatedIndex[],
  unindexed: Set<string>,
): Generator<BuiltSegment> {
  for (const related of relatedIndexes) {
    if (unindexed.size === 0) return;
    const segments = readRelated(
      related,
      (store) => readHead(store, related.root)?.segments.map((head) => new Segment(store, head)),
    );
    for (const segment of segments ?? []) {
      const copy = copySegment(workspace, related, segment, unindexed);
      if (copy) yield copy;
    }
  }
}
