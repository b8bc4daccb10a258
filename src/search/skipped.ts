/** Counts the files that a search passed over, and says so. */
import { skipNotes } from "../workspace/skips.ts";
import { counted } from "../workspace/text.ts";
import { MAX_HELD_CHARS } from "./chunks.ts";

export type SkipReason = "secret" | "unreadable" | "binary" | "tooLong";

export class Skipped {
  readonly counts: Record<SkipReason, number> = { secret: 0, unreadable: 0, binary: 0, tooLong: 0 };

  notes(): string[] {
    const { binary, tooLong } = this.counts;
    const limit = `${MAX_HELD_CHARS / 2 ** 20} Mi characters`;
    return [
      ...skipNotes(this.counts),
      binary > 0 && `${counted(binary, "binary file")} left out`,
      tooLong > 0 && `${counted(tooLong, "file")} not searched to the end: a line, or with -U a file, is over ${limit}`,
    ].filter((note) => note !== false);
  }
}
