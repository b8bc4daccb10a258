/**
 * A job is the part of a command that reads a repository. It is plain data, so that it can be sent into the sandbox.
 */
import type { OperationJob } from "./run_in_process.ts";
import type { DaemonJob } from "./serve_daemon.ts";
import type { McpJob } from "./serve_mcp.ts";

export type Job = OperationJob | McpJob | DaemonJob;

/** Resolves to the exit status. */
export async function runJob(job: Job): Promise<number> {
  if (job.kind === "operation") return (await import("./run_in_process.ts")).runInProcess(job);
  if (job.kind === "mcp") await (await import("./serve_mcp.ts")).serveWorkDirs(job);
  else await (await import("./serve_daemon.ts")).serveDaemon(job);
  return 0;
}
