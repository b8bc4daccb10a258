/** A command that is not in the operation table, such as `mcp` or `daemon`. */
import type { Description } from "../core/operation.ts";
import type { Arguments } from "../core/parameters.ts";
import { InputError } from "../workspace/errors.ts";

/** A parsed command line. It is plain data. */
export interface Invocation {
  command: string;
  /** Checked against the command's parameters. */
  args: Arguments;
  /** Each `--work-dir`, as written. Empty means the current folder. */
  workDirs: string[];
}

export interface Command extends Description {
  /** Resolves to the exit status. It imports the command's code only when called, which keeps start-up quick. */
  run(invocation: Invocation): Promise<number>;
}

/** The `--work-dir` of a command that accepts only one. Throws if several different ones were given. */
export function onlyWorkDir(workDirs: string[]): string | undefined {
  if (new Set(workDirs).size > 1) {
    throw new InputError(`this command takes one work dir, not ${workDirs.join(" and ")}`);
  }
  return workDirs[0];
}
