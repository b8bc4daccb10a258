/**
 * Keeps a resident process small. On a machine with much memory, Bun lets garbage grow to several times the size of the
 * live data before it collects any.
 */
import { host } from "./mod.ts";

declare const Bun: { gc(isSynchronous: boolean): void };

const MAX_GROWTH_BYTES = 16 * 2 ** 20;
let bytesAfterCollection = 0;

/** Collects garbage if the process has grown much since the last time. That holds the thread for some milliseconds. */
export function collectGarbageIfGrown(): void {
  if (host.runtime !== "bun" || process.memoryUsage.rss() < bytesAfterCollection + MAX_GROWTH_BYTES) return;
  Bun.gc(true);
  bytesAfterCollection = process.memoryUsage.rss();
}
