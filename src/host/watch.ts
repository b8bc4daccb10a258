/**
 * Watches folders and files through Linux's inotify. The kernel queues an event before the call that caused it returns,
 * so one read of the queue tells of every write so far.
 *
 * The runtimes' own watchers do not serve: they read the queue on a thread that cannot be waited for, Bun's drops
 * repeated events, and Deno's hides an overflow, which it brings on by asking to hear of every file that is opened.
 */
import { type CFunction, cString, loadLibc } from "./libc.ts";
import { host } from "./mod.ts";
import { inodesOpenForWriting, listProcesses, readProcFile } from "./proc.ts";

/** Its calls take and give plain data, since a sandbox has its launcher make them. */
export interface Watcher {
  /** How many watches all programs of this user may have together. */
  limit(): number;
  /** Makes a queue of events, and returns its number. With `withMounts`, it reports `MOUNT_LIST` when that changes. */
  open(withMounts: boolean): number;
  /** Watches the entries of each folder, but not its subfolders. Throws if any cannot be watched. */
  addFolders(queue: number, folders: readonly string[]): void;
  /**
   * Watches each file until it is next opened or changed, through any of its hard links. Returns their inode numbers,
   * with null for each that could not be watched.
   */
  addFiles(queue: number, files: readonly string[]): (number | null)[];
  /** The absolute paths that had an event since the last call. Null if some events are lost. */
  take(queue: number): string[] | null;
  close(queue: number): void;
  listProcesses: typeof listProcesses;
  inodesOpenForWriting: typeof inodesOpenForWriting;
}

export const MOUNT_LIST = "/proc/self/mountinfo";

/** The values are those of inotify(7), open(2) and poll(2). */
const NONBLOCK = 0o4000;
const CLOEXEC = 0o2000000;
const POLLPRI = 0x2;
const In = {
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  OPEN: 0x20,
  MOVED_FROM: 0x40,
  MOVED_TO: 0x80,
  CREATE: 0x100,
  DELETE: 0x200,
  DELETE_SELF: 0x400,
  MOVE_SELF: 0x800,
  /** The kernel has removed the watch. */
  IGNORED: 0x8000,
  ONLYDIR: 0x1000000,
  DONT_FOLLOW: 0x2000000,
  ONESHOT: 0x80000000,
};
const WRITES = In.MODIFY | In.ATTRIB | In.CLOSE_WRITE;
const FOLDER_MASK = WRITES | In.MOVED_FROM | In.MOVED_TO | In.CREATE | In.DELETE | In.DELETE_SELF | In.MOVE_SELF |
  In.ONLYDIR | In.DONT_FOLLOW;
const FILE_MASK = (WRITES | In.OPEN | In.DONT_FOLLOW | In.ONESHOT) >>> 0;

/** An event is `watch:i32, mask:u32, cookie:u32, length:u32`, and a name padded with NULs. An overflow has watch -1. */
const HEAD_BYTES = 16;
const MAX_EVENT_BYTES = HEAD_BYTES + 1024;
const READ_BYTES = 2 ** 16;

type Functions = Record<"inotify_init1" | "inotify_add_watch" | "open" | "poll" | "read" | "close", CFunction>;

interface Queue {
  /** The paths of each watch. Hard links and bind mounts can give one watch several. */
  paths: Map<number, string[]>;
  /** A descriptor of the mount list. */
  mounts?: number;
}

function connect(): Functions & { events: Uint8Array } {
  const libc = loadLibc({
    inotify_init1: ["i32"],
    inotify_add_watch: ["i32", "buffer", "u32"],
    open: ["buffer", "i32"],
    poll: ["buffer", "usize", "i32"],
    read: ["i32", "buffer", "usize"],
    close: ["i32"],
  });
  return { ...libc, events: new Uint8Array(READ_BYTES) };
}

let connection: ReturnType<typeof connect> | undefined;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const queues = new Map<number, Queue>();

function queueAt(descriptor: number): Queue {
  const queue = queues.get(descriptor);
  if (!queue) throw new Error(`there is no queue ${descriptor}`);
  return queue;
}

/** Returns whether the system gave the watch. */
function addWatch(queue: number, path: string, mask: number): boolean {
  const { paths } = queueAt(queue);
  const watch = connection!.inotify_add_watch(queue, cString(path), mask);
  if (watch < 0) return false;
  const known = paths.get(watch) ?? [];
  if (!known.includes(path)) paths.set(watch, [...known, path]);
  return true;
}

function* eventsOf(queue: number): Generator<{ watch: number; mask: number; name: string }> {
  const { read, events } = connection!;
  const words = new Int32Array(events.buffer);
  // A read that leaves room for another event has emptied the queue.
  for (let size = READ_BYTES; size > READ_BYTES - MAX_EVENT_BYTES;) {
    size = read(queue, events, BigInt(READ_BYTES));
    for (let start = 0, end = 0; start < size; start = end) {
      const nameStart = start + HEAD_BYTES;
      end = nameStart + words[start / 4 + 3]!;
      const name = end > nameStart ? decoder.decode(events.subarray(nameStart, end)).split("\0")[0]! : "";
      yield { watch: words[start / 4]!, mask: words[start / 4 + 1]!, name };
    }
  }
}

/** A poll of the mount list has a priority event once after each mount or unmount. A failed poll counts as one too. */
function hasChanged(mounts: number): boolean {
  const request = new DataView(new ArrayBuffer(8));
  request.setInt32(0, mounts, true);
  request.setInt16(4, POLLPRI, true);
  return connection!.poll(new Uint8Array(request.buffer), 1n, 0) !== 0;
}

/** A sandbox replaces its calls. */
export const watcher: Watcher = {
  limit: () => Number(readProcFile("sys/fs/inotify/max_user_watches") || Number.MAX_SAFE_INTEGER),

  open(withMounts) {
    const libc = connection ??= connect();
    const queue = libc.inotify_init1(NONBLOCK | CLOEXEC);
    if (queue < 0) throw new Error("the system gives no queue of events; see fs.inotify.max_user_instances");
    const mounts = withMounts ? libc.open(cString(MOUNT_LIST), CLOEXEC) : undefined;
    if (mounts !== undefined && mounts < 0) {
      libc.close(queue);
      throw new Error(`${MOUNT_LIST} cannot be opened`);
    }
    queues.set(queue, { paths: new Map(), mounts });
    return queue;
  },

  addFolders(queue, folders) {
    for (const folder of folders) {
      if (addWatch(queue, folder, FOLDER_MASK)) continue;
      throw new Error(`"${folder}" has gone, or no watches are left; see fs.inotify.max_user_watches`);
    }
  },

  addFiles: (queue, files) => files.map((file) => addWatch(queue, file, FILE_MASK) && host.info(file)?.inode || null),

  take(queue) {
    const { paths, mounts } = queueAt(queue);
    const reported = new Set(mounts !== undefined && hasChanged(mounts) ? [MOUNT_LIST] : []);
    for (const { watch, mask, name } of eventsOf(queue)) {
      const watched = paths.get(watch);
      if (!watched) return null;
      for (const path of watched) reported.add(name === "" ? path : `${path.replace(/\/$/, "")}/${name}`);
      if (mask & In.IGNORED) paths.delete(watch);
    }
    return [...reported];
  },

  close(queue) {
    const mounts = queues.get(queue)?.mounts;
    if (mounts !== undefined) connection!.close(mounts);
    if (queues.delete(queue)) connection!.close(queue);
  },

  listProcesses,
  inodesOpenForWriting,
};
