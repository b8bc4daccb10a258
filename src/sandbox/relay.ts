/**
 * Deno takes a whole second to start a worker from a worker. So the launcher starts the sandbox's workers, with the
 * sandbox's permissions, and passes their messages on through a port.
 */
import type { Thread } from "../host/workers.ts";

/**
 * When the sandbox sends this, it asks for the worker to be ended. When the launcher sends it, the worker has failed.
 */
const END = null;

/** Runs in the sandbox. Returns a proxy for a worker, which `request` asks the launcher to start. */
export function proxyWorker(request: (port: MessagePort) => void): Thread {
  const { port1: own, port2: other } = new MessageChannel();
  const thread: Thread = {
    onmessage: null,
    onerror: null,
    postMessage: (message) => own.postMessage(message),
    terminate() {
      own.postMessage(END);
      own.close();
    },
  };
  own.onmessage = (event) => event.data === END ? thread.onerror?.(new ErrorEvent("error")) : thread.onmessage?.(event);
  request(other);
  return thread;
}

/** Runs in the launcher. Passes messages between the sandbox's port and the real worker. */
export function relay(port: MessagePort, worker: Thread): void {
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage(END);
  };
  port.onmessage = ({ data }) => {
    if (data !== END) return worker.postMessage(data);
    worker.terminate();
    port.close();
  };
}
