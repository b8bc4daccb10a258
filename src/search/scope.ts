/** Which files a search covers. An index is used if there is one, and never built; the files are the same without. */
import type { Index } from "../index/index.ts";
import type { Need } from "../index/narrow.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { isWithin, prefixOf } from "../workspace/paths.ts";
import type { Task } from "../workspace/task.ts";
import { FileTree } from "../workspace/tree.ts";
import type { ContentKind, Located, Workspace } from "../workspace/workspace.ts";
import type { Filter } from "./filter.ts";

/** What a search needs of an index. */
export type Searched = Pick<Index, "workspace" | "settings" | "exists" | "use">;

export interface ScopeRequest {
  places: Located[];
  noIgnore?: boolean;
  filter?: Filter;
  /** Files that the index knows to be binary, or to lack this, may be left out. */
  need?: Need<string>;
}

export interface Scope {
  /** In order. */
  paths: string[];
  /** Whether some come from beyond the file set. */
  isWidened: boolean;
  /** What the index knows a file below the folders to be. */
  kindOf(path: string): ContentKind | undefined;
}

interface Listing extends Pick<Scope, "paths" | "kindOf"> {
  /** The folders, of those asked for, that hold no file of the file set. */
  outside: string[];
}

const UNKNOWN_KIND = (): undefined => undefined;

/** The path guard, for a path as a user writes it or as fastcontext prints it, with `\uXXXX` for a control. */
export function locatePrinted(workspace: Workspace, named: string): Located {
  const plain = named.replace(/\\u([0-9a-f]{4})/g, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  try {
    return workspace.locate(named);
  } catch (error) {
    if (plain === named) throw error;
    return workspace.locate(plain);
  }
}

async function listIndexed(snapshot: Snapshot, folders: string[], need?: Need<string>): Promise<Listing> {
  const { catalog } = snapshot;
  const narrowed = need && (await import("../index/narrow.ts")).filesThatMayMeet(catalog, need);
  const kinds = new Map<string, ContentKind>();
  for (const kind of ["oversized", "secret", "unreadable", ...need ? [] : ["binary"] as const] as const) {
    for (const file of catalog.filesOfKind(kind)) kinds.set(catalog.paths[file]!, kind);
  }
  const holdsFile = (prefix: string): boolean =>
    catalog.paths.some((path, file) => path.startsWith(prefix) && catalog.kindOf(file) !== undefined);
  return {
    paths: (narrowed?.map((file) => catalog.paths[file]!) ?? snapshot.paths).concat([...kinds.keys()]),
    outside: folders.filter((folder) => folder !== "" && !holdsFile(prefixOf(folder))),
    kindOf: (path) => kinds.get(path) ?? "text",
  };
}

async function listWalked({ workspace, settings }: Searched, folders: string[]): Promise<Listing> {
  const paths = [...(await new FileTree(workspace, settings).update()).values()].flat();
  const outside = folders.filter((folder) => folder !== "" && !paths.some((path) => isWithin(path, folder)));
  return { paths, outside, kindOf: UNKNOWN_KIND };
}

export async function scopeOf(index: Searched, request: ScopeRequest, task: Task): Promise<Scope> {
  const { places, noIgnore, filter, need } = request;
  const pathsOf = (kind: Located["kind"]): string[] =>
    places.filter((place) => place.kind === kind).map((place) => place.path);
  const folders = pathsOf("folder");
  const listing: Listing = noIgnore || folders.length === 0
    ? { paths: [], outside: folders, kindOf: UNKNOWN_KIND }
    : index.exists
    ? await index.use((snapshot) => listIndexed(snapshot, folders, need), task)
    : await listWalked(index, folders);

  const lists = [pathsOf("file")];
  for (const folder of folders) {
    const prefix = prefixOf(folder);
    const found = listing.outside.includes(folder)
      ? (await import("../workspace/walk.ts")).listEverything(index.workspace, folder)
      : listing.paths.filter((path) => path.startsWith(prefix));
    lists.push(filter ? found.filter((path) => filter(path, folder)) : found);
  }
  const paths = lists.flat().sort().filter((path, i, all) => path !== all[i - 1]);
  const isWidened = listing.outside.length > 0;
  return { paths, isWidened, kindOf: isWidened ? UNKNOWN_KIND : listing.kindOf };
}
