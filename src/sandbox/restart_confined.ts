/**
 * Before Linux 7.0, Landlock binds only the thread that asks. If Bun has started others by then, this thread binds itself
 * and runs the program anew. That ends the other threads, and the new ones inherit the limits.
 */
import { restrictSelf, type Ruleset } from "../host/landlock.ts";
import { cString, loadLibc, replaceProcess } from "../host/libc.ts";
import { readProcFile } from "../host/proc.ts";
import { programCommand } from "../host/program.ts";
import type { OutsideProcesses } from "./waiting_process.ts";
import { CONFINED_MARKER, stdinSoFar, USER_ARGUMENTS } from "./start.ts";

/** Where the loader finds the libraries, and where Bun learns how many cores and how much memory it may use. */
const START_UP_FILES = ["/etc/ld.so.cache", "/proc/sys/vm", "/sys/devices/system/cpu", "/sys/fs/cgroup"];

/** The program, its loader and its libraries. A line of `maps` is `range permissions offset device inode path`. */
function loadedCode(): string[] {
  return Array.from(readProcFile("self/maps").matchAll(/^\S+ ..x. \S+ \S+ \d+ +(\/.*)/gm), ([, path]) => path!);
}

/** Puts what has been read from stdin back, as a file in memory. */
function rewindStdin(): void {
  if (stdinSoFar.length === 0) return;
  const { memfd_create, dup2 } = loadLibc({ memfd_create: ["buffer", "u32"], dup2: ["i32", "i32"] });
  const file = memfd_create(cString("stdin"), 0);
  let position = 0;
  const { writeSync } = process.getBuiltinModule("node:fs");
  // A write at a given position leaves the descriptor at the start of the file.
  for (const chunk of stdinSoFar) position += writeSync(file, chunk, 0, chunk.length, position);
  dup2(file, 0);
}

export function restartConfined(rules: Ruleset, version: number, outside: OutsideProcesses): never {
  rewindStdin();
  restrictSelf({ ...rules, read: [...rules.read, ...START_UP_FILES], run: loadedCode() }, version);
  replaceProcess([...programCommand(), `${CONFINED_MARKER}=${JSON.stringify(outside)}`, ...USER_ARGUMENTS]);
  throw new Error("the program could not start again under Landlock; FASTCONTEXT_SANDBOX=off runs without it");
}
