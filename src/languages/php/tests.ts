/** The commands of PHPUnit and Pest. */
import type { Command, Test } from "../language.ts";
import { atManifest, option } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(test, ["composer.json"], (file) => {
    const runner = test.definition?.kind === "test" ? "pest" : "phpunit";
    return [`vendor/bin/${runner}`, ...option("--filter", test.names.at(-1)), file];
  });
}
