/** The command of `go test`. */
import { parentOf } from "../../workspace/paths.ts";
import { atManifest, type Command, option, type Test } from "./command.ts";
import { buildSettingsFor } from "./go_constraints.ts";

/** Go only compiles an example that states no output. */
function isCompiledOnly({ snapshot, path, found }: Test): boolean {
  if (!found?.definition.symbol.startsWith("Example")) return false;
  const { startLine, endLine } = found.definition;
  const lines = Array.from({ length: endLine - startLine + 1 }, (_, i) => snapshot.source(path).line(startLine + i));
  return !/(?:\/\/|\/\*)\s*(?:unordered )?output:/i.test(lines.join("\n"));
}

function selectionOf({ snapshot, path, names }: Test): string[] {
  if (names.length === 0) {
    const { text } = snapshot.source(path);
    const hasOnlyBenchmarks = /^func Benchmark/m.test(text) && !/^func (?:\(.*\) )?(?:Test|Fuzz)/m.test(text);
    return hasOnlyBenchmarks ? ["-run", "^$", "-bench", "."] : [];
  }
  // The method of a suite is a subtest of whichever test runs the suite.
  const pattern = `${names.length > 1 ? "/" : ""}^${names.at(-1)}$`;
  return pattern.startsWith("^Benchmark") ? ["-run", "^$", "-bench", pattern] : ["-run", pattern];
}

export function go(test: Test): Command | undefined {
  const settings = buildSettingsFor(test.path, test.snapshot.source(test.path).text);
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
