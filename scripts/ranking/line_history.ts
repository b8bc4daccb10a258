/** Follows the lines of a file back through its later versions to the version that one tree holds. */
import type { Span } from "./cases.ts";

/** `oldCount` lines from `oldStart` became `newCount` lines from `newStart`. A side with no lines names the line above. */
export interface Hunk {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

/** What one commit did to one file. The versions are the ids of blobs. */
export interface FileChange {
  path: string;
  before: string;
  after: string;
  hunks: Hunk[];
}

/** Reads a patch that git made with `--unified=0 --full-index`. */
export function changesIn(patch: string): FileChange[] {
  return patch.split("\ndiff --git a/").slice(1).map((diff) => {
    const [, before = "", after = ""] = /^index (\w+)\.\.(\w+)/m.exec(diff) ?? [];
    const hunks = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? /gm)].map((match): Hunk => ({
      oldStart: Number(match[1]),
      oldCount: Number(match[2] ?? 1),
      newStart: Number(match[3]),
      newCount: Number(match[4] ?? 1),
    }));
    return { path: diff.slice(0, diff.indexOf(" b/")), before, after, hunks };
  });
}

/** The number that a line had before the hunks. Undefined if they wrote it. */
function lineBefore(line: number, hunks: Hunk[]): number | undefined {
  let added = 0;
  for (const { newStart, newCount, oldCount } of hunks) {
    if (line < newStart + (newCount === 0 ? 1 : 0)) break;
    if (line < newStart + newCount) return undefined;
    added += newCount - oldCount;
  }
  return line - added;
}

export class LineHistory {
  readonly #treeVersions: Set<string>;
  /** The change that first led to each later version. */
  readonly #origins = new Map<string, FileChange>();

  constructor(treeVersions: Iterable<string>) {
    this.#treeVersions = new Set(treeVersions);
  }

  /** Call it for every change since the tree, the oldest first. */
  record(change: FileChange): void {
    if (this.#isKnown(change.before) && !this.#isKnown(change.after)) this.#origins.set(change.after, change);
  }

  /** The lines of the tree that the change replaced, or after which it added others. Lines written since are left out. */
  changedLines({ before, hunks }: FileChange): Span[] {
    return hunks.flatMap(({ oldStart, oldCount }): Span[] => {
      const first = this.#lineInTree(before, Math.max(1, oldStart));
      const last = this.#lineInTree(before, Math.max(1, oldStart + Math.max(0, oldCount - 1)));
      return first === undefined || last === undefined ? [] : [[first, last]];
    });
  }

  #isKnown(version: string): boolean {
    return this.#treeVersions.has(version) || this.#origins.has(version);
  }

  #lineInTree(version: string, line: number): number | undefined {
    if (this.#treeVersions.has(version)) return line;
    const origin = this.#origins.get(version);
    const earlier = origin && lineBefore(line, origin.hunks);
    return earlier === undefined ? undefined : this.#lineInTree(origin!.before, earlier);
  }
}
