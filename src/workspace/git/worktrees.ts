/**
 * Tells whether two folders are worktrees of one git repository. The answer opens a folder outside the work dir, and a
 * work dir's own files are not trusted. So a link counts only if both of its ends name each other, as git writes them.
 */
import { host } from "../../host/mod.ts";
import { IgnoreSources } from "../ignore_sources.ts";
import { absoluteFrom, childOf, nameOf, parentOf, realPathOf } from "../paths.ts";
import { gitDirOf } from "./repository.ts";

/** The git folder that all worktrees of a repository share. Undefined unless `top` is the top of one of them. */
function commonDirOf(top: string): string | undefined {
  const dotGit = childOf(top, ".git");
  const kind = host.info(dotGit)?.kind;
  if (kind === "folder") return dotGit;
  const sources = new IgnoreSources();
  const gitDir = kind === "file" ? gitDirOf(top, sources) : undefined;
  if (gitDir === undefined || nameOf(parentOf(gitDir)) !== "worktrees") return undefined;
  const backLink = sources.text(`${gitDir}/gitdir`)?.trim();
  return backLink && realPathOf(absoluteFrom(gitDir, backLink)) === dotGit ? parentOf(parentOf(gitDir)) : undefined;
}

/** The nearest folder at or above `path` that has a `.git`. */
function topAbove(path: string): string | undefined {
  for (let folder = path; folder !== ""; folder = parentOf(folder)) {
    if (host.info(childOf(folder, ".git"))) return folder;
  }
}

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
