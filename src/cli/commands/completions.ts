import type { Command } from "../command.ts";

export const COMPLETIONS_COMMANDS: readonly Command[] = [];
