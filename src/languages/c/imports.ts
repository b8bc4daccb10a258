/** Finds the file of an `#include`. The real search path is in the build, so the usual folders are tried. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { onSearchPath, searchPathThenAnywhere } from "../shared/search_path.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  if (!module.startsWith("<")) return searchPathThenAnywhere(repo, from, [".", "include", "src"], [module]);
  const file = module.slice(1, -1);
  if (file.includes("/")) {
    return searchPathThenAnywhere(repo, from, ["include", ".", "src"], [file], /(?:^|\/)(?:include|inc|src|uapi)\/$/);
  }
  // `<string.h>` is the system's, even beside a file of that name.
  return onSearchPath(repo, from, ["include", "inc"], [file]);
}
