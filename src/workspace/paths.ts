/**
 * Paths as text, always with `/`. The work dir itself is the empty path. These stand in for `node:path`, which takes
 * Deno longer to load than a small question takes to answer.
 */
import { host } from "../host/mod.ts";

/** Linux opens no longer path. */
export const MAX_PATH_CHARS = 4096;

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The lower-case ending of the name, without its dot. Empty if there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}

/** The name without its ending. */
export function stemOf(path: string): string {
  const name = nameOf(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

/** The start of every path below `folder`. */
export function prefixOf(folder: string): string {
  return folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
}

export function childOf(folder: string, name: string): string {
  return prefixOf(folder) + name;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(prefixOf(folder));
}

/** Resolves `.` and `..` without looking at the disk. A `..` that would go above the start of the path is kept. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

/** A path from the user or the system, written with `/`. Only on Windows is `\` a separator. */
export function withSlashes(path: string): string {
  return host.system === "windows" ? path.replace(/^\\\\\?\\(?=\w:)/, "").replaceAll("\\", "/") : path;
}

/** `path` if it is absolute, else `path` below `folder`. */
export function absoluteFrom(folder: string, path: string): string {
  const written = withSlashes(path);
  const isAbsolute = written.startsWith("/") || (host.system === "windows" && /^[a-z]:\//i.test(written));
  return isAbsolute ? written : childOf(folder, written);
}

/** The path with every symlink resolved, or undefined if it leads nowhere. */
export function realPathOf(path: string): string | undefined {
  try {
    return withSlashes(host.realPath(path));
  } catch {
    return undefined;
  }
}

/** The nearest ancestor of an absolute path that exists, or the path itself. Empty if there is none. */
export function nearestExisting(path: string): string {
  let known = path.length > MAX_PATH_CHARS ? parentOf(path.slice(0, MAX_PATH_CHARS)) : path;
  while (known !== "" && realPathOf(known) === undefined) known = parentOf(known);
  return known;
}

/** Where `path` is or would be: its nearest existing ancestor with symlinks resolved, and then the rest. */
export function destinationOf(path: string): string {
  const real = realPathOf(path);
  if (real !== undefined) return real;
  const known = nearestExisting(path);
  return normalize(((known && realPathOf(known)) ?? "") + path.slice(known.length));
}

export function pathsOf(items: readonly { path: string }[]): string[] {
  return items.map(({ path }) => path);
}

/** The order of paths in every listing, the same in every locale. */
export function comparePaths(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
