/**
 * What the launcher and the sandboxed thread say to each other. Files are read by synchronous calls, so the thread
 * waits on shared memory: two numbers, the outcome and the length of the reply, and then the reply.
 */
import type { Watcher } from "../host/watch.ts";
import { isWithin } from "../workspace/paths.ts";

/** The launcher's only message. */
export interface Handover<Job> {
  job: Job;
  /** The paths that the thread can read by itself. */
  readable: string[];
}

/** A call that the thread may not make itself: about a path outside the sandbox, or to the watcher. */
export interface Question {
  call: "info" | "realPath" | "readFile" | keyof Watcher | typeof AGAIN;
  args: unknown[];
  shared: SharedArrayBuffer;
}

export type Message = Question | { call: "exit"; status: number } | { call: "thread"; port: MessagePort };

/** Asks for the last reply, which did not fit. Making its call twice would not do: the watcher tells of a change once. */
export const AGAIN = "again";
export const Outcome = { PENDING: 0, ANSWERED: 1, FAILED: 2 } as const;
export const HEAD_BYTES = 8;

const UPWARD = /\/\.\.(?:\/|$)/;

/** Whether the path is in one of the places. Deno resolves `..` by its spelling, where the system follows a symlink first. */
export function isAmong(path: string, places: readonly string[]): boolean {
  return places.some((place) => isWithin(path, place)) && !UPWARD.test(path);
}
