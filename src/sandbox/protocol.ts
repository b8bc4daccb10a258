/**
 * What the launcher and the sandboxed thread say to each other. Files are read by synchronous calls, so the thread
 * waits on shared memory: two numbers, the outcome and the length of the reply, and then the reply.
 */
import type { Share } from "../index/vouch.ts";

/** The launcher's only message. */
export interface Handover<Job> {
  job: Job;
  /** The paths that the thread can read by itself. */
  readable: string[];
}

/** A question about a path outside the sandbox. */
export interface Question {
  call: "info" | "realPath" | "readFile" | "watcherTime";
  path: string;
  shared: SharedArrayBuffer;
}

export type Message = Question | { call: "exit"; status: number } | { call: "vouch"; share: Share } | {
  call: "thread";
  port: MessagePort;
};

export const Outcome = { PENDING: 0, ANSWERED: 1, FAILED: 2 } as const;
export const HEAD_BYTES = 8;
