/** Parses a batch of files and encodes their facts for the store. It uses no database, so it can run on any thread. */
import type { Job } from "../../host/workers.ts";
import { extractFacts } from "../../languages/extract.ts";
import { digestOf } from "../../workspace/digest.ts";
import { decode } from "../../workspace/text.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { encodeCalls, encodeOutline, encodeTypings } from "./facts_format.ts";
import type { Part } from "./facts_keys.ts";

export interface Analysis {
  path: string;
  /** The digest of the bytes that were parsed. It differs from the index's if the file was written during the query. */
  digest: number;
  parts: Partial<Record<Part, Uint8Array>>;
}

interface Batch {
  root: string;
  paths: string[];
}

async function parsedParts(path: string, text: string): Promise<Analysis["parts"]> {
  const { calls, typings = [], ...outline } = await extractFacts(path, text);
  return { outline: encodeOutline(outline), calls: encodeCalls(calls), typings: encodeTypings(typings) };
}

async function analyse({ root, paths }: Batch): Promise<Analysis[]> {
  const workspace = new Workspace(root);
  const analyses: Analysis[] = [];
  for (const path of paths) {
    const bytes = workspace.bytes(path) ?? new Uint8Array();
    const text = decode(bytes);
    const parts = await parsedParts(path, text);
    analyses.push({ path, digest: digestOf(bytes), parts });
  }
  return analyses;
}

export const analyseJob: Job<Batch, Analysis[]> = { name: "analyse", run: analyse };
