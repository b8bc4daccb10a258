/** The list of all commands: the operations, and those that exist only on the command line. */
import type { Description } from "../core/operation.ts";
import { flag, option, type Parameter } from "../core/parameters.ts";
import { OPERATIONS } from "../core/table.ts";
import type { Command } from "./command.ts";
import { completionsCommand } from "./commands/completions.ts";
import { RESIDENT_COMMANDS } from "./commands/resident.ts";

const completions = completionsCommand(() =>
  DESCRIPTIONS.map((command) => ({ ...command, parameters: [...command.parameters, ...COMMON_PARAMETERS] }))
);

export const COMMANDS: readonly Command[] = [...RESIDENT_COMMANDS, completions];
export const DESCRIPTIONS: readonly Description[] = [...OPERATIONS, ...COMMANDS];

/** What every command takes beside its own parameters. */
export const COMMON_PARAMETERS: readonly Parameter[] = [
  option("workDir", "strings", "the folder to search; default: the current one", { placeholder: "DIR" }),
  flag("h help", "show this help"),
];
