/** The commands of RSpec and Minitest. */
import type { Command, Test } from "../language.ts";
import { atManifest, escapedWithSlashes, option } from "../shared/command.ts";

export function testCommand(test: Test): Command {
  const { definition } = test;
  return atManifest(test, ["Gemfile"], (file, manifest) => {
    const bundle = manifest ? ["bundle", "exec"] : [];
    if (file.endsWith("_spec.rb")) return [...bundle, "rspec", definition ? `${file}:${definition.startLine}` : file];
    // A title is matched up to its first placeholder or escape.
    const name = definition?.kind === "class" ? undefined : definition?.name.split(/#\{|\\/)[0];
    return [
      ...bundle,
      "ruby",
      "-Ilib:test",
      file,
      ...option("-n", name && `/${escapedWithSlashes(name).replaceAll(" ", ".")}/`),
    ];
  });
}

export function takesSeveral(words: string[]): boolean {
  return words.includes("rspec");
}
