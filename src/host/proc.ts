/** Asks Linux's `/proc` about threads and open files. It shows only the processes that this user may inspect. */
import { host } from "./mod.ts";

const decoder = new TextDecoder();
const ACCESS_MODE = 0o3;
/** A line of `maps` is `range permissions offset device inode path`. Only a shared mapping writes to its file. */
const WRITABLE_MAPPING = /^\S+ .w.s \S+ \S+ (\d+)/gm;

/** Empty if it cannot be read, as when its process has ended or belongs to another user. */
export function readProcFile(path: string): string {
  try {
    return decoder.decode(host.readFile(`/proc/${path}`));
  } catch {
    return "";
  }
}

function numberedEntries(path: string): number[] {
  try {
    return host.list(`/proc/${path}`).map(({ name }) => Number(name)).filter(Number.isInteger);
  } catch {
    return [];
  }
}

export function listProcesses(): number[] {
  return numberedEntries("");
}

/** The inode numbers of the files that a process can write through a descriptor or a mapping, on any file system. */
export function inodesOpenForWriting(process: number): number[] {
  if (!Number.isInteger(process)) throw new Error(`there is no process ${process}`);
  const inodes: number[] = [];
  // Descriptors come first, so that a file is not missed if it is mapped and closed in between.
  for (const descriptor of numberedEntries(`${process}/fdinfo`)) {
    const [, flags, inode] =
      /^flags:\s*(\d+)$.*?^ino:\s*(\d+)$/ms.exec(readProcFile(`${process}/fdinfo/${descriptor}`)) ?? [];
    if (flags && parseInt(flags, 8) & ACCESS_MODE) inodes.push(Number(inode));
  }
  for (const [, inode] of readProcFile(`${process}/maps`).matchAll(WRITABLE_MAPPING)) inodes.push(Number(inode));
  return inodes;
}

/** False if `/proc` cannot tell. */
export function hasOneThread(): boolean {
  return numberedEntries("self/task").length === 1;
}
