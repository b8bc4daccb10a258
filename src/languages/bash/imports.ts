/** Finds the file that a script sources. If the path starts with a variable or a command, only the rest is matched. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { searchPathThenAnywhere } from "../shared/search_path.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const parts = module.replace(/["']/g, "").split("/");
  const known = parts.slice(parts.findLastIndex((part) => /[$)}`]/.test(part)) + 1).join("/");
  if (known === "" || /^[/~]/.test(known)) return [];
  return searchPathThenAnywhere(repo, from, ["."], [known, `${known}.bash`, `${known}.sh`]);
}
