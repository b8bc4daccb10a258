/** What the model was shown, which is all that it may cite. */
import type { Files } from "./files.ts";
import type { Range } from "./output.ts";

/** A model may cite a whole function after seeing a part of it, but not a whole file. */
const MAX_UNSEEN_LINES = 100;

/** The lines that were sent to the model, for the content that each file had then. */
export class Seen {
  readonly #files = new Map<string, { version: number; ranges: Range[] }>();

  add(files: Files, ranges: Range[]): void {
    for (const range of ranges) {
      const version = files.versionOf(range.path);
      if (this.#files.get(range.path)?.version !== version) this.#files.set(range.path, { version, ranges: [] });
      this.#files.get(range.path)!.ranges.push(range);
    }
  }

  /** Why the model cannot vouch for these lines. Undefined if it can. */
  problemWith(files: Files, { path, startLine, endLine }: Range): string | undefined {
    const known = this.#files.get(path);
    if (known && known.version !== files.versionOf(path)) return "the file has changed since it was read";
    const isSeen = new Uint8Array(endLine - startLine + 1);
    for (const range of known?.ranges ?? []) {
      isSeen.fill(1, Math.max(0, range.startLine - startLine), Math.max(0, range.endLine - startLine + 1));
    }
    const unseen = isSeen.length - isSeen.reduce((sum, flag) => sum + flag, 0);
    if (unseen === isSeen.length) return "these lines were never read";
    return unseen > MAX_UNSEEN_LINES ? `${unseen} of these lines were never read` : undefined;
  }
}
