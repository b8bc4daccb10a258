/** Compares the segments with the files on disk. */
import { host } from "../../host/mod.ts";
import type { Listings } from "../../workspace/folder.ts";
import { prefixOf } from "../../workspace/paths.ts";
import { stampOf } from "../../workspace/stamp.ts";
import type { FileTree, Suspects } from "../../workspace/tree.ts";
import type { ContentKind, Workspace } from "../../workspace/workspace.ts";
import { examineFile } from "../store/examine.ts";
import { KINDS, lowerBound } from "../store/file_table.ts";
import { DEAD, type Segment } from "../store/segment.ts";
import { latestFiles } from "./latest_files.ts";
import { CHECKED_BY_CALLER, NEEDS_NO_CHECK, StatWorkers } from "./stat_workers.ts";

/** If more folders than this are reported, checking every file is as quick as finding the files in those folders. */
const MAX_REPORTED_FOLDERS = 32;

/**
 * Selects the files whose content matters to a query, by path and by last known kind. Only these are checked for edits,
 * so the entries of other files may be out of date. Added and removed files are always found.
 */
export type Focus = (path: string, kind: ContentKind) => boolean;

/** The files to check: those that a watcher reported, else those in focus, else all. */
export interface CheckScope {
  reported?: Suspects;
  /** These are compared by content, whatever their stamps say. */
  written?: ReadonlySet<string>;
  /** The reported files that are known to be still in their folders. */
  onlyOpened?: ReadonlySet<string>;
  focus?: Focus;
}

export interface Changes {
  added: string[];
  edited: string[];
  removed: string[];
}

/**
 * Brings the tree up to date and marks edited and removed files as dead. A file that was touched but not changed gets
 * its new stamp.
 */
export async function findChanges(
  workspace: Workspace,
  tree: FileTree,
  segments: Segment[],
  { reported, written = new Set(), onlyOpened, focus }: CheckScope,
): Promise<Changes> {
  const prefix = prefixOf(workspace.root);
  const suspects = reported && withContents(reported, tree, segments);
  const fullyChecked = suspects ? [] : segments;
  const { states: allStates, count } = statesOf(fullyChecked, focus);
  const lists = fullyChecked.map(({ files: { names }, stamps }) => ({ names, stamps }));
  const statWorkers = new StatWorkers({ prefix, lists, states: allStates }, count);
  try {
    const changes = compareListings(segments, await tree.update(suspects && forTree(suspects, onlyOpened)));
    const latest = latestFiles(fullyChecked);
    let base = 0;
    for (const [position, segment] of segments.entries()) {
      const states = allStates.subarray(base, base += segment.stamps.length);
      const restamped = suspects
        ? suspectsWithNewStamp(segment, prefix, suspects)
        : filesWithNewStamp(segment, prefix, states);
      for (const file of new Set([...restamped, ...latest[position] ?? [], ...filesAt(segment, written)])) {
        if (isEdited(workspace, segment, file)) changes.edited.push(segment.files.paths[file]!);
      }
    }
    return changes;
  } finally {
    statWorkers.dismiss();
  }
}

/** A state for each file, in shared memory, and how many of them need a check. */
function statesOf(segments: Segment[], focus: Focus | undefined): { states: Uint8Array; count: number } {
  const states = new Uint8Array(new SharedArrayBuffer(segments.reduce((sum, { stamps }) => sum + stamps.length, 0)));
  let count = states.length;
  let position = 0;
  for (const { files: { paths, kinds } } of focus ? segments : []) {
    for (let file = 0; file < paths.length; file++, position++) {
      if (focus!(paths[file]!, KINDS[kinds[file]!]!)) continue;
      states[position] = NEEDS_NO_CHECK;
      count--;
    }
  }
  return { states, count };
}

/**
 * Adds the contents of the reported folders to the suspects. When a folder is replaced, the watcher reports only the
 * folder itself, although everything in it may differ.
 */
function withContents(reported: ReadonlySet<string>, tree: FileTree, segments: Segment[]): Suspects {
  const prefixes = [...reported].filter((path) => tree.folders.has(path)).map(prefixOf);
  if (prefixes.length === 0) return reported;
  if (prefixes.length > MAX_REPORTED_FOLDERS || prefixes.includes("")) return undefined;
  const suspects = new Set(reported);
  for (const prefix of prefixes) {
    for (const folder of tree.folders.keys()) if (folder.startsWith(prefix)) suspects.add(folder);
    for (const { files: { paths } } of segments) {
      for (let file = lowerBound(paths, prefix); paths[file]?.startsWith(prefix); file++) suspects.add(paths[file]!);
    }
  }
  return suspects;
}

/** Leaves out the files that were only opened. That cannot change what their folders hold, unless they hold rules. */
function forTree(suspects: ReadonlySet<string>, onlyOpened?: ReadonlySet<string>): Suspects {
  return new Set(suspects.values().filter((path) => !onlyOpened?.has(path) || path.endsWith("ignore")));
}

function compareListings(segments: Segment[], listings: Listings): Changes {
  const changes: Changes = { added: [], edited: [], removed: [] };
  for (const [folder, paths] of listings) {
    const unseen = new Set(paths);
    for (const segment of segments) {
      for (const file of filesIn(segment, folder)) {
        if (unseen.delete(segment.files.paths[file]!)) continue;
        changes.removed.push(segment.files.paths[file]!);
        segment.setStamp(file, DEAD);
      }
    }
    for (const path of unseen) changes.added.push(path);
  }
  return changes;
}

/** The live files whose stamp is not the stored one. Every command waits for this loop. */
function filesWithNewStamp({ stamps, files: { paths } }: Segment, prefix: string, states: Uint8Array): number[] {
  const files: number[] = [];
  for (let file = 0; file < stamps.length; file++) {
    if (stamps[file] === DEAD || states[file] === NEEDS_NO_CHECK) continue;
    states[file] = CHECKED_BY_CALLER;
    const info = host.info(prefix + paths[file]);
    if (!info || stampOf(info) !== stamps[file]) files.push(file);
  }
  return files;
}

/** Those of the paths that are live files of the segment. */
function filesAt(segment: Segment, paths: ReadonlySet<string>): number[] {
  return [...paths].map((path) => segment.find(path)).filter((file) => file >= 0);
}

/** The suspects whose stamps have changed, and the files that changed too recently for their stamps to be trusted. */
function suspectsWithNewStamp(segment: Segment, prefix: string, suspects: ReadonlySet<string>): number[] {
  const restamped = filesAt(segment, suspects).filter((file) => {
    const info = host.info(prefix + segment.files.paths[file]);
    return !info || stampOf(info) !== segment.stamps[file];
  });
  return [...segment.unsettled, ...restamped];
}

/** Compares a file's content with the indexed one, and gives it its new stamp or `DEAD`. */
function isEdited(workspace: Workspace, segment: Segment, file: number): boolean {
  const { paths, sizes, kinds, digests } = segment.files;
  const info = host.info(workspace.absolute(paths[file]!));
  const now = !info || info.size === sizes[file] ? examineFile(workspace, paths[file]!) : undefined;
  const isSame = now !== undefined && now.content.kind === KINDS[kinds[file]!] && now.digest === digests[file];
  segment.setStamp(file, isSame ? now.stamp : DEAD);
  return !isSame;
}

/** The live files directly in `folder`. */
function filesIn({ stamps, files: { paths } }: Segment, folder: string): number[] {
  const prefix = prefixOf(folder);
  const files: number[] = [];
  for (let file = lowerBound(paths, prefix); paths[file]?.startsWith(prefix);) {
    const slash = paths[file]!.indexOf("/", prefix.length);
    // `0` follows `/`, so this skips a whole subfolder.
    if (slash >= 0) file = lowerBound(paths, `${paths[file]!.slice(0, slash)}0`);
    else if (stamps[file++] !== DEAD) files.push(file - 1);
  }
  return files;
}
