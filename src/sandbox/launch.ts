/**
 * Runs a job on a thread with few permissions, while this one stays to answer for it. A thread costs less than a
 * process, shares the signals, the streams and the end of its launcher, and is the only way to narrow the permissions
 * of a compiled program.
 */
import { readSettings } from "../host/settings.ts";
import { newWorker } from "../host/workers.ts";
import { Gate } from "./gate.ts";
import { grantsFor, type Needs } from "./grants.ts";
import type { Handover, Message } from "./protocol.ts";
import { relay } from "./relay.ts";

/** Resolves to the exit status. */
export function launch<Job>(job: Job, needs: Needs): Promise<number> {
  // A build puts the thread's entry beside the chunk that holds this code.
  const isSource = import.meta.url.endsWith(".ts");
  const entry = new URL(isSource ? "../sandboxed.ts" : "./sandboxed.js", import.meta.url);
  const settings = readSettings();
  const grants = grantsFor(needs, settings, new URL(isSource ? ".." : ".", entry));
  const permissions = { ...grants, env: true, run: false, ffi: false, sys: false };
  const worker = new Worker(entry, { type: "module", deno: { permissions } } as WorkerOptions);
  worker.postMessage({ job, readable: grants.read } satisfies Handover<Job>);

  const gate = new Gate(needs.roots, settings);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.call === "exit") resolve(data.status);
      else if (data.call === "thread") relay(data.port, newWorker({ deno: { permissions } }));
      else gate.answer(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
  });
}
