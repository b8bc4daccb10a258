/** Hands a job to the sandbox, where there is one. */
import type { Needs } from "../sandbox/grants.ts";
import { sandboxState } from "../sandbox/start.ts";
import { type Job, perform } from "./jobs.ts";

interface Plan {
  job: Job;
  needs: Needs;
}

/** What the agent needs beside the work dirs. A setting that is wrong grants nothing, and the agent reports it. */
export async function needsOfAgent(trajectory?: string): Promise<Pick<Needs, "server" | "trajectory">> {
  const { readBaseUrl, trajectoryPathOf } = await import("../agent/settings.ts");
  try {
    return { server: readBaseUrl(), trajectory: trajectory && trajectoryPathOf(trajectory) };
  } catch {
    return {};
  }
}

/** Resolves to the exit status. `prepare` runs in the process that does the job, which may be a new one. */
export async function confine(prepare: () => Plan | Promise<Plan>): Promise<number> {
  const state = sandboxState();
  if (state === "needsRestart") return (await import("../sandbox/restart.ts")).restart();
  const { job, needs } = await prepare();
  if (state === "ready") return (await import("../sandbox/launch.ts")).launch(job, needs);
  return perform(job);
}
