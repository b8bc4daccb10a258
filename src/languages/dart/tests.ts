/** The commands of `dart test` and `flutter test`. */
import type { Command, Test } from "../language.ts";
import { atManifest, option } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(test, ["pubspec.yaml"], (file) => {
    const tool = test.repo.source(test.path).text.includes("flutter_test") ? "flutter" : "dart";
    // A title is matched up to its first placeholder or escape.
    return [tool, "test", file, ...option("--plain-name", test.names.at(-1)?.split(/[$\\]/)[0])];
  });
}

export function takesSeveral(): boolean {
  return true;
}
