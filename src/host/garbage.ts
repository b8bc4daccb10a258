/**
 * Keeps a resident process small. On a machine with much memory, Bun lets garbage grow to several times the size of the
 * live data before it collects any.
 */
import { host } from "./mod.ts";

/** Both collections return the size of the heap that is left. */
declare const Bun: { gc(isSynchronous: boolean): number };
type Collector = { edenGC(): number };

const MAX_GROWTH_BYTES = 16 * 2 ** 20;
/** This keeps collections to a small share of the time of a stream of quick queries. */
const MIN_INTERVAL_MS = 10;
let bytesAfterFullCollection = 0;
let lastCollectionAt = 0;

/**
 * Collects the objects that were made since the last call, which takes about a millisecond. If the heap has grown much
 * even so, it collects all of it, which takes twenty times as long.
 */
export function collectGarbage(): void {
  if (host.runtime !== "bun" || performance.now() - lastCollectionAt < MIN_INTERVAL_MS) return;
  const bytes = (process.getBuiltinModule("bun:jsc") as Collector).edenGC();
  if (bytes > bytesAfterFullCollection + MAX_GROWTH_BYTES) bytesAfterFullCollection = Bun.gc(true);
  lastCollectionAt = performance.now();
}
