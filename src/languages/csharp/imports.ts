/** Finds the files of a `using`, if folders are named after their namespaces. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { closestNamed, filesOfFolders, firstFound, foldersEndingIn } from "../shared/files.ts";

/** A project's folder is named after its namespace, dots and all: `Shop.Core/Orders` holds `Shop.Core.Orders`. */
export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const parts = module.split(".");
  const layouts = parts.map((_, i) => [parts.slice(0, i + 1).join("."), ...parts.slice(i + 1)].join("/"));
  const folders = layouts.flatMap((layout) => foldersEndingIn(repo, layout));
  if (folders.length > 0) return filesOfFolders(repo, folders, [".cs"]);
  return parts.length > 1 ? firstFound(layouts, (layout) => closestNamed(repo, from, layout, [".cs"])) : [];
}
