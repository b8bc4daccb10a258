/**
 * The ignore rules of a subfolder or a linked worktree lie outside it. Agents work in such folders all the time, and
 * should not wait for the broker to start, so the files that usually hold those rules are granted in advance.
 *
 * They are found by name, which is several times quicker than reading the rules. A file that is missed here only takes
 * longer, since the broker gives it.
 */
import { host } from "../host/mod.ts";
import { absoluteFrom, childOf, parentOf } from "../workspace/paths.ts";

const IN_WORK_TREE = [".git", ".gitignore", ".ignore"];
const IN_GIT_DIR = ["HEAD", "commondir", "config", "config.worktree", "index", "info/exclude"];
const GIT_DIR_PREFIX = "gitdir: ";

function isFile(path: string): boolean {
  return host.info(path)?.kind === "file";
}

/** A linked worktree's `.git` is a file that names `COMMON/worktrees/NAME`, and a submodule's names its own git dir. */
function gitDirsOf(top: string): string[] {
  const dotGit = childOf(top, ".git");
  if (!isFile(dotGit)) return [dotGit];
  try {
    const link = new TextDecoder().decode(host.readFile(dotGit));
    const gitDir = absoluteFrom(top, link.slice(GIT_DIR_PREFIX.length).trim());
    return [gitDir, ...isFile(`${gitDir}/commondir`) ? [parentOf(parentOf(gitDir))] : []];
  } catch {
    return [];
  }
}

export function usualRuleFiles(root: string): string[] {
  const files: string[] = [];
  for (let folder = root; folder !== ""; folder = parentOf(folder)) {
    const kind = host.info(childOf(folder, ".git"))?.kind;
    if (folder === root && kind === "folder") break;
    if (folder !== root) files.push(...IN_WORK_TREE.map((name) => childOf(folder, name)));
    if (kind === undefined) continue;
    const gitDirs = gitDirsOf(folder).filter((gitDir) => isFile(`${gitDir}/HEAD`));
    return [...files, ...gitDirs.flatMap((gitDir) => IN_GIT_DIR.map((name) => `${gitDir}/${name}`))].filter(isFile);
  }
  return [];
}
