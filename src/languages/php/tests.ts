/** The commands of PHPUnit and Pest. */
import type { Command, Test } from "../language.ts";
import { atManifest, option } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(test, ["composer.json"], (file) => {
    const runner = test.definition?.kind === "test" ? "pest" : "phpunit";
    // The filter is a regex. A title is matched up to its first variable or escape.
    const filter = test.names.at(-1)?.split(/\{?\$|\\/)[0]?.replace(/[^\p{L}\p{N}_ ]/gu, ".");
    return [`vendor/bin/${runner}`, ...option("--filter", filter), file];
  });
}
