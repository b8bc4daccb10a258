/**
 * Deno takes a whole second to start a worker from a worker. So the launcher starts the sandbox's workers, with the
 * sandbox's permissions, and passes their messages on through a port.
 */
import type { Thread } from "../host/workers.ts";

/** From the sandbox it means that the worker is to end, and from the launcher that it has failed. */
const END = null;

/** The sandbox's side: a stand-in for the worker that `request` asks for. */
export function threadBehind(request: (port: MessagePort) => void): Thread {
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

/** The launcher's side. */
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
