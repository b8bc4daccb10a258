/** The look-ups that import rules are made of: files by name, by folder and by nearness, and manifests. */
import { identifiersOf } from "../../index/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { inFileName, termsOfSpelling } from "../../index/terms.ts";
import type { Import } from "../../syntax/facts.ts";
import { childOf, comparePaths, nameOf, normalize, parentOf, stemOf } from "../../workspace/paths.ts";
import type { SourceText } from "../../workspace/text.ts";
import { newMemory } from "../../resolve/cache.ts";

/** One language's rules: the files that an import in the file `from` loads. */
export type Resolver = (snapshot: Snapshot, from: string, imported: Import) => string[];

const MAX_NAME_TERMS = 4;

export function joined(folder: string, path: string): string {
  return normalize(childOf(folder, path));
}

/** The folders around a path, from the nearest to the work dir. */
export function foldersAround(path: string): string[] {
  const folders: string[] = [];
  while (path !== "") folders.push(path = parentOf(path));
  return folders;
}

/** The first of the paths that exists, as a list. */
export function firstFile(snapshot: Snapshot, paths: readonly string[]): string[] {
  const found = paths.find((path) => snapshot.has(path));
  return found === undefined ? [] : [found];
}

/** The first list that `find` fills. */
export function firstFound<Item>(items: readonly Item[], find: (item: Item) => string[]): string[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}

/** The file with this name in the nearest folder around `from` that has one. */
export function nearestFile(snapshot: Snapshot, from: string, ...names: string[]): string | undefined {
  return firstFound(
    foldersAround(from),
    (folder) => firstFile(snapshot, names.map((name) => childOf(folder, name))),
  )[0];
}

/** Remembers the answers of a look-up that depends only on which paths exist. */
export function byPaths<Value>(find: (snapshot: Snapshot, key: string) => Value): typeof find {
  const memory = () => newMemory();
  return (snapshot, key) => snapshot.derived(memory)(key, () => find(snapshot, key));
}

/** A superset of the files whose names hold no word for the index to list. */
const filesWithOddNames = ({ paths }: Snapshot) => paths.filter((path) => !/[a-z\d]/i.test(stemOf(path)));

/** The files with this name before their ending, in order. The index lists the words of names, which spares a scan. */
export function filesWithStem(snapshot: Snapshot, stem: string): string[] {
  const { catalog } = snapshot;
  const lists = identifiersOf(stem).slice(0, MAX_NAME_TERMS)
    .map(({ pieces }) => catalog.postings(termsOfSpelling(pieces.join("")).map(inFileName)));
  const [shortest] = lists.sort((a, b) => a.length - b.length);
  const paths = shortest
    ? Array.from({ length: shortest.length }, (_, i) => catalog.paths[shortest.file(i)]!)
    : snapshot.derived(filesWithOddNames);
  return paths.filter((path) => stemOf(path) === stem).sort(comparePaths);
}

const filesWithName = byPaths((snapshot, name) =>
  filesWithStem(snapshot, stemOf(name)).filter((path) => nameOf(path) === name)
);

const filesByFolder = (snapshot: Snapshot) => Map.groupBy(snapshot.paths, parentOf);
const foldersByName = (snapshot: Snapshot) => Map.groupBy(snapshot.derived(filesByFolder).keys(), nameOf);

function endingIn(paths: readonly string[] = [], ending: string): string[] {
  return paths.filter((path) => path === ending || path.endsWith(`/${ending}`));
}

/** The files whose path ends in these whole parts, in path order. */
export function filesEndingIn(snapshot: Snapshot, ending: string): string[] {
  return endingIn(filesWithName(snapshot, nameOf(ending)), ending);
}

/** The same for folders that hold files. */
export function foldersEndingIn(snapshot: Snapshot, ending: string): string[] {
  return endingIn(snapshot.derived(foldersByName).get(nameOf(ending)), ending);
}

export function filesIn(snapshot: Snapshot, folder: string): readonly string[] {
  return snapshot.derived(filesByFolder).get(folder) ?? [];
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
): (snapshot: Snapshot, path: string | undefined) => Value | undefined {
  const values = new WeakMap<SourceText, Value | undefined>();
  return (snapshot, path) => {
    if (path === undefined || !snapshot.has(path)) return undefined;
    const source = snapshot.source(path);
    try {
      if (!values.has(source)) values.set(source, parse(source.text));
    } catch {
      values.set(source, undefined);
    }
    return values.get(source);
  };
}

/** Makes a function that computes a value once for each query, which suits what depends on the content of files. */
export function perQuery<Value>(compute: (snapshot: Snapshot) => Value): (snapshot: Snapshot) => Value {
  const values = new WeakMap<Snapshot, Value>();
  return (snapshot) => {
    if (!values.has(snapshot)) values.set(snapshot, compute(snapshot));
    return values.get(snapshot)!;
  };
}

/** A manifest may hold anything where a table is due. */
export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? value as Record<string, unknown> : {};
}

/** All the strings in a manifest's value, in order. */
export function stringsOf(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(tableOf(value)).flatMap(stringsOf);
}
