/** Finds the file of an import: by a relative path, by Foundry's remappings, or from the root of the project. */
import type { Import } from "../../syntax/facts.ts";
import { childOf } from "../../workspace/paths.ts";
import type { Repository } from "../language.ts";
import { firstFile, firstFound, foldersAround, joinPath, manifestReader } from "../shared/files.ts";
import { fileBeside } from "../shared/search_path.ts";

/**
 * `prefix=folder`, on a line of `remappings.txt` or in a string of `foundry.toml`. A `context:` before it is ignored.
 */
const REMAPPING = /(?:^|["'])(?:[\w./-]*:)?([\w@./-]+)=([\w@./-]+)/gm;

const readRemappings = manifestReader((text) =>
  [...text.matchAll(REMAPPING)].map(([, prefix, target]) => ({ prefix: prefix!, target: target! }))
);

function fileInProject(repo: Repository, root: string, module: string): string[] {
  const remapped = ["remappings.txt", "foundry.toml"]
    .flatMap((name) => readRemappings(repo, childOf(root, name)) ?? [])
    .filter(({ prefix }) => module.startsWith(prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .map(({ prefix, target }) => target + module.slice(prefix.length));
  // Without a remapping, Foundry finds `name/X.sol` in the installed library `lib/name`.
  const installed = [`lib/${module.replace("/", "/src/")}`, `lib/${module}`];
  return firstFile(repo, [...remapped, module, ...installed].map((path) => joinPath(root, path)));
}

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  if (/^\.\.?\//.test(module)) return fileBeside(repo, from, module);
  return firstFound(foldersAround(from), (root) => fileInProject(repo, root, module));
}
