/** The commands of Stack and Cabal, which run the whole suite. */
import type { Command, Test } from "../language.ts";
import { atManifest } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(
    test,
    ["stack.yaml", "cabal.project"],
    (_file, manifest) => [manifest.endsWith("yaml") ? "stack" : "cabal", "test"],
  );
}
