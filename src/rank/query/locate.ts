/** Finds the files and folders of this repository that a path in a question or a stack trace means. */
import { ENTRY_STEMS, isEntry } from "../../languages/table.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { filesEndingIn } from "../../languages/shared/files.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { comparePaths, isWithin, nameOf, normalize } from "../../workspace/paths.ts";

function namesOf(written: string): string[] {
  const path = written.includes("://") ? written.replace(/[?#].*/s, "") : written;
  return path.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
}

/** How many names at the end of the two paths agree. */
export function commonSuffix(written: string, path: string): number {
  const [theirs, ours] = [namesOf(written), path.split("/")];
  let shared = 0;
  while (shared < ours.length && ours.at(-1 - shared) === theirs.at(-1 - shared)) shared++;
  return shared;
}

/**
 * The files that a path from anywhere most likely means: those that share the longest suffix with it, if only its
 * name. A file whose whole path is that suffix comes first, then the shallower ones.
 */
export function locatePath(snapshot: Snapshot, written: string): string[] {
  const parts = namesOf(written).slice(-40);
  const name = parts.at(-1);
  if (name === undefined) return [];
  const tail = parts.join("/");
  if (parts.length > 1 && snapshot.has(tail)) return [tail];
  const named = filesEndingIn(snapshot, name);
  const shared = named.map((path) => commonSuffix(tail, path));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  const depthOf = (path: string): number => path.split("/").length;
  return named.filter((_, i) => shared[i] === most).sort((a, b) => depthOf(a) - depthOf(b) || comparePaths(a, b));
}

/** A path that was typed on any system. */
function plainPath(written: string): string {
  return normalize(written.replaceAll("\\", "/"));
}

/** The files that a question means by a path or the end of one, the likeliest first. */
export function filesNamed(snapshot: Snapshot, written: string): string[] {
  const path = plainPath(written);
  if (snapshot.has(path)) return [path];
  const parts = path.split("/").length;
  return locatePath(snapshot, path)
    .filter((found) => commonSuffix(path, found) >= Math.min(parts, found.split("/").length))
    .sort((a, b) => roleRank(snapshot, a) - roleRank(snapshot, b));
}

/** The code files that a module's name, such as `shop.tax` or `shop/tax`, may mean. */
export function filesOfModule(snapshot: Snapshot, written: string): string[] {
  const tail = written.replace(/::|[.\\]/g, "/").replace(/^\/+/, "");
  const filesAt = (stem: string) =>
    snapshot.filesWithStem(nameOf(stem)).filter((path) => `/${path}`.includes(`/${stem}.`));
  return [...filesAt(tail), ...ENTRY_STEMS.flatMap((stem) => filesAt(`${tail}/${stem}`)).filter(isEntry)]
    .filter((path) => snapshot.roleOf(path) !== "docs")
    .sort((a, b) => roleRank(snapshot, a) - roleRank(snapshot, b) || a.length - b.length || comparePaths(a, b));
}

/** The folder that a question names. The work dir is the empty path. */
export function folderNamed(snapshot: Snapshot, written: string): string | undefined {
  const path = plainPath(written);
  return snapshot.hasFolder(path) ? path : undefined;
}

/** Whether a path lies in the file or folder that a question names. */
export function isAt(path: string, place: string): boolean {
  const tail = plainPath(place);
  return isWithin(path, tail) || `/${path}/`.includes(`/${tail}/`);
}

export function otherFilesNote(written: string, paths: string[]): string[] {
  const others = paths.slice(1, 4).join(", ") + (paths.length > 4 ? ` and ${paths.length - 4} more` : "");
  return paths.length > 1 ? [`${written} is taken as ${paths[0]}; it may also be ${others}`] : [];
}
