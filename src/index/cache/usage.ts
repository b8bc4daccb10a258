/**
 * Records when each index was last used, so that the cache can be tidied. The file `work-dir` in the folder of an index
 * holds the path of its work dir, and the file's modification time is the time of the last use.
 */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { workDirFileIn } from "./location.ts";

/** A use is recorded, and the cache is tidied, at most this often for one index. */
export const RECORD_MS = 60_000;

/** Returns false, and writes nothing, if a use was recorded a short while ago. */
export function recordUse(folder: string, root: string): boolean {
  const recordedAt = host.info(workDirFileIn(folder))?.modifiedAt ?? 0;
  if (Math.abs(Date.now() - recordedAt) < RECORD_MS) return false;
  try {
    host.writeFile(workDirFileIn(folder), new TextEncoder().encode(root));
  } catch {
    // The disk may be full, and then tidying helps all the more.
  }
  return true;
}

/** A sandbox, which can reach only its own indexes, replaces this with a call to its launcher. */
export const cacheTidier = {
  tidy: async (settings: Settings): Promise<void> => (await import("./tidy_cache.ts")).tidyCache(settings),
};
