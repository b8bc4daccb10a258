/** Python's imports. `from a import b` loads the module `a.b` if there is one, and otherwise takes `b` from `a`. */
import type { Import } from "../../syntax/facts.ts";
import type { Repository } from "../language.ts";
import { childOf, nameOf, parentOf } from "../../workspace/paths.ts";
import { cachedByPaths, closestTo, filesEndingIn, firstFile, firstFound, foldersAround } from "../shared/files.ts";

const moduleAt = cachedByPaths((repo, base) => {
  const initial = childOf(base, "__init__.py");
  return firstFile(repo, [initial, `${base}.py`, `${initial}i`, `${base}.pyi`, `${base}.pyx`]);
});

function isPackage(repo: Repository, folder: string): boolean {
  return moduleAt(repo, folder)[0]?.endsWith("__init__.py") ?? false;
}

/** The folders that are likely on `sys.path` when a file runs. A package's own folder is not. */
const rootsAround = cachedByPaths((repo, from) => {
  const folders = foldersAround(from).filter((folder) => folder === "" || !isPackage(repo, folder));
  return folders.flatMap((folder) => [folder, childOf(folder, "src"), childOf(folder, "lib")])
    .filter((folder) => repo.hasFolder(folder));
});

/** The folders elsewhere that hold a top-level package of this name, as in a repository of several projects. */
function rootsOfPackage(repo: Repository, from: string, name: string): string[] {
  const roots = filesEndingIn(repo, `${name}/__init__.py`).map((path) => parentOf(parentOf(path)));
  return closestTo(from, roots.filter((root) => !isPackage(repo, root)));
}

export function resolveImport(repo: Repository, from: string, { module, names }: Import): string[] {
  const dots = /^\.*/.exec(module)![0].length;
  const parts = module.slice(dots).split(".").filter(Boolean);
  const below = (root: string): string[] => {
    const base = parts.reduce(childOf, root);
    const own = moduleAt(repo, base);
    if (names.length === 0 || !repo.hasFolder(base)) return own;
    const files = names.flatMap(({ name }) => moduleAt(repo, childOf(base, name))[0] ?? own);
    return [...new Set(files)];
  };
  if (dots > 0) return foldersAround(from).slice(dots - 1, dots).flatMap(below);

  // A script may lie beside a module of the standard library's name, but no file imports itself.
  const others = (root: string) => below(root).filter((path) => path !== from || parentOf(path) !== root);
  const near = firstFound(rootsAround(repo, from), others);
  if (near.length > 0) return near;
  // The work dir may itself be the package.
  if (isPackage(repo, "") && repo.workspace.root.endsWith(`/${parts[0]}`)) {
    parts.shift();
    return below("");
  }
  // Test runners put the folder of the tests on the path, even where it is a package.
  const roots = foldersAround(from).filter((folder) => /(?:^|\/)tests?$/.test(folder) && parts.length > 1);
  return firstFound([...roots, ...rootsOfPackage(repo, from, parts[0] ?? "")], others);
}

/** If the work dir is itself a package, imports call it by the name of its folder. */
export function otherNamesOf(repo: Repository, path: string): string[] {
  return /^__init__\.\w+$/.test(path) ? [nameOf(repo.workspace.root)] : [];
}
