/** The entry of a worker thread. It loads only the code of the jobs that it is sent. */
import type { JobReply, JobRequest } from "./host/pool.ts";
import type { Job } from "./host/workers.ts";

declare const self: {
  onmessage: (event: MessageEvent<JobRequest>) => void;
  postMessage(reply: JobReply): void;
};

const JOBS: Record<string, () => Promise<Job<never, unknown>>> = {
  segment: async () => (await import("./index/store/build_segment.ts")).segmentJob,
  copy: async () => (await import("./index/refresh/copy_segments.ts")).copyJob,
  parseAhead: async () => (await import("./resident/parse_job.ts")).parseJob,
  stat: async () => (await import("./index/refresh/stat_workers.ts")).statJob,
  analyse: async () => (await import("./index/facts/analyse.ts")).analyseJob,
  matches: async () => (await import("./search/scan/scan.ts")).matchesJob,
  matchesAsText: async () => (await import("./search/output/grep_output.ts")).textJob,
};

let lastJob: Promise<void> = Promise.resolve();

self.onmessage = ({ data: { name, position, input } }) => {
  // Jobs run one at a time. A failure is reported as the worker's error, and the pool runs the job itself.
  lastJob = lastJob.then(async () => {
    const job = await JOBS[name]!();
    if (input !== undefined) self.postMessage({ position, output: await job.run(input as never) });
  }).catch(reportError);
};
