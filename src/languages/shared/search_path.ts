/** Imports that name a file, to be found beside the importer or on a search path that the repository does not state. */
import type { Repository } from "../language.ts";
import { parentOf } from "../../workspace/paths.ts";
import { closestTo, filesEndingIn, firstFile, firstFound, foldersAround, joined } from "./files.ts";

/** Tries each of `roots` in each folder around `from`, the nearest first. */
export function onSearchPath(repo: Repository, from: string, roots: string[], files: string[]): string[] {
  return firstFound(foldersAround(from), (folder) => {
    const folders = roots.map((root) => joined(folder, root)).filter((root) => repo.hasFolder(root));
    const paths = folders.flatMap((root) => files.map((file) => joined(root, file)));
    return firstFile(repo, paths.filter((path) => path !== from));
  });
}

export function beside(repo: Repository, from: string, ...files: string[]): string[] {
  return firstFile(repo, files.map((file) => joined(parentOf(from), file)));
}

/** Tries the search path, and then any file whose path ends so and that lies below a folder that `root` matches. */
export function search(repo: Repository, from: string, roots: string[], files: string[], root?: RegExp): string[] {
  const near = onSearchPath(repo, from, roots, files);
  if (near.length > 0) return near;
  return firstFound(files, (file) => {
    const isRooted = (path: string) => path !== from && (!root || root.test(path.slice(0, -file.length)));
    return closestTo(from, filesEndingIn(repo, file).filter(isRooted));
  });
}
