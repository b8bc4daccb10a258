/**
 * A service is code that a job needs outside its sandbox, such as the code that starts the MCP server's child processes.
 * The job can only exchange messages with it, so the service decides what it will do for the job.
 */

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
