/**
 * Runs in the sandboxed thread. It redirects the calls that the thread has no permission for to the launcher's broker.
 */
import { host } from "../host/mod.ts";
import type { FileInfo } from "../host/types.ts";
import { watcher } from "../host/watch.ts";
import { threads } from "../host/workers.ts";
import { worktreeFinder } from "../index/cache/related.ts";
import { cacheTidier } from "../index/cache/usage.ts";
import {
  type BrokerRequest,
  HEADER_BYTES,
  isInsideAny,
  type Message,
  ReplyState,
  RESEND,
  type StartMessage,
  valueIn,
} from "./protocol.ts";
import { proxyWorker } from "./relay.ts";
import { jobService, openChannel } from "./service.ts";

declare const self: {
  onmessage: (event: MessageEvent) => void;
  postMessage(message: Message, transfer?: Transferable[]): void;
};

const decoder = new TextDecoder();
const defaultBuffer = new SharedArrayBuffer(2 ** 16);

/**
 * Blocks until the broker has replied. If the reply does not fit in `shared`, it is fetched again with a larger buffer.
 */
function askBroker(call: BrokerRequest["call"], args: unknown[], shared = defaultBuffer): Uint8Array {
  const header = new Int32Array(shared, 0, 2).fill(ReplyState.PENDING);
  self.postMessage({ call, args, shared });
  while (Atomics.load(header, 0) === ReplyState.PENDING) Atomics.wait(header, 0, ReplyState.PENDING);
  const end = HEADER_BYTES + header[1]!;
  if (end > shared.byteLength) return askBroker(RESEND, [], new SharedArrayBuffer(end));
  const reply = new Uint8Array(shared).slice(HEADER_BYTES, end);
  if (header[0] === ReplyState.FAILED) throw new Error(decoder.decode(reply));
  return reply;
}

function askBrokerForValue<Value>(call: BrokerRequest["call"], ...args: unknown[]): Value {
  return valueIn(askBroker(call, args));
}

function exit(status: number): never {
  self.postMessage({ call: "exit", status });
  // Block this thread, so that no more code runs while the launcher ends the process.
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

function routeCallsThroughBroker(readable: readonly string[]): void {
  const { info, readFile } = host;
  host.info = (path) =>
    isInsideAny(path, readable) ? info(path) : askBrokerForValue<FileInfo | undefined>("info", path);
  host.readFile = (path) => isInsideAny(path, readable) ? readFile(path) : askBroker("readFile", [path]);
  host.realPath = (path) => askBrokerForValue<string>("realPath", path);
  host.exit = exit;
  cacheTidier.tidy = () => Promise.resolve(askBrokerForValue("tidyCache"));
  worktreeFinder.find = (root) => askBrokerForValue("findWorktrees", root);
  watcher.limit = () => askBrokerForValue("limit");
  watcher.open = (withMounts) => askBrokerForValue("open", withMounts);
  watcher.addFolders = (queue, folders) => askBrokerForValue("addFolders", queue, folders);
  watcher.addFiles = (queue, files) => askBrokerForValue("addFiles", queue, files);
  watcher.take = (queue) => askBrokerForValue("take", queue) ?? null;
  watcher.close = (queue) => askBrokerForValue("close", queue);
  watcher.listProcesses = () => askBrokerForValue("listProcesses");
  watcher.inodesOpenForWriting = (process) => askBrokerForValue("inodesOpenForWriting", process);
}

/** Waits for the launcher's job, and ends the process with the status that `runJob` gives for it. */
export function awaitJob<Job>(runJob: (job: Job) => Promise<number>): void {
  self.onmessage = ({ data: { job, readable, userId } }: MessageEvent<StartMessage<Job>>) => {
    routeCallsThroughBroker(readable);
    host.userId = () => userId;
    threads.start = () => proxyWorker((port) => self.postMessage({ call: "thread", port }, [port]));
    jobService.connect = () => openChannel((port) => self.postMessage({ call: "service", port }, [port]));
    runJob(job).then(exit);
  };
}
