/** Parses a batch of files and encodes all that is kept of them. It touches no database, so it can run on any thread. */
import type { Job } from "../host/pool.ts";
import { extractFacts } from "../syntax/extract.ts";
import { digestOf } from "../workspace/digest.ts";
import { decode } from "../workspace/text.ts";
import { Workspace } from "../workspace/workspace.ts";
import { buildLineIndex } from "./build_line_index.ts";
import { encodeCalls, encodeOutline } from "./facts_format.ts";
import type { Part } from "./facts_keys.ts";

export interface Analysis {
  path: string;
  /** Of the bytes that were read, which are newer than the index if the file was written during the query. */
  digest: number;
  parts: Record<Part, Uint8Array>;
}

async function analyse({ root, paths }: { root: string; paths: string[] }): Promise<Analysis[]> {
  const workspace = new Workspace(root);
  const analyses: Analysis[] = [];
  for (const path of paths) {
    const bytes = workspace.bytes(path) ?? new Uint8Array();
    const text = decode(bytes);
    const { calls, ...outline } = await extractFacts(path, text);
    const parts = { outline: encodeOutline(outline), calls: encodeCalls(calls), lines: buildLineIndex(text).bytes };
    analyses.push({ path, digest: digestOf(bytes), parts });
  }
  return analyses;
}

export const analyseJob: Job<{ root: string; paths: string[] }, Analysis[]> = { name: "analyse", run: analyse };
