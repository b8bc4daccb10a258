/** What searches leave behind in a process that goes on. */
import assert from "node:assert/strict";
import { Index } from "../src/index/index.ts";
import { loadEngine } from "../src/search/patterns/engine.ts";
import { Grep } from "../src/search/grep.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { initSync } from "../wasm/generated/rregex_bindings.js";
import { Project } from "./support/project.ts";

Deno.test("the engine's memory does not grow with the number of patterns, and old patterns still work", async () => {
  const first = (await loadEngine())("(\\w+)_first");
  for (let i = 0; i < 80; i++) assert.deepEqual((await loadEngine())(`(\\w{3}|x)${i}`).spans(`é x${i}`)[0][0], 2);
  // Without arguments, it gives the instance that is in use.
  assert.ok(initSync().memory.buffer.byteLength < 32 * 2 ** 20);
  assert.deepEqual(first.spans("a b_first"), [[2, 9]]);
});

Deno.test("a match across the lines of a large file leaves the thread free, so it can be cancelled", async () => {
  using project = new Project({ "big.txt": `${"слово word\n".repeat(20_000)}end\n`, "small.txt": "word\nend\n" });
  const index = new Index(Workspace.open(project.root), { settings: project.settings });
  const search = (signal) =>
    Array.fromAsync(new Grep(index, { patterns: ["\\w+\\nend"], multiline: true }, { signal }));
  assert.deepEqual(await search(new AbortController().signal), await search(undefined));

  const controller = new AbortController();
  setTimeout(() => controller.abort());
  await assert.rejects(search(controller.signal), { name: "AbortError" });
});
