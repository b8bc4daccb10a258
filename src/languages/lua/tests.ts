/** The command of Busted. */
import type { Command, Test } from "../language.ts";
import { below, option } from "../shared/command.ts";

export function testCommand({ path, names }: Test): Command {
  return {
    words: ["busted", below("", path), ...option("--filter", names.at(-1)?.replace(/[^\w\s]/g, "%$&"))],
  };
}
