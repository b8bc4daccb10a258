/** Finds the file of a `require`, beside the caller or on the usual load path. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { fileBeside, onSearchPath, searchPathThenAnywhere } from "../shared/search_path.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const file = module.endsWith(".rb") ? module : `${module}.rb`;
  if (module.startsWith(".")) return fileBeside(repo, from, file, module);
  const loaded = onSearchPath(repo, from, ["lib", "test", "spec"], [file]);
  return loaded.length > 0 ? loaded : searchPathThenAnywhere(repo, from, [], [file], /^$|(?:^|\/)(?:lib|app\/\w+)\/$/);
}
