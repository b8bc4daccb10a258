/** The host on Deno. It uses Deno's own calls, which start sooner and run faster there than `node:fs`. */
import type { EntryKind, Host } from "./types.ts";

const SYSTEMS: Record<string, Host["system"]> = { linux: "linux", darwin: "macos", windows: "windows" };

function kindOf(entry: { isFile: boolean; isDirectory: boolean }): EntryKind {
  return entry.isFile ? "file" : entry.isDirectory ? "folder" : "other";
}

export function createDenoHost(): Host {
  return {
    runtime: "deno",
    system: SYSTEMS[Deno.build.os] ?? "other",
    args: () => Deno.args,
    cwd: () => Deno.cwd(),
    env: (name) => Deno.env.get(name),
    userId: () =>
      Deno.permissions.querySync({ name: "sys", kind: "uid" }).state === "granted" ? Deno.uid() ?? 0 : undefined,
    exit: (status) => Deno.exit(status),

    info(path) {
      try {
        const info = Deno.lstatSync(path);
        const modifiedAt = info.mtime?.getTime() ?? 0;
        const changedAt = Math.floor((info.ctime?.getTime() ?? modifiedAt) / 1000) * 1000;
        return {
          kind: kindOf(info),
          size: info.size,
          inode: info.ino ?? 0,
          owner: info.uid ?? 0,
          modifiedAt,
          changedAt,
        };
      } catch {
        return undefined;
      }
    },
    list: (path) => Array.from(Deno.readDirSync(path), (entry) => ({ name: entry.name, kind: kindOf(entry) })),
    realPath: (path) => Deno.realPathSync(path),
    readFile: (path) => Deno.readFileSync(path),
    writeFile: (path, bytes) => Deno.writeFileSync(path, bytes),
    open(path) {
      const file = Deno.openSync(path);
      return { read: (buffer) => file.readSync(buffer) ?? 0, close: () => file.close() };
    },
    makePrivateFolder: (path) => Deno.mkdirSync(path, { recursive: true, mode: 0o700 }),
    restrictToOwner(folder) {
      if (Deno.build.os !== "windows") Deno.chmodSync(folder, 0o700);
    },
    remove(path) {
      try {
        Deno.removeSync(path, { recursive: true });
      } catch (error) {
        if (!(error instanceof Deno.errors.NotFound)) throw error;
      }
    },

    stdin: () => Deno.stdin.readable,
    read: (buffer) => Deno.stdin.readSync(buffer) ?? 0,
    write: (stream, bytes) => Deno[stream].writeSync(bytes),
    isTerminal: (stream) => Deno[stream].isTerminal(),
  };
}
