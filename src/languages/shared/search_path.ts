/** Finds an imported file when the repository does not state the search path, by trying the usual folders. */
import type { Repository } from "../language.ts";
import { parentOf } from "../../workspace/paths.ts";
import { closestTo, filesEndingIn, firstFile, firstFound, foldersAround, joinPath } from "./files.ts";

/** Tries each of `roots` in each folder around `from`, the nearest first. */
export function onSearchPath(repo: Repository, from: string, roots: string[], files: string[]): string[] {
  return firstFound(foldersAround(from), (folder) => {
    const folders = roots.map((root) => joinPath(folder, root)).filter((root) => repo.hasFolder(root));
    const paths = folders.flatMap((root) => files.map((file) => joinPath(root, file)));
    return firstFile(repo, paths.filter((path) => path !== from));
  });
}

export function fileBeside(repo: Repository, from: string, ...files: string[]): string[] {
  return firstFile(repo, files.map((file) => joinPath(parentOf(from), file)));
}

/**
 * Tries the search path, and then any path that ends in one of `files`. `root` must match the part before that ending.
 */
export function searchPathThenAnywhere(
  repo: Repository,
  from: string,
  roots: string[],
  files: string[],
  root?: RegExp,
): string[] {
  const near = onSearchPath(repo, from, roots, files);
  if (near.length > 0) return near;
  return firstFound(files, (file) => {
    const isRooted = (path: string) => path !== from && (!root || root.test(path.slice(0, -file.length)));
    return closestTo(from, filesEndingIn(repo, file).filter(isRooted));
  });
}
