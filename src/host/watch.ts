/**
 * Watches folders through Linux's inotify. The kernel queues an event before the write that caused it returns, so one
 * read of the queue tells of every write so far.
 *
 * The runtimes' own watchers lost: they read the queue on a thread that cannot be waited for, Bun's drops repeated
 * events, and Deno's hides an overflow, which it brings on by asking to hear of every file that is opened.
 */
import { type CFunction, cString, loadLibc } from "./libc.ts";

/** Its calls take and give plain data, since a sandbox has its launcher make them. */
export interface Watcher {
  /** Makes a queue of events, and returns its number. */
  open(): number;
  /** Watches each folder, but not its subfolders. Throws if any cannot be watched. */
  add(queue: number, folders: readonly string[]): void;
  /** The absolute paths of the entries and watched folders that changed since the last call. Null if some are lost. */
  take(queue: number): string[] | null;
  close(queue: number): void;
}

/** The values are those of inotify(7). */
const NONBLOCK_AND_CLOEXEC = 0o4000 | 0o2000000;
const CHANGES = Object.values({
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  MOVED_FROM: 0x40,
  MOVED_TO: 0x80,
  CREATE: 0x100,
  DELETE: 0x200,
  DELETE_SELF: 0x400,
  MOVE_SELF: 0x800,
}).reduce((mask, bit) => mask | bit);
const ONLYDIR_AND_DONT_FOLLOW = 0x1000000 | 0x2000000;

/** An event is `watch:i32, mask:u32, cookie:u32, length:u32`, and a name padded with NULs. An overflow has watch -1. */
const HEAD_BYTES = 16;
const MAX_EVENT_BYTES = HEAD_BYTES + 1024;
const READ_BYTES = 2 ** 16;

interface Connection extends Record<"inotify_init1" | "inotify_add_watch" | "read" | "close", CFunction> {
  events: Uint8Array;
}

function connect(): Connection {
  const libc = loadLibc({
    inotify_init1: ["i32"],
    inotify_add_watch: ["i32", "buffer", "u32"],
    read: ["i32", "buffer", "usize"],
    close: ["i32"],
  });
  return { ...libc, events: new Uint8Array(READ_BYTES) };
}

let connection: Connection | undefined;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** The folders of each watch of each queue. Bind mounts can give one watch several. */
const queues = new Map<number, Map<number, string[]>>();

function watchesOf(queue: number): Map<number, string[]> {
  const watches = queues.get(queue);
  if (!watches) throw new Error(`there is no queue ${queue}`);
  return watches;
}

function* eventsOf(queue: number): Generator<{ watch: number; name: string }> {
  const { read, events } = connection!;
  const words = new Int32Array(events.buffer);
  // A read that leaves room for another event has emptied the queue.
  for (let size = READ_BYTES; size > READ_BYTES - MAX_EVENT_BYTES;) {
    size = read(queue, events, BigInt(READ_BYTES));
    for (let start = 0, end = 0; start < size; start = end) {
      end = start + HEAD_BYTES + words[start / 4 + 3]!;
      yield {
        watch: words[start / 4]!,
        name: decoder.decode(events.subarray(start + HEAD_BYTES, end)).split("\0")[0]!,
      };
    }
  }
}

/** A sandbox replaces its calls. */
export const watcher: Watcher = {
  open() {
    const queue = (connection ??= connect()).inotify_init1(NONBLOCK_AND_CLOEXEC);
    if (queue < 0) throw new Error("the system gives no queue of events; see fs.inotify.max_user_instances");
    queues.set(queue, new Map());
    return queue;
  },

  add(queue, folders) {
    const watches = watchesOf(queue);
    for (const folder of folders) {
      const watch = connection!.inotify_add_watch(queue, cString(folder), CHANGES | ONLYDIR_AND_DONT_FOLLOW);
      if (watch < 0) throw new Error(`"${folder}" has gone, or no watches are left; see fs.inotify.max_user_watches`);
      watches.set(watch, [...watches.get(watch) ?? [], folder]);
    }
  },

  take(queue) {
    const watches = watchesOf(queue);
    const paths = new Set<string>();
    for (const { watch, name } of eventsOf(queue)) {
      const folders = watches.get(watch);
      if (!folders) return null;
      for (const folder of folders) paths.add(name === "" ? folder : `${folder.replace(/\/$/, "")}/${name}`);
    }
    return [...paths];
  },

  close(queue) {
    if (queues.delete(queue)) connection!.close(queue);
  },
};
