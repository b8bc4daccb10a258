/** The command of Busted. */
import type { Command, Test } from "../language.ts";
import { option, relativeTo } from "../shared/command.ts";

export function testCommand({ path, names }: Test): Command {
  return {
    words: ["busted", relativeTo("", path), ...option("--filter", names.at(-1)?.replace(/[^\w\s]/g, "%$&"))],
  };
}
