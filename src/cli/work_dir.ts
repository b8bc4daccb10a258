/** Chooses the work dir of a command. */
import { host } from "../host/mod.ts";
import { readSettings } from "../host/settings.ts";
import { InputError } from "../workspace/errors.ts";
import { realPathOf } from "../workspace/paths.ts";
import { Workspace } from "../workspace/workspace.ts";

/** The named folder, or else the current one, unless that is a home folder or a whole disk, which nobody means. */
export function openWorkDir(named: string | undefined): Workspace {
  const workspace = Workspace.open(named ?? host.cwd());
  if (named !== undefined) return workspace;
  const { home } = readSettings();
  if (/^(?:[a-z]:)?\/?$/i.test(workspace.root) || (home !== undefined && workspace.root === realPathOf(home))) {
    throw new InputError(`the current folder, ${workspace.root}, is no project; name one with --work-dir DIR`);
  }
  return workspace;
}

/** The one `--work-dir` of a command that takes no more. */
export function onlyWorkDir(workDirs: string[]): string | undefined {
  if (new Set(workDirs).size > 1) {
    throw new InputError(`this command takes one work dir, not ${workDirs.join(" and ")}`);
  }
  return workDirs[0];
}
