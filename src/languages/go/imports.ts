/** Go's imports. An import names a package, so it leads to all the files of a folder except its tests. */
import type { Import } from "../../syntax/facts.ts";
import { sortedBy } from "../../workspace/lists.ts";
import type { Repository } from "../language.ts";
import { childOf, nameOf, parentOf } from "../../workspace/paths.ts";
import {
  closeness,
  filesEndingIn,
  filesIn,
  firstFound,
  foldersAround,
  joinPath,
  manifestReader,
  nearestFile,
  perQuery,
} from "../shared/files.ts";

/** A module's path, and the folder that holds it. */
interface Module {
  name: string;
  folder: string;
}

/** `go.mod` and `go.work` share their syntax. A directive stands on one line, or opens a block of lines. */
const readDirectives = manifestReader((text) => {
  const directives: string[][] = [];
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const words = (line.match(/\/\/.*|"[^"]*"|[()]|[^\s()"]+/g) ?? []).filter((word) => !word.startsWith("//"))
      .map((word) => word.replaceAll('"', ""));
    if (words[1] === "(" && words.length === 2) block = [words[0]!];
    else if (words[0] === ")") block = [];
    else if (words.length > 0) directives.push([...block, ...words]);
  }
  return Map.groupBy(directives, ([verb]) => verb);
});

function moduleIn(repo: Repository, folder: string): Module[] {
  const name = readDirectives(repo, childOf(folder, "go.mod"))?.get("module")?.[0]?.[1];
  return name === undefined ? [] : [{ name, folder }];
}

/** The modules that a manifest gives a folder for, by `use` or `replace`. */
function modulesPlacedBy(repo: Repository, manifest: string | undefined): Module[] {
  const directives = readDirectives(repo, manifest);
  const folderAt = (path = "") => joinPath(parentOf(manifest!), path);
  const used = (directives?.get("use") ?? []).flatMap(([, path]) => moduleIn(repo, folderAt(path)));
  const replaced = (directives?.get("replace") ?? []).filter((words) => words.at(-1)!.startsWith("."))
    .map((words) => ({ name: words[1]!, folder: folderAt(words.at(-1)) }));
  return [...used, ...replaced];
}

const modulesOf = perQuery((repo) => filesEndingIn(repo, "go.mod").flatMap((path) => moduleIn(repo, parentOf(path))));

const placedModulesOf = perQuery((repo) =>
  ["go.mod", "go.work"].flatMap((name) => filesEndingIn(repo, name))
    .flatMap((manifest) => modulesPlacedBy(repo, manifest))
);

/** How the imports of a file's package end. */
export function otherNamesOf(repo: Repository, path: string): string[] {
  const folder = parentOf(path);
  const modules = [...modulesOf(repo), ...placedModulesOf(repo)].filter((module) => module.folder === folder);
  return modules.length > 0 ? modules.map(({ name }) => name) : [nameOf(folder)];
}

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const provides = ({ name }: Module) => `${module}/`.startsWith(`${name}/`);
  const placed = ["go.work", "go.mod"].flatMap((name) => modulesPlacedBy(repo, nearestFile(repo, from, name)));
  const others = sortedBy(
    modulesOf(repo).filter(provides),
    ({ folder }) => -closeness(from, childOf(folder, "go.mod")),
  );
  // The sort keeps the order of equals, so a folder that a manifest gives comes before one that is merely near.
  const owners = [...placed.filter(provides), ...others].sort((a, b) => b.name.length - a.name.length);
  const folders = module.startsWith(".") ? [joinPath(parentOf(from), module)] : [
    ...owners.map(({ name, folder }) => joinPath(folder, `.${module.slice(name.length)}`)),
    ...foldersAround(from).map((folder) => childOf(folder, `vendor/${module}`)),
  ];
  return firstFound(
    folders.filter((folder) => repo.hasFolder(folder)),
    (folder) => filesIn(repo, folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go")),
  );
}
