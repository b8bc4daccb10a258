/** The command of `go test`. */
import type { Command, Test } from "../language.ts";
import { parentOf } from "../../workspace/paths.ts";
import { atManifest, option } from "../shared/command.ts";
import { buildSettingsFor } from "./build_constraints.ts";

/** Go only compiles an example that states no output. */
function isCompiledOnly({ repo, path, definition }: Test): boolean {
  if (!definition?.symbol.startsWith("Example")) return false;
  const lines = repo.source(path).lines(definition.startLine, definition.endLine);
  return !/(?:\/\/|\/\*)\s*(?:unordered )?output:/i.test(lines.join("\n"));
}

function selectionOf({ repo, path, names }: Test): string[] {
  if (names.length === 0) {
    const { text } = repo.source(path);
    const hasOnlyBenchmarks = /^func Benchmark/m.test(text) && !/^func (?:\(.*\) )?(?:Test|Fuzz)/m.test(text);
    return hasOnlyBenchmarks ? ["-run", "^$", "-bench", "."] : [];
  }
  // The method of a suite is a subtest of whichever test runs the suite.
  const pattern = `${names.length > 1 ? "/" : ""}^${names.at(-1)}$`;
  return pattern.startsWith("^Benchmark") ? ["-run", "^$", "-bench", pattern] : ["-run", pattern];
}

export function testCommand(test: Test): Command | undefined {
  const settings = buildSettingsFor(test.path, test.repo.source(test.path).text);
  if (!settings || isCompiledOnly(test)) return undefined;
  const { system, processor, tags } = settings;
  return atManifest(test, ["go.mod"], (file) => [
    // On another platform the command then fails, where it would otherwise pass without the test.
    ...system ? [`GOOS=${system}`] : [],
    ...processor ? [`GOARCH=${processor}`] : [],
    "go",
    "test",
    ...tags.includes("race") ? ["-race"] : [],
    ...option("-tags", tags.filter((tag) => tag !== "race").join(",")),
    `./${parentOf(file)}`.replace(/\/$/, ""),
    ...selectionOf(test),
  ]);
}

export function takesSeveral(words: string[]): boolean {
  return !words.includes("-bench");
}
