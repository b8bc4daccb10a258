/** A command of the program that is no operation, such as a server. */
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
  /** Resolves to the exit status when the command is over. It imports its code only now. */
  run(invocation: Invocation): Promise<number>;
}

/** The one `--work-dir` of a command that takes no more. */
export function onlyWorkDir(workDirs: string[]): string | undefined {
  if (new Set(workDirs).size > 1) {
    throw new InputError(`this command takes one work dir, not ${workDirs.join(" and ")}`);
  }
  return workDirs[0];
}
