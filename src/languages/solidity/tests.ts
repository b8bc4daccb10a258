/** The command of Foundry. */
import { escaped } from "../../workspace/text.ts";
import type { Command, Test } from "../language.ts";
import { atManifest, option } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  const [contract, name] = test.names.map(escaped);
  return atManifest(test, ["foundry.toml"], (file) => [
    ...["forge", "test", "--match-path", file],
    ...option("--match-contract", contract && `^${contract}$`),
    // The name may be matched together with its parameters, so it ends at a word boundary.
    ...option("--match-test", name && `^${name}\\b`),
  ]);
}
