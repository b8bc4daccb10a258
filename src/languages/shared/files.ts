/** Helpers for import resolvers: they find files by name, by folder or by nearness, and read manifests. */
import type { Repository } from "../language.ts";
import { childOf, nameOf, normalize, parentOf, stemOf } from "../../workspace/paths.ts";
import type { SourceText } from "../../workspace/text.ts";
import { newMemory, perObject } from "../../workspace/memory.ts";

export function joinPath(folder: string, path: string): string {
  return normalize(childOf(folder, path));
}

/** The folders around a path, from the nearest to the work dir. */
export function foldersAround(path: string): string[] {
  const folders: string[] = [];
  while (path !== "") folders.push(path = parentOf(path));
  return folders;
}

/** The first of the paths that exists, as a list. */
export function firstFile(repo: Repository, paths: readonly string[]): string[] {
  const found = paths.find((path) => repo.has(path));
  return found === undefined ? [] : [found];
}

/** The first result of `find` that is not empty. */
export function firstFound<Item>(items: readonly Item[], find: (item: Item) => string[]): string[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}

/** The file with this name in the nearest folder around `from` that has one. */
export function nearestFile(repo: Repository, from: string, ...names: string[]): string | undefined {
  return firstFound(
    foldersAround(from),
    (folder) => firstFile(repo, names.map((name) => childOf(folder, name))),
  )[0];
}

/** Remembers the answers of a look-up that depends only on which paths exist. */
export function cachedByPaths<Value>(find: (repo: Repository, key: string) => Value): typeof find {
  const memory = () => newMemory();
  return (repo, key) => repo.derived(memory)(key, () => find(repo, key));
}

const filesWithName = cachedByPaths((repo, name) =>
  repo.filesWithStem(stemOf(name)).filter((path) => nameOf(path) === name)
);

const filesByFolder = (repo: Repository) => Map.groupBy(repo.paths, parentOf);
const foldersByName = (repo: Repository) => Map.groupBy(repo.derived(filesByFolder).keys(), nameOf);

function endingIn(paths: readonly string[] = [], ending: string): string[] {
  return paths.filter((path) => path === ending || path.endsWith(`/${ending}`));
}

/** The files whose path ends in these whole parts, in path order. */
export function filesEndingIn(repo: Repository, ending: string): string[] {
  return endingIn(filesWithName(repo, nameOf(ending)), ending);
}

/** The folders that hold files and whose path ends in these whole parts. */
export function foldersEndingIn(repo: Repository, ending: string): string[] {
  return endingIn(repo.derived(foldersByName).get(nameOf(ending)), ending);
}

export function filesIn(repo: Repository, folder: string): readonly string[] {
  return repo.derived(filesByFolder).get(folder) ?? [];
}

/** How many folders two paths share. */
export function closeness(a: string, b: string): number {
  let shared = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === "/") shared++;
  return shared;
}

/** Those of the paths that share the most folders with `from`. */
export function closestTo(from: string, paths: readonly string[]): string[] {
  const most = paths.reduce((best, path) => Math.max(best, closeness(from, path)), 0);
  return paths.filter((path) => closeness(from, path) === most);
}

/** Makes a reader of one kind of manifest. It gives undefined for a file that is missing or malformed. */
export function manifestReader<Value>(
  parse: (text: string) => Value,
): (repo: Repository, path: string | undefined) => Value | undefined {
  const valueOf = perObject(({ text }: SourceText) => {
    try {
      return parse(text);
    } catch {
      return undefined;
    }
  });
  return (repo, path) => path !== undefined && repo.has(path) ? valueOf(repo.source(path)) : undefined;
}

/** Makes a function that computes a value once for each query, which suits what depends on the content of files. */
export function perQuery<Value>(compute: (repo: Repository) => Value): (repo: Repository) => Value {
  return perObject(compute);
}

/** A manifest's value as a table. It is empty if the manifest has something else there. */
export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? value as Record<string, unknown> : {};
}

/** All the strings in a manifest's value, in order. */
export function stringsOf(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(tableOf(value)).flatMap(stringsOf);
}

/** The files nearest to `from` whose paths end in `stem` and one of the endings. */
export function closestNamed(repo: Repository, from: string, stem: string, endings: readonly string[]): string[] {
  return closestTo(from, endings.flatMap((ending) => filesEndingIn(repo, stem + ending)));
}

export function filesOfFolders(repo: Repository, folders: string[], endings: readonly string[]): string[] {
  const files = folders.flatMap((folder) => filesIn(repo, folder));
  return files.filter((path) => endings.some((ending) => path.endsWith(ending)));
}
