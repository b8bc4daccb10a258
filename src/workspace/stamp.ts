/**
 * A stamp is one number that changes whenever a file or folder does, so that checking it needs no read.
 *
 * File times are coarse: a second write within one tick, of the same size, leaves them as they were. So an entry that
 * changed in the last three seconds gets the stamp `UNSETTLED`, which matches nothing, and is read again next time.
 */
import type { FileInfo } from "../host/types.ts";

export const UNSETTLED = 0;
const SETTLE_MS = 3000;

/** A positive whole number. The low part is the change time itself, so a later change never keeps the stamp. */
export function stampOf(info: FileInfo): number {
  const rest = Math.imul(info.modifiedAt | 0, 0x9e3779b1) ^ Math.imul(info.size | 0, 0x85ebca6b) ^
    Math.imul(info.inode | 0, 0xc2b2ae35);
  return (rest >>> 11) * 2 ** 32 + (info.changedAt >>> 0) + 1;
}

/** How many milliseconds ago the file of a settled stamp last changed. It starts again at 0 every 49 days. */
export function ageOf(stamp: number, now: number): number {
  return (now - stamp + 1) >>> 0;
}

/** The stamp to store for a file. Take the time `now` first, then `info`, and only then read the content. */
export function settledStampOf(info: FileInfo | undefined, now: number): number {
  return info && now - info.changedAt > SETTLE_MS ? stampOf(info) : UNSETTLED;
}
