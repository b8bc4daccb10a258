/** The order in which files are examined and cited. */
import type { Snapshot } from "../../index/snapshot.ts";
import { closeness } from "../../languages/shared/files.ts";
import { priorityOf } from "../../workspace/roles.ts";

/** Lower for the files that people most often mean: 0 for source. */
export function roleRank(snapshot: Snapshot, path: string): number {
  return priorityOf(snapshot.roleOf(path));
}

/** Ranks files by role, and within a role those near `home` first. */
export function rankAround(snapshot: Snapshot, home: string): (path: string) => number {
  return (path) => 100 * roleRank(snapshot, path) - closeness(home, path);
}
