/** The entry of the sandboxed thread. */
import { type Job, runJob } from "./cli/jobs.ts";
import { reportingErrors } from "./cli/stdio.ts";
import { awaitJob } from "./sandbox/inside.ts";

awaitJob<Job>((job) => reportingErrors(() => runJob(job)));
