/** Runs a job in the sandbox, or directly if this runtime has none. */
import type { Needs } from "../sandbox/grants.ts";
import { sandboxState } from "../sandbox/start.ts";
import { type Job, runJob } from "./jobs.ts";

interface Plan {
  job: Job;
  needs: Needs;
}

/**
 * The permissions that the agent needs beyond the work dirs. If a setting is invalid, nothing is granted, and the agent
 * itself reports the error.
 */
export async function needsOfAgent(trajectory?: string): Promise<Pick<Needs, "server" | "trajectory">> {
  const { readBaseUrl, trajectoryPathOf } = await import("../agent/settings.ts");
  try {
    return { server: readBaseUrl(), trajectory: trajectory && trajectoryPathOf(trajectory) };
  } catch {
    return {};
  }
}

/** Runs the whole command again in a process that has the sandbox, and resolves to its exit status. */
export async function restart(): Promise<number> {
  return (await import("../sandbox/restart.ts")).restart();
}

/** Resolves to the exit status. If Deno has to restart first, `prepare` is called only in the new process. */
export async function runInSandbox(prepare: () => Plan | Promise<Plan>): Promise<number> {
  const state = sandboxState();
  if (state === "needsRestart") return restart();
  const { job, needs } = await prepare();
  if (state === "ready") return (await import("../sandbox/launch.ts")).launch(job, needs);
  if (state === "landlock") await (await import("../sandbox/confine.ts")).confine(needs, job.kind !== "operation");
  return runJob(job);
}
