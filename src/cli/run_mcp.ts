/** The `mcp` command. */
import { serveMcp } from "../mcp/server.ts";
import { Resident } from "../resident/resident.ts";
import type { Invocation } from "./command.ts";
import { openWorkDirs } from "./work_dir.ts";

export async function runMcp({ args, workDirs }: Invocation): Promise<number> {
  const residents = [...openWorkDirs(workDirs)].map(([alias, workspace]) => [alias, new Resident(workspace)] as const);
  await serveMcp(new Map(residents), args.agent === true);
  return 0;
}
