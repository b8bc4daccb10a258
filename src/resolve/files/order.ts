/** The order in which files are examined and cited. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Role } from "../../workspace/roles.ts";
import { closeness } from "../../languages/shared/files.ts";

const ROLE_ORDER: Partial<Record<Role, number>> = {
  source: 0,
  config: 1,
  example: 2,
  test: 3,
  vendored: 5,
  generated: 6,
};

/** Lower for the files that people mean first. */
export function roleRank(snapshot: Snapshot, path: string): number {
  return ROLE_ORDER[snapshot.roleOf(path)] ?? 4;
}

/** Ranks files by role, and within a role those near `home` first. */
export function rankAround(snapshot: Snapshot, home: string): (path: string) => number {
  return (path) => 100 * roleRank(snapshot, path) - closeness(home, path);
}
