/** The command of Bats. Any other test is a script that is simply run. */
import type { Command, Test } from "../language.ts";
import { escapedWithSlashes, option, relativeTo } from "../shared/command.ts";

export function testCommand({ path, names }: Test): Command {
  return path.endsWith(".bats")
    ? { words: ["bats", ...option("-f", names[0] && escapedWithSlashes(names[0])), relativeTo("", path)] }
    : { words: ["bash", relativeTo("", path)] };
}

export function takesSeveral(words: string[]): boolean {
  return words[0] === "bats";
}
