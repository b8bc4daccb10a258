/**
 * The files that the model may see: the text files of the file set. Any other file is refused, even if the model names
 * it.
 */
import { host } from "../host/mod.ts";
import type { Snapshot } from "../index/snapshot.ts";
import type { SearchIndex } from "../search/files/scope.ts";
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

export class VisibleFiles {
  readonly snapshot: Snapshot;
  /** An index that always gives `snapshot`, so that a search does not check the files for changes again. */
  readonly frozenIndex: SearchIndex;
  readonly #trajectory: string | undefined;

  /**
   * `trajectory` is the real path of this run's trajectory file. It is hidden from the model, since it holds every
   * pattern that the model searches for.
   */
  constructor({ workspace, settings }: SearchIndex, snapshot: Snapshot, trajectory?: string) {
    this.snapshot = snapshot;
    this.frozenIndex = {
      workspace,
      settings,
      storedBytes: 0,
      isLoaded: true,
      use: async (work) => await work(snapshot),
    };
    this.#trajectory = trajectory;
  }

  absolute(path: string): string {
    return this.snapshot.workspace.absolute(path);
  }

  has(path: string): boolean {
    return this.snapshot.has(path) && this.absolute(path) !== this.#trajectory;
  }

  /** A number that changes whenever the file's content does. */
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

  /** Resolves a path that the model wrote. Throws unless it passes the path guard and is in the file set. */
  locate(named: string): Located {
    const located = this.snapshot.workspace.locate(this.#repair(named) ?? named);
    if (located.kind === "file" ? this.has(located.path) : this.snapshot.hasFolder(located.path)) return located;
    throw new InputError(`"${named}" is ignored, binary or too large, and so is not open to the agent`);
  }

  /**
   * Repairs a path with a wrong start, such as `/repo-name/src/x` or `/src/x`, by taking its longest suffix that exists
   * in the work dir.
   */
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
