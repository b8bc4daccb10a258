/** The work of parsing ahead, as a worker thread does it: it parses files and stores their facts. */
import { host } from "../host/mod.ts";
import type { Job } from "../host/workers.ts";
import type { RelatedIndex } from "../index/cache/related.ts";
import { FactsCache, type KnownFile } from "../index/facts/facts_cache.ts";
import { Store } from "../index/store/store.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface ParseInput {
  root: string;
  database: string;
  base?: string;
  related: RelatedIndex[];
  files: KnownFile[];
}

/** Resolves to false if the index has been removed. */
async function parse({ root, database, base, related, files }: ParseInput): Promise<boolean> {
  if (!host.info(database)) return false;
  // Between jobs the worker holds no lock, so it can be ended there.
  const store = new Store(database, { base });
  try {
    await new FactsCache(store, new Workspace(root), () => related).fill(files, {});
    return true;
  } finally {
    store.close();
  }
}

export const parseJob: Job<ParseInput, boolean> = { name: "parseAhead", run: parse };
