/**
 * The messages between the launcher and the sandboxed thread.
 *
 * File calls are synchronous, so the thread cannot wait for a reply message. It blocks on shared memory instead. That
 * memory starts with two 32-bit numbers, the `ReplyState` and the length of the reply, and the reply's bytes follow.
 */
import type { Watcher } from "../host/watch.ts";
import { isWithin } from "../workspace/paths.ts";

/** The launcher's only message. */
export interface StartMessage<Job> {
  job: Job;
  /** The paths that the thread can read by itself. */
  readable: string[];
  userId: number | undefined;
}

/** A call that the sandbox has no permission for: about a path outside it, to the file watcher, or to tidy the cache. */
export type BrokerCall = "info" | "realPath" | "list" | "readFile" | "tidyCache" | "findWorktrees" | keyof Watcher;

export interface BrokerRequest {
  call: BrokerCall | typeof RESEND;
  args: unknown[];
  shared: SharedArrayBuffer;
}

export type Message = BrokerRequest | { call: "exit"; status: number } | { call: "thread"; port: MessagePort } | {
  call: "service";
  port: MessagePort;
};

/**
 * Asks for the last reply again, because it did not fit. The call cannot simply be repeated, since the watcher reports
 * each change only once.
 */
export const RESEND = "again";
export const ReplyState = { PENDING: 0, ANSWERED: 1, FAILED: 2 } as const;
export const HEADER_BYTES = 8;

/** The result in the reply to any call but `readFile`, whose reply is the file's bytes. */
export function valueIn<Value>(reply: Uint8Array): Value {
  return JSON.parse(new TextDecoder().decode(reply))[0] ?? undefined;
}

const PARENT_SEGMENT = /\/\.\.(?:\/|$)/;

/**
 * Whether the path is inside one of the places. A path that contains `..` never counts: Deno resolves `..` in the text
 * of the path, while the system follows symlinks first, so the two could mean different files.
 */
export function isInsideAny(path: string, places: readonly string[]): boolean {
  return places.some((place) => isWithin(path, place)) && !PARENT_SEGMENT.test(path);
}
