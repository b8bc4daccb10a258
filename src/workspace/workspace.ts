/** A work dir: the path guard that every named path goes through, and the only reader of the files inside. */
import { host } from "../host/mod.ts";
import { InputError } from "./errors.ts";
import { unescaped } from "./escape.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { SecretTargets } from "./links.ts";
import {
  absoluteFrom,
  childOf,
  destinationOf,
  isWithin,
  MAX_PATH_CHARS,
  nearestExisting,
  prefixOf,
  realPathOf,
  withSlashes,
} from "./paths.ts";
import type { ReusedBuffer } from "./reused_buffer.ts";
import { isSecretContent, isSecretPath, SECRET_HEAD_BYTES } from "./secrets.ts";
import { isSourcePath } from "./source_names.ts";
import { decode, encodingOf } from "./text.ts";

/** What a file turns out to be. An `oversized` one is text too large to hold at once, which is streamed. */
export type ContentKind = "text" | "oversized" | "binary" | "secret" | "unreadable";
export type Content = { kind: "text"; bytes: Uint8Array } | { kind: Exclude<ContentKind, "text"> };

export interface Located {
  /** Relative to the work dir, with symlinks resolved. */
  path: string;
  kind: "file" | "folder";
}

export { MAX_TEXT_BYTES };

/** As in git, a NUL in this many bytes at its start is the sign of a binary file. */
const HEAD_BYTES = 8000;
/** Above this size the head is read first, to spare reading a whole image or archive. */
const SNIFF_FIRST_BYTES = 256 * 1024;
const sniffed = new Uint8Array(SECRET_HEAD_BYTES);

/** Control characters other than white space and escape, and the stand-in for invalid bytes. */
// deno-lint-ignore no-control-regex
const NOT_TEXT = /[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g;
/** Compressed data and UTF-16 without a byte order mark have twice this share of such characters, or more. */
const MAX_NOT_TEXT_SHARE = 0.2;

/** Source may have a NUL in a string or a comment. A name is not enough to go by: `.ts` is also a video format. */
function isSourceDespiteNul(path: string, head: Uint8Array): boolean {
  const isScript = head[0] === 0x23 && head[1] === 0x21;
  if (!isScript && !isSourcePath(path)) return false;
  return decode(head).match(NOT_TEXT)!.length <= MAX_NOT_TEXT_SHARE * head.length;
}

/** What a file with this path that starts with these bytes is. */
export function kindOfContent(path: string, bytes: Uint8Array): "text" | "binary" | "secret" {
  const head = bytes.subarray(0, HEAD_BYTES);
  // The byte order mark of UTF-32 starts with that of UTF-16.
  if (encodingOf(head) === "utf-16le" && head[2] === 0 && head[3] === 0) return "binary";
  if (head.includes(0) && encodingOf(head) === "utf-8" && !isSourceDespiteNul(path, head)) return "binary";
  return isSecretContent(bytes) ? "secret" : "text";
}

function readStart(path: string, target: Uint8Array): Uint8Array {
  const file = host.open(path);
  try {
    return target.subarray(0, file.read(target));
  } finally {
    file.close();
  }
}

/** Reads a file with a single call. Returns undefined if it does not have the expected size. */
function readExactly(path: string, size: number, buffer: ReusedBuffer): Uint8Array | undefined {
  const bytes = readStart(path, buffer.atLeast(size + 1));
  return bytes.length === size ? bytes : undefined;
}

/** Whether a path cannot be reached because a folder above it may not be entered. */
function isInClosedFolder(path: string): boolean {
  const folder = nearestExisting(path);
  return host.info(folder)?.kind === "folder" && host.info(`${folder}/.`) === undefined;
}

export class Workspace {
  /** The real, absolute path of the work dir. */
  readonly root: string;

  /** For a root that `Workspace.open` has already resolved. */
  constructor(root: string) {
    this.root = root;
  }

  static open(folder: string): Workspace {
    const root = folder === "" ? undefined : realPathOf(folder);
    if (root === undefined) throw new InputError(`the work dir "${folder}" does not exist`);
    if (host.info(root)?.kind !== "folder") throw new InputError(`the work dir "${folder}" is not a folder`);
    return new Workspace(root);
  }

  absolute(path: string): string {
    return path === "" ? this.root : childOf(this.root, path);
  }

  /**
   * The path guard. It takes a path from a user or a model, as it is or as fastcontext prints it, and refuses all but a
   * file or folder of the work dir.
   */
  locate(named: string): Located {
    if (named.length > MAX_PATH_CHARS) throw new InputError(`a path is longer than ${MAX_PATH_CHARS} characters`);
    const plain = unescaped(named);
    return this.#guard(plain === named || realPathOf(absoluteFrom(this.root, named)) !== undefined ? named : plain);
  }

  #guard(named: string): Located {
    const real = destinationOf(absoluteFrom(this.root, named));
    if (!isWithin(real, this.root)) throw new InputError(`"${named}" is outside the work dir`);
    // After a missing folder, `..` is resolved without looking at the disk, so the result may still pass through a
    // symlink.
    const kind = realPathOf(real) === real ? host.info(real)?.kind : undefined;
    if (kind === undefined) {
      const cause = isInClosedFolder(real) ? "is in a folder that cannot be read" : "does not exist in the work dir";
      throw new InputError(`"${named}" ${cause}`);
    }
    if (kind === "other") throw new InputError(`"${named}" is not a regular file`);
    const path = real.slice(prefixOf(this.root).length);
    const isSecret = (): boolean =>
      isSecretPath(withSlashes(named)) || this.sniff(path) === "secret" || new SecretTargets(this.root).has(path);
    if (kind === "file" && isSecret()) {
      throw new InputError(`"${named}" is withheld: it is a credential file`);
    }
    return { path, kind };
  }

  /** Tells what a file is from its name and its first bytes. */
  sniff(path: string): Exclude<ContentKind, "oversized"> {
    if (isSecretPath(this.absolute(path))) return "secret";
    try {
      return kindOfContent(path, readStart(this.absolute(path), sniffed));
    } catch {
      return "unreadable";
    }
  }

  /**
   * Reads a file whose path came from the walk or the path guard. The caller has just found it to be a regular file of
   * this size. Reading into `buffer` is faster, but the bytes are then valid only until the buffer's next use.
   */
  load(path: string, size: number, buffer?: ReusedBuffer): Content {
    if (isSecretPath(this.absolute(path))) return { kind: "secret" };
    if (size > SNIFF_FIRST_BYTES) {
      const kind = this.sniff(path);
      if (kind !== "text") return { kind };
      if (size > MAX_TEXT_BYTES) return { kind: "oversized" };
    }
    try {
      const bytes = (buffer && readExactly(this.absolute(path), size, buffer)) ?? host.readFile(this.absolute(path));
      const kind = kindOfContent(path, bytes);
      return kind === "text" ? { kind, bytes } : { kind };
    } catch {
      return { kind: "unreadable" };
    }
  }

  /** The bytes of a file that the walk or the guard gave. Undefined unless it is still a regular file of text. */
  bytes(path: string): Uint8Array | undefined {
    const info = host.info(this.absolute(path));
    const content = info?.kind === "file" ? this.load(path, info.size) : undefined;
    return content?.kind === "text" ? content.bytes : undefined;
  }

  /** The decoded text of such a file. Empty unless it is still text. */
  text(path: string): string {
    const bytes = this.bytes(path);
    return bytes ? decode(bytes) : "";
  }
}
