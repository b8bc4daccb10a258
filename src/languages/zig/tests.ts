/** The command of `zig test`. */
import type { Command, Test } from "../language.ts";
import { option, relativeTo } from "../shared/command.ts";

export function testCommand({ path, names }: Test): Command {
  return { words: ["zig", "test", relativeTo("", path), ...option("--test-filter", names.at(-1))] };
}
