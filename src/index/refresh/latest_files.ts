/**
 * Picks the few files that a full check compares by content, although their stamps are unchanged.
 *
 * A write through a memory mapping changes a file's times only if it is the first to its page since Linux last saved
 * that page. So a file that can change unseen is one whose times changed a short while ago. Asking which of those are
 * mapped, or saving them, would cost every command after an edit far more than reading the latest few does.
 */
import { ageOf } from "../../workspace/stamp.ts";
import type { Segment } from "../store/segment.ts";

/** Linux saves a page within 35 seconds by default, and within 10 minutes on systems that are set to spare their disk. */
const MAX_AGE_MS = 15 * 60_000;
const MAX_FILES = 8;
const MAX_FILE_BYTES = 2 ** 18;
/** Files that changed within this time of each other, and are too many to read, were written by a checkout or a copy. */
const BURST_MS = 1000;

/** For each segment, the positions of those files. */
export function latestFiles(segments: Segment[]): number[][] {
  const now = Date.now();
  /** In order of age. It has one more than is wanted, to tell whether the others belong to a burst. */
  const latest: { segment: Segment; file: number; age: number }[] = [];
  let maxAge = MAX_AGE_MS;
  for (const segment of segments) {
    const { stamps, files: { sizes } } = segment;
    for (let file = 0; file < stamps.length; file++) {
      const age = ageOf(stamps[file]!, now);
      if (age >= maxAge || stamps[file]! <= 0 || sizes[file]! > MAX_FILE_BYTES) continue;
      latest.splice(latest.findLastIndex((other) => other.age <= age) + 1, 0, { segment, file, age });
      latest.length = Math.min(latest.length, MAX_FILES + 1);
      if (latest.length > MAX_FILES) maxAge = latest[MAX_FILES]!.age;
    }
  }
  const wanted = latest.length > MAX_FILES ? latest.filter(({ age }) => age < maxAge - BURST_MS) : latest;
  return segments.map((segment) => wanted.filter((one) => one.segment === segment).map(({ file }) => file));
}
