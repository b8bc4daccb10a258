import type { Snapshot } from "../../index/snapshot.ts";
import type { Findings } from "../../workspace/answer.ts";

export interface SearchOptions {
  maxResults: number;
  verbose?: boolean;
  /** Rank these files above source. By default the question's own words decide. */
  prefer?: "test" | "docs";
}

export function rankedSearch(_snapshot: Snapshot, _query: string, _options: SearchOptions): Promise<Findings> {
  return Promise.resolve({ results: [], notes: [] });
}
