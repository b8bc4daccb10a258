/** The command of `mix test`. */
import type { Command, Test } from "../language.ts";
import { atManifest } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(
    test,
    ["mix.exs"],
    (file) => ["mix", "test", test.definition ? `${file}:${test.definition.nameLine}` : file],
  );
}

export function takesSeveral(): boolean {
  return true;
}
