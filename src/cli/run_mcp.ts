/** The `mcp` command. */
import type { Invocation } from "./command.ts";
import { needsOfAgent, runInSandbox } from "./run_in_sandbox.ts";
import { openWorkDirs } from "./work_dir.ts";

export function runMcp({ args, workDirs }: Invocation): Promise<number> {
  const withAgent = args.agent === true;
  return runInSandbox(async () => {
    const roots = [...openWorkDirs(workDirs)].map(([alias, { root }]): [string, string] => [alias, root]);
    return {
      job: { kind: "mcp", roots, withAgent },
      needs: { roots: roots.map(([, root]) => root), cache: true, ...withAgent && await needsOfAgent() },
    };
  });
}
