/** What searches leave behind in a process that goes on. */
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { host } from "../src/host/mod.ts";
import { Index } from "../src/index/index.ts";
import { loadEngine } from "../src/search/patterns/engine.ts";
import { Grep } from "../src/search/grep.ts";
import { Resident } from "../src/resident/resident.ts";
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

Deno.test("a resident process searches the texts that it keeps, and follows every change to them", async () => {
  using project = new Project({
    "a.txt": "word one\n",
    "b.txt": "word\r\ntwo\r\n",
    "c.txt": "word\n",
    "d.txt": "word\n",
  });
  const resident = new Resident(Workspace.open(project.root), { settings: project.settings });
  const uncached = new Index(Workspace.open(project.root), { settings: project.settings, cache: false });
  const search = async (index) => {
    const grep = new Grep(index, { patterns: ["word.*|é"] });
    return [await Array.fromAsync(grep), grep.notes];
  };
  const { open } = host;
  try {
    await resident.warmUp();
    let opened = 0;
    host.open = (path) => (opened++, open(path));
    const kept = await search(resident.index);
    assert.equal(opened, 0);
    assert.deepEqual(kept, await search(uncached));

    writeFileSync(`${project.root}/a.txt`, "word two\n");
    writeFileSync(`${project.root}/b.txt`, Uint8Array.of(...new TextEncoder().encode("word "), 0xe9));
    writeFileSync(`${project.root}/c.txt`, "word\0\0\0\0");
    rmSync(`${project.root}/d.txt`);
    assert.deepEqual(await search(resident.index), await search(uncached));
  } finally {
    host.open = open;
    await resident.close();
  }
});
