/** Finds the file of a module: `Data.Map` is in a `Data/Map.hs` below any source folder. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { closestTo, filesEndingIn } from "../shared/files.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const stem = module.replaceAll(".", "/");
  // If the folder above starts with a capital, the file belongs to a module with a longer name.
  const isWhole = (path: string) => !/(?:^|\/)[A-Z]\w*\/$/.test(path.slice(0, path.lastIndexOf(stem)));
  const files = [".hs", ".hsc", ".lhs"].flatMap((ending) => filesEndingIn(repo, stem + ending));
  return closestTo(from, files.filter((path) => path !== from && isWhole(path)));
}
