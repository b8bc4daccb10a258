/** Reads a batch of files and makes their segment. It touches no database, so it can run on any thread. */
import type { Job } from "../../host/workers.ts";
import { parentOf, stemOf } from "../../workspace/paths.ts";
import { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { roleOf, ROLES } from "../../workspace/roles.ts";
import { asUtf8 } from "../../workspace/text.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { examineFile } from "./examine.ts";
import { createFileTable, KINDS } from "./file_table.ts";
import type { EncodedPostings } from "./postings.ts";
import { PostingsBuilder } from "./postings_builder.ts";
import { inFileName, inFolder, type Term } from "../tokens/terms.ts";

/** How to read postings that were copied from the index of a folder above the work dir. */
export interface Subfolder {
  /** The position, in the postings, of the first file below the work dir. */
  firstFile: number;
  /** The terms of the folders that led to the work dir, with repeats. The postings count them for each of our files. */
  folderTerms: Term[];
}

export interface BuiltSegment {
  files: Uint8Array;
  stamps: Float64Array;
  postings: EncodedPostings;
  lexicon: Uint8Array;
  subfolder?: Subfolder;
}

/** `paths` are in order. */
function buildSegment({ root, paths }: { root: string; paths: string[] }): BuiltSegment {
  const workspace = new Workspace(root);
  const buffer = new ReusedBuffer();
  const builder = new PostingsBuilder();
  const { table, bytes } = createFileTable(paths);
  const stamps = new Float64Array(paths.length);
  paths.forEach((path, file) => {
    const { content, size, stamp, digest } = examineFile(workspace, path, buffer);
    stamps[file] = stamp;
    table.sizes[file] = size;
    table.digests[file] = digest;
    table.kinds[file] = KINDS.indexOf(content.kind);
    if (content.kind !== "text") {
      table.roles[file] = ROLES.indexOf(content.kind === "oversized" ? "generated" : "data");
      return;
    }
    const { utf8, isValid } = asUtf8(content.bytes);
    const { words, lines } = builder.addText(utf8);
    builder.addPath(parentOf(path), inFolder);
    builder.addPath(stemOf(path), inFileName);
    builder.endFile(file);
    table.wordCounts[file] = words;
    table.misencoded[file] = Number(!isValid);
    table.roles[file] = ROLES.indexOf(roleOf(path, utf8, lines));
  });
  const lexicon = new TextEncoder().encode(builder.vocabulary.lexicon());
  return { files: bytes, stamps, postings: builder.encode(), lexicon };
}

export const segmentJob: Job<{ root: string; paths: string[] }, BuiltSegment> = { name: "segment", run: buildSegment };
