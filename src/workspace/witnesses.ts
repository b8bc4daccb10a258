/**
 * The files that decide what the file set is: ignore files, git's configuration and git's index. Each one that is read
 * is remembered, a missing one too, so that a later check can tell whether a walk still holds without repeating it.
 */
import { host } from "../host/mod.ts";
import type { FileInfo } from "../host/types.ts";
import { digestOf } from "./digest.ts";
import { realPathOf } from "./paths.ts";
import { settledStampOf, stampOf } from "./stamp.ts";
import { decode } from "./text.ts";

/** A change of `rules` can alter any folder; a change of `tracked` only folders in which a rule matched. */
export type Testimony = "rules" | "tracked";
export type Witness = [path: string, testimony: Testimony, stamp: number, digest: number];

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

export class Witnesses {
  readonly #known: Map<string, Witness>;
  /** Whether there is something new to store. */
  isDirty = false;

  constructor(known: Witness[] = []) {
    this.#known = new Map(known.map((witness) => [witness[0], witness]));
  }

  /** Reads a file and remembers it. Undefined if it is no readable file. */
  bytes(path: string, testimony: Testimony): Uint8Array | undefined {
    const { witness, bytes } = examine(path, testimony);
    // Earlier decisions rest on the earlier content, so only `changes` may replace a witness.
    if (!this.#known.has(path)) this.#remember(witness);
    return bytes;
  }

  /** Whether there is a folder at the path. The answer is remembered. */
  isFolder(path: string): boolean {
    this.bytes(path, "rules");
    return targetInfo(path)?.kind === "folder";
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path, "rules");
    return bytes && decode(bytes);
  }

  /** Which kinds of witness have changed. `isSuspect` may vouch for settled ones, which then are not looked at. */
  changes(isSuspect: (path: string) => boolean): Set<Testimony> {
    const changed = new Set<Testimony>();
    for (const [path, testimony, stamp, digest] of this.#known.values()) {
      if (stamp > 0 && !isSuspect(path)) continue;
      const info = targetInfo(path);
      if (stamp === (info?.kind === "file" ? stampOf(info) : absenceOf(info))) continue;
      const { witness } = examine(path, testimony);
      if (witness[3] !== digest) changed.add(testimony);
      if (witness[3] !== digest || witness[2] !== stamp) this.#remember(witness);
    }
    return changed;
  }

  toJSON(): Witness[] {
    return [...this.#known.values()];
  }

  #remember(witness: Witness): void {
    this.#known.set(witness[0], witness);
    this.isDirty = true;
  }
}

function examine(path: string, testimony: Testimony): { witness: Witness; bytes?: Uint8Array } {
  const now = Date.now();
  const info = targetInfo(path);
  if (info?.kind !== "file") return { witness: [path, testimony, absenceOf(info), absenceOf(info)] };
  try {
    const bytes = host.readFile(path);
    return { witness: [path, testimony, settledStampOf(info, now), digestOf(bytes)], bytes };
  } catch {
    return { witness: [path, testimony, MISSING, MISSING] };
  }
}
