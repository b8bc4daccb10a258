/**
 * Finds the worktrees of a git repository. A work dir's own files are not trusted, so a link between a worktree and its
 * repository counts only if both ends name each other, as git writes them.
 */
import { host } from "../../host/mod.ts";
import { absoluteFrom, childOf, nameOf, parentOf, realPathOf } from "../paths.ts";

/** The real path that one of git's link files names, relative to the file's folder. Undefined if there is none. */
function pathIn(file: string): string | undefined {
  if (host.info(file)?.kind !== "file") return undefined;
  try {
    const named = new TextDecoder().decode(host.readFile(file)).replace(/^gitdir: /, "").trim();
    return realPathOf(absoluteFrom(parentOf(file), named));
  } catch {
    return undefined;
  }
}

/** The nearest folder at or above `path` that has a `.git`. */
export function topAbove(path: string): string | undefined {
  for (let folder = path; folder !== ""; folder = parentOf(folder)) {
    if (host.info(childOf(folder, ".git"))) return folder;
  }
}

/** The git folder that all worktrees of a repository share. Undefined unless `top` is the top of one of them. */
export function commonDirOf(top: string): string | undefined {
  const dotGit = childOf(top, ".git");
  if (host.info(dotGit)?.kind === "folder") return dotGit;
  const gitDir = pathIn(dotGit);
  if (gitDir === undefined || nameOf(parentOf(gitDir)) !== "worktrees") return undefined;
  return pathIn(`${gitDir}/gitdir`) === dotGit ? parentOf(parentOf(gitDir)) : undefined;
}

/** A quick test that reads no file, so it also works inside a sandbox. */
export function mayHaveWorktrees(top: string): boolean {
  return host.info(childOf(top, ".git"))?.kind === "file" || host.info(childOf(top, ".git/worktrees")) !== undefined;
}

/** The tops of all worktrees of the repository that the folder `path` lies in, including the main one. */
export function worktreesAround(path: string): string[] {
  const top = topAbove(path);
  const commonDir = top && commonDirOf(top);
  if (!commonDir) return [];
  try {
    const links = host.list(`${commonDir}/worktrees`).map(({ name }) => `${commonDir}/worktrees/${name}/gitdir`);
    const dotGits = [commonDir, ...links.flatMap((link) => pathIn(link) ?? [])];
    return dotGits.map(parentOf).filter((other) => commonDirOf(other) === commonDir);
  } catch {
    return [];
  }
}
