/** Finds the file of a `require` on the usual package path. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { searchPathThenAnywhere } from "../shared/search_path.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const stem = module.replaceAll(".", "/");
  return searchPathThenAnywhere(
    repo,
    from,
    ["lua", ".", "src", "lib"],
    [`${stem}.lua`, `${stem}/init.lua`],
    /(?:^|\/)(?:lua|src|lib)\/$/,
  );
}
