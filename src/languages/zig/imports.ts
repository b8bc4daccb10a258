/** Finds the file of an `@import`. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { fileBeside, onSearchPath } from "../shared/search_path.ts";

/** A named module is declared in `build.zig`, which is a program. Its root file usually has the module's name. */
export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  if (module.includes(".")) return fileBeside(repo, from, module);
  if (["std", "builtin", "root"].includes(module)) return [];
  return onSearchPath(repo, from, [".", "src"], [`${module}.zig`, `${module}/src/root.zig`]);
}
