/** The command of `zig test`. */
import type { Command, Test } from "../language.ts";
import { below, option } from "../shared/command.ts";

export function testCommand({ path, names }: Test): Command {
  return { words: ["zig", "test", below("", path), ...option("--test-filter", names.at(-1))] };
}
