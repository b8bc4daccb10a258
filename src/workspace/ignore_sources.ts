/**
 * The files that decide what the file set is: ignore files, git's configuration and git's index. Each one that is read
 * is remembered, a missing one too, so that a later check can tell whether a walk still holds without repeating it.
 */
import { host } from "../host/mod.ts";
import type { FileInfo } from "../host/types.ts";
import { digestOf, digestOfText } from "./digest.ts";
import { realPathOf } from "./paths.ts";
import { settledStampOf, stampOf, UNSETTLED } from "./stamp.ts";
import { decode } from "./text.ts";

/**
 * What a source decides. A change to `rules` can affect any folder. A change to `tracked`, which is git's index,
 * affects only the folders in which an ignore rule matched. For a `link`, only its target's path is remembered.
 */
type SourceKind = "rules" | "tracked" | "link";
export type IgnoreSource = [path: string, kind: SourceKind, stamp: number, digest: number];

const MISSING = -1;
const FOLDER = -2;

/** Ignore files and configurations are often symlinks into a folder of dotfiles. */
function targetInfo(path: string): FileInfo | undefined {
  const info = host.info(path);
  const real = info?.kind === "other" ? realPathOf(path) : undefined;
  return real === undefined ? info : host.info(real);
}

function absenceOf(info: FileInfo | undefined): number {
  return info?.kind === "folder" ? FOLDER : MISSING;
}

export class IgnoreSources {
  readonly #known: Map<string, IgnoreSource>;
  /** Whether there is something new to store. */
  isDirty = false;

  constructor(known: IgnoreSource[] = []) {
    this.#known = new Map(known.map((source) => [source[0], source]));
  }

  /** Reads a file and remembers it. Undefined if it is no readable file. */
  bytes(path: string, kind: SourceKind): Uint8Array | undefined {
    const { source, bytes } = examine(path, kind);
    // Earlier listings were based on the content that was first read, so only `changes` may replace a known source.
    if (!this.#known.has(path)) this.#remember(source);
    return bytes;
  }

  /** Whether there is a folder at the path. The answer is remembered. */
  isFolder(path: string): boolean {
    this.bytes(path, "rules");
    return targetInfo(path)?.kind === "folder";
  }

  /** Where a symlink leads, without reading that file. The answer is remembered. */
  targetOf(link: string): string | undefined {
    this.bytes(link, "link");
    return realPathOf(link);
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path, "rules");
    return bytes && decode(bytes);
  }

  /**
   * Which kinds of source have changed. A source with a trusted stamp is checked only if `isSuspect` returns true for
   * it.
   */
  changes(isSuspect: (path: string) => boolean): Set<SourceKind> {
    const changed = new Set<SourceKind>();
    for (const [path, kind, stamp, digest] of this.#known.values()) {
      if (stamp > 0 && !isSuspect(path)) continue;
      const info = targetInfo(path);
      if (kind !== "link" && stamp === (info?.kind === "file" ? stampOf(info) : absenceOf(info))) continue;
      const { source } = examine(path, kind);
      if (source[3] !== digest) changed.add(kind);
      if (source[3] !== digest || source[2] !== stamp) this.#remember(source);
    }
    return changed;
  }

  toJSON(): IgnoreSource[] {
    return [...this.#known.values()];
  }

  #remember(source: IgnoreSource): void {
    this.#known.set(source[0], source);
    this.isDirty = true;
  }
}

function examine(path: string, kind: SourceKind): { source: IgnoreSource; bytes?: Uint8Array } {
  if (kind === "link") return { source: [path, kind, UNSETTLED, digestOfText(realPathOf(path) ?? "")] };
  const now = Date.now();
  const info = targetInfo(path);
  if (info?.kind !== "file") return { source: [path, kind, absenceOf(info), absenceOf(info)] };
  try {
    const bytes = host.readFile(path);
    return { source: [path, kind, settledStampOf(info, now), digestOf(bytes)], bytes };
  } catch {
    return { source: [path, kind, MISSING, MISSING] };
  }
}
