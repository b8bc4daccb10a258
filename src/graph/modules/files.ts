/** The look-ups that import rules are made of: files by name, by folder and by nearness, and manifests. */
import { wordsOf } from "../../index/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { inFileName, termsOfSpelling } from "../../index/terms.ts";
import type { Import } from "../../syntax/facts.ts";
import { childOf, nameOf, normalize, parentOf, stemOf } from "../../workspace/paths.ts";

/** One language's rules: the files that an import in the file `from` loads. */
export type Resolver = (snapshot: Snapshot, from: string, imported: Import) => string[];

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
  const answers = () => new Map<string, Value>();
  return (snapshot, key) => {
    const known = snapshot.derived(answers);
    if (!known.has(key)) known.set(key, find(snapshot, key));
    return known.get(key)!;
  };
}

/** The index lists the words of file names, which spares going through all paths. */
const filesNamed = byPaths(({ catalog }, name) => {
  const [longest] = wordsOf(stemOf(name)).sort((a, b) => b.length - a.length);
  if (longest === undefined) return [];
  const postings = catalog.postings(termsOfSpelling(longest).map(inFileName));
  const paths = Array.from({ length: postings.length }, (_, i) => catalog.paths[postings.file(i)]!);
  return paths.filter((path) => path.endsWith(name) && nameOf(path) === name).sort();
});

const filesByFolder = (snapshot: Snapshot) => Map.groupBy(snapshot.paths, parentOf);
const foldersByName = (snapshot: Snapshot) => Map.groupBy(snapshot.derived(filesByFolder).keys(), nameOf);

function endingIn(paths: readonly string[] = [], ending: string): string[] {
  return paths.filter((path) => path === ending || path.endsWith(`/${ending}`));
}

/** The files whose path ends in these whole parts, in path order. */
export function filesEndingIn(snapshot: Snapshot, ending: string): string[] {
  return endingIn(filesNamed(snapshot, nameOf(ending)), ending);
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

/** Changes whenever the content of an indexed file does. */
export function digestOf({ catalog }: Snapshot, path: string): number | undefined {
  return catalog.digests[catalog.find(path)];
}

/** Makes a reader of one kind of manifest. It gives undefined for a file that is missing or malformed. */
export function manifestReader<Value>(
  parse: (text: string) => Value,
): (snapshot: Snapshot, path: string | undefined) => Value | undefined {
  const parsedFiles = () => new Map<string, { digest: number | undefined; value?: Value }>();
  return (snapshot, path) => {
    if (path === undefined || !snapshot.has(path)) return undefined;
    const parsed = snapshot.derived(parsedFiles);
    const digest = digestOf(snapshot, path);
    if (parsed.get(path)?.digest !== digest) {
      try {
        parsed.set(path, { digest, value: parse(snapshot.workspace.text(path)) });
      } catch {
        parsed.set(path, { digest });
      }
    }
    return parsed.get(path)!.value;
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
