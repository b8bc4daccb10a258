/** The parts of commands that touch a repository. Each is plain data, so that it can be sent into the sandbox. */
import type { OperationJob } from "./answer_here.ts";
import type { DaemonJob } from "./serve_daemon.ts";
import type { McpJob } from "./serve_mcp.ts";

export type Job = OperationJob | McpJob | DaemonJob;

/** Resolves to the exit status. */
export async function perform(job: Job): Promise<number> {
  if (job.kind === "operation") return (await import("./answer_here.ts")).answerHere(job);
  if (job.kind === "mcp") await (await import("./serve_mcp.ts")).serveWorkDirs(job);
  else await (await import("./serve_daemon.ts")).serveDaemon(job);
  return 0;
}
