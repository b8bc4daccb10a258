/** Chooses the work dirs of a command. */
import { host } from "../host/mod.ts";
import { readSettings } from "../host/settings.ts";
import { InputError } from "../workspace/errors.ts";
import { nameOf, realPathOf } from "../workspace/paths.ts";
import { Workspace } from "../workspace/workspace.ts";

/**
 * Whether this real path is the home folder or the root of a disk. Such a folder is searched only if the user names it.
 */
export function isHomeOrDiskRoot(root: string): boolean {
  const { home } = readSettings();
  return /^(?:[a-z]:)?\/?$/i.test(root) || (home !== undefined && root === realPathOf(home));
}

/** The named folder, or else the current one. */
export function openWorkDir(named: string | undefined): Workspace {
  const workspace = Workspace.open(named ?? host.cwd());
  if (named === undefined && isHomeOrDiskRoot(workspace.root)) {
    throw new InputError(`the current folder, ${workspace.root}, is no project; name one with --work-dir DIR`);
  }
  return workspace;
}

/** Splits `ALIAS=DIR`. A folder that exists is never split, even with `=` in its name. */
export function splitAlias(written: string): { alias?: string; folder: string } {
  const parts = realPathOf(written) === undefined ? /^([^=/\\]+)=(.*)/s.exec(written) : null;
  return { alias: parts?.[1], folder: parts?.[2] ?? written };
}

/**
 * Opens each `DIR` or `ALIAS=DIR`, or the current folder if there are none. The default alias is the name of the
 * folder.
 */
export function openWorkDirs(workDirs: string[]): Map<string, Workspace> {
  const workspaces = new Map<string, Workspace>();
  for (const written of workDirs.length > 0 ? workDirs : [undefined]) {
    const parts = written === undefined ? undefined : splitAlias(written);
    const workspace = openWorkDir(parts?.folder);
    const alias = parts?.alias ?? nameOf(workspace.root);
    if ([...workspaces.keys()].some((other) => other.toLowerCase() === alias.toLowerCase())) {
      throw new InputError(`two work dirs go by "${alias}"; tell them apart with --work-dir ALIAS=DIR`);
    }
    workspaces.set(alias, workspace);
  }
  return workspaces;
}
