/**
 * The launcher: it runs a job on a worker thread with few permissions, and meanwhile serves that thread's requests.
 *
 * The sandbox is a thread and not a process for three reasons. It starts sooner. It shares the launcher's signals,
 * standard streams and exit. And it is the only way for a compiled program to narrow its own permissions.
 */
import { host } from "../host/mod.ts";
import { readSettings } from "../host/settings.ts";
import { newWorker } from "../host/workers.ts";
import { Broker } from "./broker.ts";
import { grantsFor, type Needs } from "./grants.ts";
import { permissionsFor } from "./permissions.ts";
import type { Message, StartMessage } from "./protocol.ts";
import { relay } from "./relay.ts";

/** Resolves to the exit status. */
export function launch<Job>(job: Job, needs: Needs): Promise<number> {
  // A build puts the thread's entry beside the chunk that holds this code.
  const isSource = import.meta.url.endsWith(".ts");
  const entry = new URL(isSource ? "../sandboxed.ts" : "./sandboxed.js", import.meta.url);
  const settings = readSettings();
  const permissions = permissionsFor(grantsFor(needs, settings), needs.roots, new URL(isSource ? ".." : ".", entry));
  const worker = new Worker(entry, { type: "module", deno: { permissions } } as WorkerOptions);
  worker.postMessage({ job, readable: permissions.read, userId: host.userId() } satisfies StartMessage<Job>);

  const broker = new Broker(needs.roots, settings);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.call === "exit") resolve(data.status);
      else if (data.call === "thread") relay(data.port, newWorker({ deno: { permissions } }));
      else if (data.call === "service") needs.service?.(data.port);
      else broker.answer(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
  });
}
