/** Under Landlock a job's service runs in a process of its own. The two exchange lines of JSON over a socket. */
import { jsonLineReader } from "../host/json_lines.ts";
import { jobService, type Link, type Service, SERVICE_VARIABLE } from "./service.ts";
import { USER_ARGUMENTS } from "./start.ts";
import { RUN_ONCE, startWaiting, type WaitingProcess, wake } from "./waiting_process.ts";

function linkOver(descriptor: number, onEnd?: () => void): Link {
  const socket = process.getBuiltinModule("node:net").connect({ fd: descriptor } as never);
  const link: Link = { onmessage: null, postMessage: (message) => void socket.write(`${JSON.stringify(message)}\n`) };
  const deliver = (data: unknown): void => link.onmessage?.(new MessageEvent("message", { data }));
  socket.setEncoding("utf8").on("data", jsonLineReader(deliver));
  // An error is followed by `close`.
  socket.on("error", () => {}).on("close", () => {
    link.postMessage = () => deliver(null);
    if (onEnd) onEnd();
    else deliver(null);
  });
  return link;
}

/** The service's process gets the job's own command line, and `SERVICE_VARIABLE` tells it which of the two it is. */
export function startService(): WaitingProcess | undefined {
  const variables = Object.entries({ ...process.env, [SERVICE_VARIABLE]: "1" });
  return startWaiting(RUN_ONCE, USER_ARGUMENTS, variables.map(([name, value]) => `${name}=${value}`));
}

export function useService(service: WaitingProcess): void {
  let link: Link | undefined;
  jobService.connect = () => link ??= linkOver(wake(service));
}

/** Runs the service in the process that `startService` started, until the job's process ends. */
export function runServiceProcess(service: Service): Promise<number> {
  return new Promise((resolve) => service(linkOver(0, () => resolve(0))));
}
