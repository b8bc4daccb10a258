/** Which files a search covers. An index is used where it helps, and never built; the files are the same without. */
import type { Index } from "../../index/index.ts";
import type { Requirement } from "../../index/prefilter.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Focus } from "../../index/refresh/find_changes.ts";
import { DEPENDENCY_FOLDERS } from "../../workspace/folder.ts";
import { isWithin, prefixOf } from "../../workspace/paths.ts";
import type { Skip } from "../../workspace/skips.ts";
import { isSourcePath } from "../../workspace/source_names.ts";
import type { Task } from "../../workspace/task.ts";
import type { FileList } from "../../workspace/walk.ts";
import type { ContentKind, Located } from "../../workspace/workspace.ts";
import type { Filter } from "./filter.ts";

/** What a search needs of an index. */
export type SearchIndex = Pick<Index, "workspace" | "settings" | "storedBytes" | "isLoaded" | "use">;

/** The decoded text of a file, if that is in memory and current. */
export type KeptText = (path: string) => string | undefined;

export interface ScopeRequest {
  places: Located[];
  noIgnore?: boolean;
  filter?: Filter;
  /** Files that the index knows to be binary, or to lack this, may be left out. */
  need?: Requirement<string>;
}

export interface Scope {
  /** In order. */
  paths: string[];
  /** The places in which nothing is left out, not even binary files: named files, and folders beyond the file set. */
  unfiltered: string[];
  /** What the listing of the folders left out. */
  skips: Skip[];
  /**
   * Whether the listing saw every link in the work dir, and so has already left out the targets of links named like
   * credential files.
   */
  knowsAllLinks: boolean;
  /** What the index knows a file below the folders to be. */
  kindOf(path: string): ContentKind | undefined;
  keptText?: KeptText;
}

interface Listing extends Pick<Scope, "kindOf" | "keptText"> {
  isIndexed: boolean;
  /** Undefined if the folder holds no file of the file set. */
  below(folder: string): FileList | undefined;
}

/** Walking to a file and searching it takes about as long as loading and checking this many bytes of index. */
const INDEX_BYTES_PER_FILE = 40_000;
/** A large index is mostly postings and facts, which a search does not load. */
const MAX_WALKED_ENTRIES = 2000;
const UNKNOWN_KIND = (): undefined => undefined;

async function listIndexed(snapshot: Snapshot, folders: string[], need?: Requirement<string>): Promise<Listing> {
  const { catalog, keptTexts, unlisted: skips } = snapshot;
  const narrowed = need && (await import("../../index/prefilter.ts")).filesThatMayMeet(catalog, need);
  const kinds = new Map<string, ContentKind>();
  for (const kind of ["oversized", "secret", "unreadable", ...need ? [] : ["binary"] as const] as const) {
    for (const file of catalog.filesOfKind(kind)) kinds.set(catalog.paths[file]!, kind);
  }
  // The search adds notes about these files when it reads them. They stay in the list, so that the notes are the same
  // with and without an index.
  for (const path of narrowed ? catalog.misencodedPaths() : []) kinds.set(path, "text");
  for (const file of need ? catalog.filesOfKind("binary") : []) {
    if (isSourcePath(catalog.paths[file]!)) kinds.set(catalog.paths[file]!, "binary");
  }
  const files = (narrowed?.map((file) => catalog.paths[file]!) ?? snapshot.paths).concat([...kinds.keys()]);
  const inside = folders.filter((folder) => catalog.holdsBelow(prefixOf(folder)));
  return {
    below(folder) {
      if (folder === "") return { files, skips };
      if (!inside.includes(folder)) return undefined;
      const isBelow = (path: string): boolean => isWithin(path, folder);
      return { files: files.filter(isBelow), skips: skips.filter(({ path }) => isBelow(path)) };
    },
    isIndexed: true,
    kindOf: (path) => kinds.get(path) ?? "text",
    keptText: keptTexts && ((path) => keptTexts.get(catalog, path)?.text),
  };
}

async function listWalked({ workspace, settings }: SearchIndex, folders: string[]): Promise<Listing> {
  const listBelow = (await import("../../workspace/walk.ts")).listFileSet(workspace, settings, folders);
  return {
    below(folder) {
      const list = listBelow(folder);
      return folder === "" || list.files.length > 0 ? list : undefined;
    },
    isIndexed: false,
    kindOf: UNKNOWN_KIND,
  };
}

/**
 * Selects the files that must be checked for edits: those that the search covers, except for any that it will read
 * whatever the index says.
 */
async function focusOf(folders: string[], { filter, need }: ScopeRequest): Promise<Focus | undefined> {
  const readsAllText = need !== undefined && !(await import("../../index/prefilter.ts")).canNarrow(need);
  if (!readsAllText && !filter && folders.includes("")) return undefined;
  const prefixes = folders.map(prefixOf);
  return (path, kind) =>
    !(readsAllText && kind === "text") &&
    folders.some((folder, i) => path.startsWith(prefixes[i]!) && (filter?.(path, folder) ?? true));
}

async function isIndexWorthUsing(index: SearchIndex, folders: string[]): Promise<boolean> {
  if (index.isLoaded) return true;
  const { storedBytes, workspace } = index;
  const fewEntries = Math.min(storedBytes / INDEX_BYTES_PER_FILE, MAX_WALKED_ENTRIES);
  if (storedBytes === 0 || folders.includes("")) return storedBytes > 0;
  return !(await import("../../workspace/walk.ts")).hasAtMostEntries(workspace, folders, fewEntries);
}

async function listingOf(index: SearchIndex, folders: string[], request: ScopeRequest, task: Task): Promise<Listing> {
  if (!await isIndexWorthUsing(index, folders)) return listWalked(index, folders);
  const focus = await focusOf(folders, request);
  return index.use((snapshot) => listIndexed(snapshot, folders, request.need), { ...task, focus });
}

export async function scopeOf(index: SearchIndex, request: ScopeRequest, task: Task): Promise<Scope> {
  const { places, noIgnore, filter } = request;
  const pathsOf = (kind: Located["kind"]): string[] =>
    places.filter((place) => place.kind === kind).map((place) => place.path);
  const folders = pathsOf("folder");
  const listing = noIgnore || folders.length === 0 ? undefined : await listingOf(index, folders, request, task);

  const unfiltered = pathsOf("file");
  let paths = pathsOf("file");
  let skips: Skip[] = [];
  for (const folder of folders) {
    // A named folder of dependencies is searched in full, even if git tracks a few of its files.
    const isInstalled = folder.split("/").some((name) => DEPENDENCY_FOLDERS.has(name));
    let list = isInstalled ? undefined : listing?.below(folder);
    if (!list) unfiltered.push(folder);
    list ??= (await import("../../workspace/walk.ts")).listEverything(index.workspace, folder);
    paths = paths.concat(filter ? list.files.filter((path) => filter(path, folder)) : list.files);
    skips = skips.concat(list.skips);
  }
  return {
    paths: paths.sort().filter((path, i, all) => path !== all[i - 1]),
    unfiltered,
    skips,
    knowsAllLinks: listing !== undefined && unfiltered.length === 0 && (listing.isIndexed || folders.includes("")),
    kindOf: listing && unfiltered.length === 0 ? listing.kindOf : UNKNOWN_KIND,
    keptText: listing?.keptText,
  };
}
