/** The lines that the model has received, which are the only ones that it may cite. */
import { lineNumbers } from "../workspace/lines.ts";
import type { SourceText } from "../workspace/text.ts";

/** A line of a file, as the file was when the line was read. */
export interface FileLine {
  path: string;
  line: number;
  /** The digest of the file's content at that time. */
  version: number;
}

export class SeenLines {
  readonly #files = new Map<string, { version: number; lines: Set<number> }>();

  /** A line of a newer version of a file makes the lines of the older version count as unseen. */
  add({ path, line, version }: FileLine): void {
    if (this.#files.get(path)?.version !== version) this.#files.set(path, { version, lines: new Set() });
    this.#files.get(path)!.lines.add(line);
  }

  /**
   * Why the model may not cite this range of the file as it is now, or undefined if it may. Blank lines need not have
   * been shown, since `explore` leaves them out and they say nothing.
   */
  problemWith(
    { path, version, source }: { path: string; version: number; source: SourceText },
    startLine: number,
    endLine: number,
  ): string | undefined {
    const seen = this.#files.get(path);
    if (seen && seen.version !== version) return "the file has changed since it was read";
    const cited = lineNumbers(startLine, endLine);
    const notShown = cited.filter((line) => !seen?.lines.has(line));
    if (notShown.length === cited.length) return "these lines were never read";
    const unseen = notShown.filter((line) => source.line(line)!.trim() !== "");
    if (unseen.length === 0) return undefined;
    if (unseen.length === 1) return `line ${unseen[0]} was never read`;
    return `${unseen.length} of these lines were never read, between ${unseen[0]} and ${unseen.at(-1)}`;
  }
}
