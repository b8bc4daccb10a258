/**
 * The host on Bun. It loads `node:` modules only when they are used, so that importing this file costs Deno nothing.
 */
import type { Dirent } from "node:fs";
import type { EntryKind, Host } from "./types.ts";

declare const Bun: { stdin: { stream(): ReadableStream<Uint8Array> } };

const SYSTEMS: Record<string, Host["system"]> = { linux: "linux", darwin: "macos", win32: "windows" };
const DESCRIPTORS = { stdout: 1, stderr: 2 };
const QUIET = { throwIfNoEntry: false } as const;

function kindOf(entry: { isFile(): boolean; isDirectory(): boolean }): EntryKind {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}

export function createBunHost(process: NodeJS.Process = globalThis.process): Host {
  // Loading `node:fs` takes almost as long as starting Bun, and a command that a daemon answers never needs it.
  let loaded: typeof import("node:fs") | undefined;
  const fs = (): typeof import("node:fs") => loaded ??= process.getBuiltinModule("node:fs");
  // Both runtimes must report the same time, and Deno rounds down to the millisecond. Bun's floating-point time may
  // have been rounded up to a whole millisecond, so such a value is read again in nanoseconds. A whole second is taken
  // as exact.
  const wholeMilliseconds = (path: string, time: number): number =>
    Number.isInteger(time) && time % 1000 !== 0
      ? Number(fs().lstatSync(path, { bigint: true }).mtimeNs / 1_000_000n)
      : Math.floor(time);
  // In a listing on Windows, Bun calls every reparse point a symlink, and OneDrive's files and folders are reparse
  // points. `lstat` tells them from real links.
  const kindIn = (folder: string, entry: Dirent): EntryKind => {
    if (process.platform !== "win32" || !entry.isSymbolicLink()) return kindOf(entry);
    try {
      return kindOf(fs().lstatSync(`${folder}/${entry.name}`));
    } catch {
      return "other";
    }
  };
  return {
    runtime: "bun",
    system: SYSTEMS[process.platform] ?? "other",
    args: () => process.argv.slice(2),
    cwd: () => process.cwd(),
    env: (name) => process.env[name],
    userId: () => process.getuid?.() ?? 0,
    exit: (status) => process.exit(status),

    info(path) {
      try {
        const info = fs().lstatSync(path, QUIET);
        return info && {
          kind: kindOf(info),
          size: info.size,
          inode: info.ino,
          owner: info.uid,
          modifiedAt: wholeMilliseconds(path, info.mtimeMs),
          changedAt: Math.floor(info.ctimeMs / 1000) * 1000,
        };
      } catch {
        return undefined;
      }
    },
    list: (path) =>
      fs().readdirSync(path, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindIn(path, entry) })),
    realPath: (path) => fs().realpathSync.native(path),
    readFile: (path) => fs().readFileSync(path),
    writeFile: (path, bytes) => fs().writeFileSync(path, bytes),
    open(path) {
      const descriptor = fs().openSync(path, "r");
      return { read: (buffer) => fs().readSync(descriptor, buffer), close: () => fs().closeSync(descriptor) };
    },
    makePrivateFolder: (path) => void fs().mkdirSync(path, { recursive: true, mode: 0o700 }),
    restrictToOwner: (folder) => fs().chmodSync(folder, 0o700),
    remove: (path) => fs().rmSync(path, { recursive: true, force: true }),

    stdin: () => Bun.stdin.stream(),
    read: (buffer) => fs().readSync(0, buffer),
    write: (stream, bytes) => fs().writeSync(DESCRIPTORS[stream], bytes),
    isTerminal: (stream) => process.getBuiltinModule("node:tty").isatty(DESCRIPTORS[stream]),
  };
}
