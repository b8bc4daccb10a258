/** Rust's `use` and `mod`. A path leads to the file of the last module in it that has a file of its own. */
import { lastOfEach } from "../../workspace/lists.ts";
import type { Repository } from "../language.ts";
import { parentOf, prefixOf, stemOf } from "../../workspace/paths.ts";
import type { Import } from "../../syntax/facts.ts";
import { declaredRoots, libraryNamed, namesOfLibrary } from "./cargo.ts";
import { childFiles, childModules, crateRoot, declarationsAbove, type Module, parentFile } from "./module_tree.ts";

function moduleOfFile(file: string | undefined): Module[] {
  return file === undefined ? [] : [{ file, inline: [] }];
}

/** Where one part of a path leads from a module. */
function step(repo: Repository, module: Module, part: string): Module[] {
  if (part !== "super") return childModules(repo, module, part);
  const { file, inline } = module;
  return inline.length > 0 ? [{ file, inline: inline.slice(0, -1) }] : moduleOfFile(parentFile(repo, file));
}

function startOf(repo: Repository, from: string, name: string): Module[] {
  if (name === "crate" || name === "$crate") return moduleOfFile(crateRoot(repo, from));
  if (name === "self") return moduleOfFile(from);
  const own = step(repo, { file: from, inline: [] }, name);
  return own.length > 0 ? own : moduleOfFile(libraryNamed(repo, from, name));
}

export function resolveImport(repo: Repository, from: string, { module, names }: Import): string[] {
  const [first = "", ...rest] = module.split("::").filter(Boolean);
  const follow = (modules: Module[], parts: string[]): string[] => {
    for (const part of parts) {
      const next = modules.flatMap((one) => step(repo, one, part));
      if (next.length === 0) break;
      modules = lastOfEach(next, ({ file, inline }) => [file, ...inline].join("\n"));
    }
    return modules.map(({ file }) => file);
  };
  const start = startOf(repo, from, first);
  const paths = names.length === 0 ? [rest] : names.map(({ name }) => [...rest, name]);
  return [...new Set(paths.flatMap((parts) => follow(start, parts)))];
}

/** A path may call a file by the name in its `mod` declaration, or by a name of the library that it is the root of. */
export function otherNamesOf(repo: Repository, file: string): string[] {
  return [...declarationsAbove(repo, file).slice(0, 1).map(({ name }) => name), ...namesOfLibrary(repo, file)];
}

/** The modules inside a file's module, which can reach it through `super` or `crate`. */
export function filesInside(repo: Repository, file: string): string[] {
  const ownsFolder = /^(?:mod|lib|main)$/.test(stemOf(file)) || declaredRoots(repo).has(file);
  const prefix = prefixOf(ownsFolder ? parentOf(file) : file.slice(0, -".rs".length));
  const below = repo.paths.filter((path) => path.startsWith(prefix) && path.endsWith(".rs"));
  return [...new Set([...below, ...childFiles(repo, file)])];
}
