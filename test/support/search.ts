/** Runs grep, glob and read in this process, from a command line, with and without an index. */
import assert from "node:assert/strict";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { execute } from "../../src/core/table.ts";
import { Index } from "../../src/index/index.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

async function runOn(index, words) {
  const { command, args } = parseCommandLine(words).invocation;
  const printed = { stdout: "", stderr: "" };
  const output = { write: (text) => void (printed.stdout += text), note: (text) => void (printed.stderr += text) };
  const isFound = await execute(index, { operation: command, args }, output);
  return { status: isFound ? 0 : 1, ...printed };
}

/** Resolves to a function that runs a command both ways, asserts that they agree, and gives what was printed. */
export async function searcherOf({ root, settings }) {
  const open = () => new Index(Workspace.open(root), { settings, cache: false });
  const indexed = open();
  await indexed.use(() => {});
  return async (...words) => {
    const walked = await runOn(open(), words);
    assert.deepEqual(await runOn(indexed, words), walked, `the index changes the answer to ${words.join(" ")}`);
    return walked;
  };
}
