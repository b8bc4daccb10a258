/** What `status` and `index` say of the files that they skip. */
import assert from "node:assert/strict";
import { host } from "../src/host/mod.ts";
import { asker } from "./support/ask.ts";
import { Project, utf16 } from "./support/project.ts";

Deno.test("a file is too large to parse by its characters, however it is saved", async () => {
  const atLimit = "# title\n".padEnd(2 ** 20, "щ".repeat(63) + "\n");
  const windows = utf16(atLimit.replaceAll("\n", "\r\n"));
  using project = new Project({ "plain.md": atLimit, "windows.md": windows, "over.md": `${atLimit}!` });
  using ask = asker(project);
  const { parsedFiles, skipped } = await ask.json("index");
  assert.deepEqual([parsedFiles, skipped.tooLargeToParse], [2, 1]);
  assert.deepEqual(await ask.places("outline", { path: "windows.md" }), ["windows.md:1"]);
  assert.deepEqual(await ask.places("outline", { path: "over.md" }), []);
});

Deno.test("an unreadable folder is counted", async () => {
  using project = new Project({ "a.c": "", "shut/b.c": "" });
  using ask = asker(project);
  // Permissions would not stop the superuser.
  const { list } = host;
  host.list = (path) => list(path.endsWith("/shut") ? `${path}/missing` : path);
  try {
    assert.equal((await ask.json("status")).skipped.unreadable, 1);
  } finally {
    host.list = list;
  }
});
