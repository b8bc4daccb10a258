/**
 * A service is code that a job needs outside its sandbox, such as the code that starts the MCP server's child processes.
 * The job can only exchange messages with it, so the service decides what it will do for the job.
 */
import { programCommand } from "../host/program.ts";

/** One end of a two-way channel for JSON values. */
export interface Link {
  postMessage(message: unknown): void;
  /** Gets null when the other end has gone. */
  onmessage: ((event: MessageEvent) => void) | null;
}

export type Service = (link: Link) => void;

/** The job's way to its service. Whoever sets up the job's sandbox, or finds that it has none, sets `connect`. */
export const jobService: { connect?: () => Link } = {};

/** Makes a channel, hands one end to `serve`, and returns the other. */
export function openChannel(serve: (port: MessagePort) => void): Link {
  const { port1, port2 } = new MessageChannel();
  serve(port2);
  return port1;
}

/** Set in the environment of a process that is to run the service instead of the job. */
export const SERVICE_VARIABLE = "FASTCONTEXT_INTERNAL_SERVICE";

/**
 * Landlock confines a whole process and all that it starts, so there the service needs a process that was started
 * earlier. This starts the program again with `args`, and returns the function that connects to it. Most jobs never
 * connect, so with `isDeferred` only a shell waits in that process, and becomes the program at the first connection.
 */
export function startServiceProcess(args: string[], isDeferred: boolean): () => Link {
  const waitingShell = isDeferred ? ["/bin/sh", "-c", 'read -r line && exec "$@"', "fastcontext"] : [];
  const [program, ...words] = [...waitingShell, ...programCommand(), ...args];
  const child = process.getBuiltinModule("node:child_process").spawn(program!, words, {
    env: { ...process.env, [SERVICE_VARIABLE]: "1" },
    stdio: ["pipe", "ignore", "inherit", "ipc"],
  });
  const link: Link = {
    onmessage: null,
    postMessage: (message) => void child.send(message as object, (error) => error && onEnd()),
  };
  const deliver = (data: unknown): void => link.onmessage?.(new MessageEvent("message", { data }));
  const onEnd = (): void => {
    link.postMessage = () => deliver(null);
    deliver(null);
  };
  child.on("message", deliver).on("error", onEnd).on("exit", onEnd);
  child.stdin?.on("error", onEnd);
  return () => {
    child.stdin?.end("\n");
    return link;
  };
}

/** Runs the service in the process that `startServiceProcess` started, until the job's process ends. */
export function runServiceProcess(service: Service): Promise<number> {
  const link: Link = { onmessage: null, postMessage: (message) => void process.send!(message) };
  service(link);
  process.on("message", (data) => link.onmessage?.(new MessageEvent("message", { data })));
  return new Promise((resolve) => process.once("disconnect", () => resolve(0)));
}
