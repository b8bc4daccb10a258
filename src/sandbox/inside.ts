/** The sandboxed thread's side: its host sends the launcher what the thread cannot do itself. */
import { host } from "../host/mod.ts";
import type { FileInfo } from "../host/types.ts";
import { watcher } from "../host/watch.ts";
import { threads } from "../host/workers.ts";
import { AGAIN, type Handover, HEAD_BYTES, isAmong, type Message, Outcome, type Question } from "./protocol.ts";
import { threadBehind } from "./relay.ts";

declare const self: {
  onmessage: (event: MessageEvent) => void;
  postMessage(message: Message, transfer?: Transferable[]): void;
};

const decoder = new TextDecoder();
const usual = new SharedArrayBuffer(2 ** 16);

function ask(call: Question["call"], args: unknown[], shared = usual): Uint8Array {
  const head = new Int32Array(shared, 0, 2).fill(Outcome.PENDING);
  self.postMessage({ call, args, shared });
  while (Atomics.load(head, 0) === Outcome.PENDING) Atomics.wait(head, 0, Outcome.PENDING);
  const end = HEAD_BYTES + head[1]!;
  if (end > shared.byteLength) return ask(AGAIN, [], new SharedArrayBuffer(end));
  const reply = new Uint8Array(shared).slice(HEAD_BYTES, end);
  if (head[0] === Outcome.FAILED) throw new Error(decoder.decode(reply));
  return reply;
}

function askValue<Value>(call: Question["call"], ...args: unknown[]): Value {
  return JSON.parse(decoder.decode(ask(call, args)))[0] ?? undefined;
}

function exit(status: number): never {
  self.postMessage({ call: "exit", status });
  // Nothing more may run here while the launcher ends the process.
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

function connectHost(readable: readonly string[]): void {
  const { info, readFile } = host;
  host.info = (path) => isAmong(path, readable) ? info(path) : askValue<FileInfo | undefined>("info", path);
  host.readFile = (path) => isAmong(path, readable) ? readFile(path) : ask("readFile", [path]);
  host.realPath = (path) => askValue<string>("realPath", path);
  host.exit = exit;
  watcher.open = () => askValue("open");
  watcher.add = (queue, folders) => askValue("add", queue, folders);
  watcher.take = (queue) => askValue("take", queue) ?? null;
  watcher.close = (queue) => askValue("close", queue);
}

/** Waits for the launcher's job, and ends the process with the status that `perform` gives for it. */
export function awaitJob<Job>(perform: (job: Job) => Promise<number>): void {
  self.onmessage = ({ data: { job, readable } }: MessageEvent<Handover<Job>>) => {
    connectHost(readable);
    threads.start = () => threadBehind((port) => self.postMessage({ call: "thread", port }, [port]));
    perform(job).then(exit);
  };
}
