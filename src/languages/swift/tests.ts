/** The command of `swift test`. */
import type { Command, Test } from "../language.ts";
import { stemOf } from "../../workspace/paths.ts";
import { atManifest } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  return atManifest(
    test,
    ["Package.swift"],
    (file) => ["swift", "test", "--filter", test.names.join("/") || stemOf(file)],
  );
}
