/** The files that the model may see: the text files of the file set, and no others, even by name. */
import { host } from "../host/mod.ts";
import type { Snapshot } from "../index/snapshot.ts";
import type { Searched } from "../search/scope.ts";
import { InputError } from "../workspace/errors.ts";
import {
  absoluteFrom,
  childOf,
  destinationOf,
  isWithin,
  MAX_PATH_CHARS,
  nameOf,
  normalize,
} from "../workspace/paths.ts";
import type { Located } from "../workspace/workspace.ts";
import type { FileLine } from "./seen.ts";

export class Files {
  readonly snapshot: Snapshot;
  /** The index, held at the snapshot, so that a search does not check the files again. */
  readonly pinned: Searched;
  readonly #trajectory: string | undefined;

  /** `trajectory` is the real path of this run's record, which would match every search if it lay in the work dir. */
  constructor({ workspace, settings }: Searched, snapshot: Snapshot, trajectory?: string) {
    this.snapshot = snapshot;
    this.pinned = { workspace, settings, exists: true, isLoaded: true, use: async (work) => await work(snapshot) };
    this.#trajectory = trajectory;
  }

  absolute(path: string): string {
    return this.snapshot.workspace.absolute(path);
  }

  has(path: string): boolean {
    return this.snapshot.has(path) && this.absolute(path) !== this.#trajectory;
  }

  /** Tells one content of a file from another. */
  versionOf(path: string): number {
    return this.snapshot.digestOf(path);
  }

  lineOf(path: string, line: number): FileLine {
    return { path, line, version: this.versionOf(path) };
  }

  /** The entries of the work dir itself, with a `/` after each folder. */
  topLevel(): string[] {
    const names = new Set<string>();
    for (const path of this.snapshot.paths) {
      const name = path.slice(0, path.indexOf("/") + 1);
      if (name || this.has(path)) names.add(name || path);
    }
    return [...names];
  }

  /** Where a path from the model leads. It goes through the path guard, and must end in the file set. */
  locate(named: string): Located {
    const located = this.snapshot.workspace.locate(this.#repair(named) ?? named);
    if (located.kind === "file" ? this.has(located.path) : this.snapshot.hasFolder(located.path)) return located;
    throw new InputError(`"${named}" is ignored, binary or too large, and so is not open to the agent`);
  }

  /** Models write `/repo-name/src/x` or `/src/x`. The longest ending that exists in the work dir is what they mean. */
  #repair(named: string): string | undefined {
    if (named.length > MAX_PATH_CHARS) return undefined;
    const { root } = this.snapshot.workspace;
    const written = absoluteFrom(root, named);
    if (isWithin(destinationOf(written), root) && host.info(written)) return written;
    const parts = normalize(named.replaceAll("\\", "/")).split("/").filter((part) => part !== "" && part !== "..");
    for (let start = 0; start < parts.length; start++) {
      const ending = childOf(root, parts.slice(start).join("/"));
      if (host.info(ending)) return ending;
    }
    return named === "/" || parts.at(-1) === nameOf(root) ? root : undefined;
  }
}
