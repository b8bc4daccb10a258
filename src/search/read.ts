/** Reads a range of a file's lines. It needs no index, and holds only a chunk of the file at a time. */
import type { QuotedLine } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import { counted, splitLines } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { chunksOf, MAX_HELD_CHARS, TooLongError } from "./scan/chunks.ts";

export interface Range {
  /** As a user names it, or as fastcontext prints it. */
  path: string;
  /** Lines start at 1 and are inclusive. The default is the whole file. */
  start?: number;
  end?: number;
}

/** Reads `PATH[:START[-END]]`. A file whose own name ends like a range is that file. */
export function rangeOf(workspace: Workspace, target: string): Range {
  const [suffix, start, end] = /:(\d+)(?:-(\d*))?$/.exec(target) ?? [];
  if (suffix === undefined) return { path: target };
  try {
    workspace.locate(target);
    return { path: target };
  } catch {
    return { path: target.slice(0, -suffix.length), start: Number(start), end: end ? Number(end) : undefined };
  }
}

/** Iterate it for the lines of the range, a batch at a time. */
export class RangeReader implements Iterable<QuotedLine[]> {
  /** Relative to the work dir. */
  readonly path: string;
  /** Once the lines are read: why there were none. */
  readonly notes: string[] = [];
  readonly #absolute: string;
  readonly #start: number;
  readonly #end: number;

  constructor(workspace: Workspace, { path: named, start = 1, end = Infinity }: Range) {
    const { path, kind } = workspace.locate(named);
    if (kind === "folder") throw new InputError(`"${named}" is a folder, not a file`);
    const content = workspace.sniff(path);
    if (content !== "text") throw new InputError(`"${named}" is ${content}`);
    if (start < 1) throw new InputError(`lines start at 1, not at ${start}`);
    if (end < start) throw new InputError(`the range ${start}-${end} ends before it starts`);
    this.path = path;
    this.#absolute = workspace.absolute(path);
    this.#start = start;
    this.#end = end;
  }

  *[Symbol.iterator](): Generator<QuotedLine[]> {
    let passed = 0;
    try {
      for (const chunk of chunksOf(this.#absolute)) {
        const lines = splitLines(chunk);
        const skip = Math.max(0, this.#start - 1 - passed);
        const wanted = lines.slice(skip, this.#end - passed);
        if (wanted.length > 0) yield wanted.map((text, i) => ({ line: passed + skip + i + 1, text }));
        passed += lines.length;
        if (passed >= this.#end) return;
      }
    } catch (error) {
      if (!(error instanceof TooLongError)) throw error;
      throw new InputError(`line ${passed + 1} of "${this.path}" is over ${MAX_HELD_CHARS / 2 ** 20} Mi characters`);
    }
    if (passed < this.#start) this.notes.push(`${this.path} has ${counted(passed, "line")}`);
  }
}
