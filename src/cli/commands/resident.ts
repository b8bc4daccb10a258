import type { Command } from "../command.ts";

export const RESIDENT_COMMANDS: readonly Command[] = [];
