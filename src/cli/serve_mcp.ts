/** The job of the `mcp` command. */
import { serveMcp } from "../mcp/server.ts";
import { Resident } from "../resident/resident.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface McpJob {
  kind: "mcp";
  roots: [alias: string, root: string][];
  withAgent: boolean;
}

export function serveWorkDirs({ roots, withAgent }: McpJob): Promise<void> {
  return serveMcp(new Map(roots.map(([alias, root]) => [alias, new Resident(new Workspace(root))])), withAgent);
}
