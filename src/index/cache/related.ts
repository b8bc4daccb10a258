/**
 * Finds the stored indexes that are likely to know a work dir's files: those of the folders above it, and those of the
 * same folders in the repository's other worktrees. They are only ever read.
 */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { mayHaveWorktrees, topAbove, worktreesAround } from "../../workspace/git/worktree_list.ts";
import { parentOf } from "../../workspace/paths.ts";
import { cacheFoldersOf, databaseIn, indexFolderIn, isOwn } from "./location.ts";

export interface RelatedIndex {
  folder: string;
  /** The work dir that it indexes. */
  root: string;
  /** What it puts in front of our paths: empty, or the path of a subfolder with a final `/`. */
  prefix: string;
}

/** Each one costs a lookup for every file that is about to be parsed. */
const MAX_RELATED = 4;

/** A sandbox cannot read the other worktrees' links, so it replaces this with a call to its broker. */
export const worktreeFinder = { find: worktreesAround };

/** The work dirs whose files may be the same as those of `root`, and the prefix of those files in each. */
function relatedWorkDirs(root: string): Map<string, string> {
  const prefixes = new Map<string, string>();
  const addWithAncestors = (folder: string, highest: string): void => {
    for (let above = folder; above !== "" && above.length >= highest.length; above = parentOf(above)) {
      if (!prefixes.has(above)) prefixes.set(above, `${folder}/`.slice(above.length + 1));
    }
  };
  const top = topAbove(root);
  if (top !== undefined && mayHaveWorktrees(top)) {
    for (const other of worktreeFinder.find(root)) addWithAncestors(other + root.slice(top.length), other);
  }
  addWithAncestors(root, "");
  return prefixes;
}

/** This user's related indexes, the most recently written first. `own` is the folder of the work dir's own index. */
export function relatedIndexesOf(root: string, settings: Settings, own?: string): RelatedIndex[] {
  const workDirs = [...relatedWorkDirs(root)];
  return cacheFoldersOf(settings)
    .flatMap((cache) => workDirs.map(([root, prefix]) => ({ folder: indexFolderIn(cache, root), root, prefix })))
    .flatMap((index) => {
      const database = index.folder === own ? undefined : host.info(databaseIn(index.folder));
      return database && isOwn(index.folder) ? [{ index, writtenAt: database.modifiedAt }] : [];
    })
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .slice(0, MAX_RELATED)
    .map(({ index }) => index);
}
