/** A row of the operation table, from which the command line, the MCP tools, the daemon and the library derive. */
import type { Index } from "../index/index.ts";
import type { Task } from "../workspace/task.ts";
import type { Parameter } from "./parameters.ts";

/** Where text goes. Each call gets whole lines, already made printable. */
export interface Output {
  /** Results. Awaiting it keeps a fast producer from outrunning a slow reader. */
  write(text: string): void | Promise<void>;
  /** Notes that must stay out of a stream of results. The command line sends them to stderr. */
  note(text: string): void;
}

export interface Description {
  name: string;
  /** One line, for lists of commands. */
  summary: string;
  /** More for `--help`, as lines. */
  details?: readonly string[];
  parameters: readonly Parameter[];
}

/**
 * One operation. Its methods get arguments that were already checked against `parameters`, and import their code only
 * when they run.
 */
export interface Operation<Args = never, Result = unknown> extends Description {
  /** It must run in the caller's own process, never in a daemon. */
  isLocal?: true;
  /** The value that the library returns and `--json` prints. */
  run(index: Index, args: Args, task: Task): Promise<Result>;
  /** Whether that value holds a result. The default is that it does. */
  isFound?(result: Result): boolean;
  /** Writes the text form, and tells whether something was found. */
  print(index: Index, args: Args, task: Task, output: Output): Promise<boolean>;
}
