/** Filling, describing and removing stored indexes. */
import { host } from "../host/mod.ts";
import { type Sandbox, sandboxOfThread, type Walls, wallsOfThread } from "../host/walls.ts";
import type { Index } from "../index/index.ts";
import { cacheFoldersOf, indexFolderIn, indexFoldersIn, removeIndex } from "../index/cache/location.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { languageOf, parseLimitOf } from "../languages/table.ts";
import { countEach } from "../workspace/lists.ts";
import type { Task } from "../workspace/task.ts";

/** The most bytes that one character can take: a CRLF line end in UTF-16. */
const MOST_BYTES_PER_CHAR = 4;

export interface Status {
  workDir: string;
  /** The database, or null while the index is kept in memory. */
  indexFile: string | null;
  indexBytes: number;
  /** The text files whose words are indexed. */
  files: number;
  sourceBytes: number;
  /** The files whose facts are stored. The others are parsed when a question needs them. */
  parsedFiles: number;
  /** Files by language, the most common first. */
  languages: Record<string, number>;
  skipped: {
    binary: number;
    credentials: number;
    /** Files and folders. */
    unreadable: number;
    tooLargeToIndex: number;
    tooLargeToParse: number;
  };
  /** What the runtime's sandbox restricts in the process that answered. The path guard applies in any case. */
  walls: Walls;
  sandbox: Sandbox;
}

/** The parse limit counts characters but the index stores sizes in bytes, so a file near the limit has to be read. */
function isTooLargeToParse(snapshot: Snapshot, path: string, size: number): boolean {
  const language = languageOf(path);
  if (language === undefined) return false;
  const limit = parseLimitOf(language);
  if (size <= limit) return false;
  return size > MOST_BYTES_PER_CHAR * (limit + 1) || snapshot.workspace.text(path).length > limit;
}

function describe(index: Index, snapshot: Snapshot): Status {
  const { catalog } = snapshot;
  const languages: string[] = [];
  let sourceBytes = 0;
  let tooLargeToParse = 0;
  for (const file of catalog.filesOfKind("text")) {
    const path = catalog.paths[file]!;
    const language = languageOf(path)?.name;
    sourceBytes += catalog.sizes[file]!;
    if (language) languages.push(language);
    if (isTooLargeToParse(snapshot, path, catalog.sizes[file]!)) tooLargeToParse++;
  }
  const { text, binary, secret, oversized } = catalog.counts;
  const unreadable = snapshot.unreadableCount;
  return {
    workDir: index.workspace.root,
    indexFile: index.file ?? null,
    indexBytes: index.file ? host.info(index.file)?.size ?? 0 : 0,
    files: text,
    sourceBytes,
    parsedFiles: index.countParsed(),
    languages: Object.fromEntries(countEach(languages)),
    skipped: { binary, credentials: secret, unreadable, tooLargeToIndex: oversized, tooLargeToParse },
    walls: wallsOfThread(),
    sandbox: sandboxOfThread(),
  };
}

export function statusOf(index: Index, task: Task): Promise<Status> {
  return index.use((snapshot) => describe(index, snapshot), { ...task, tidiesCache: true });
}

/** The files in a language that has a parser, whatever their size. */
export function parsablePaths(snapshot: Snapshot): string[] {
  return snapshot.paths.filter(languageOf);
}

export function parseEverything(index: Index, task: Task): Promise<Status> {
  return index.use(async (snapshot) => {
    const fits = (path: string): boolean => !isTooLargeToParse(snapshot, path, snapshot.sizeOf(path));
    await snapshot.parse(parsablePaths(snapshot).filter(fits));
    return describe(index, snapshot);
  }, { ...task, tidiesCache: true });
}

/** Removes the stored index of the work dir, or of every work dir, and returns the folders that held them. */
export function removeIndexes(index: Index, all: boolean): string[] {
  const folders = cacheFoldersOf(index.settings).filter((cache) => host.info(cache)?.kind === "folder").flatMap((
    cache,
  ) => indexFoldersIn(cache).filter((folder) => all || folder === indexFolderIn(cache, index.workspace.root)));
  index.close();
  folders.forEach(removeIndex);
  return folders.sort();
}
