/** Tells whether a folder is another worktree of the work dir's repository, and so may be opened. */
import { absoluteFrom, realPathOf } from "../paths.ts";
import { commonDirOf, topAbove } from "./worktree_list.ts";

/**
 * The folder that corresponds to the work dir `root` in the worktree `named`, or undefined if that is no worktree of the
 * same repository. A work dir that is a subfolder of its repository gives the same subfolder there, and no more.
 */
export function workDirInWorktree(root: string, named: string): string | undefined {
  const namedFolder = realPathOf(absoluteFrom(root, named));
  const ownTop = topAbove(root);
  const otherTop = namedFolder && topAbove(namedFolder);
  if (!ownTop || !otherTop) return undefined;
  const commonDir = commonDirOf(ownTop);
  if (commonDir === undefined || commonDir !== commonDirOf(otherTop)) return undefined;
  const workDir = otherTop + root.slice(ownTop.length);
  // Any other folder may be what is left of a removed worktree, and must not stand for the checkout around it.
  if (namedFolder !== otherTop && namedFolder !== workDir) return undefined;
  return realPathOf(workDir) === workDir ? workDir : undefined;
}
