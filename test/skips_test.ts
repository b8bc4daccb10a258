/** What is left out of a search is named in a note where it could hold the answer, and only there. */
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { answerOf, openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { searcherOf } from "./support/search.ts";

const CODE = "def pay():\n    pass\n";

Deno.test("withheld files are mentioned by the question, never by what they hold", async () => {
  using project = new Project({ "a.py": CODE, "conf/.env": "pay=1\n", "conf/b.py": "pay()\n" });
  using index = openIndex(project);
  const run = await searcherOf(project);
  const note = "note: 1 credential file withheld\n";
  for (const words of [["pay"], ["pass"], ["absent", "-g", "*.py"]]) {
    assert.equal((await run("grep", ...words)).stderr, "");
  }
  for (const words of [["absent"], ["pay=1"], ["pay", "conf"], ["pay", "-g", "conf/*"], ["pay|API_TOKEN"]]) {
    assert.equal((await run("grep", ...words)).stderr, note);
  }
  assert.doesNotMatch(await answerOf(index, "explore", { query: "where do we pay" }), /withheld/);
  assert.match(await answerOf(index, "explore", { query: "which environment variables does pay read" }), /withheld/);
});

Deno.test("source with a NUL is text, and binary data with the name of source is named", async () => {
  const video = Uint8Array.from({ length: 4000 }, (_, i) => i * 37);
  using project = new Project({ "a.py": `${CODE}SEP = "\0"\n`, "clip.ts": video, "b.dat": "pay\0 and some more" });
  const run = await searcherOf(project);
  const stderr = "note: 1 binary file left out: clip.ts\n";
  assert.deepEqual(await run("grep", "pay"), { status: 0, stdout: "a.py:1:def pay():\n", stderr });
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "pay" }), /^a\.py:1-2/);
});

Deno.test("binary data in a .txt file is mentioned only if nothing is found or the question names it", async () => {
  using project = new Project({ "a.py": CODE, "mail/png.txt": Uint8Array.from({ length: 4000 }, (_, i) => i * 37) });
  const run = await searcherOf(project);
  assert.equal((await run("grep", "pay")).stderr, "");
  assert.match((await run("grep", "refund")).stderr, /1 binary file left out: mail\/png\.txt/);
  using index = openIndex(project);
  assert.doesNotMatch(await answerOf(index, "def", { name: "pay" }), /binary/);
  assert.match(await answerOf(index, "explore", { query: "pay png.txt" }), /binary/);
});

Deno.test("an ignored folder or file that a glob names is mentioned", async () => {
  using project = new Project({ ".ignore": "gen/\n*.pb.go\n", "x/gen/a.py": CODE, "b.py": CODE, "c.pb.go": "pay\n" });
  const run = await searcherOf(project);
  for (const globs of [["x/gen/**"], ["**/gen/*.py"], ["x/gen/**", "-g", "b.py"]]) {
    assert.match((await run("grep", "pay", "-g", ...globs)).stderr, /--no-ignore.*: x\/gen\/\n/);
  }
  assert.match((await run("grep", "pay", "-g", "*.go")).stderr, /--no-ignore.*: c\.pb\.go\n/);
  assert.equal((await run("grep", "absent", "-g", "*.py")).stderr, "");
  assert.equal((await run("grep", "absent")).stderr, "");
});

Deno.test("a named folder of dependencies is searched in full, though git tracks a file in it", async () => {
  using project = new Project({ "node_modules/a.js": "pay\n", "node_modules/b.js": "pay\n" });
  project.git("init", "-q");
  project.git("add", "node_modules/a.js");
  const run = await searcherOf(project);
  assert.equal((await run("grep", "-l", "pay")).stdout, "node_modules/a.js\n");
  assert.equal((await run("grep", "-l", "pay", "node_modules")).stdout, "node_modules/a.js\nnode_modules/b.js\n");
});

Deno.test("a symlink is mentioned if its target is not searched anyway", async () => {
  using project = new Project({ "lib/a.py": "x = 1\n", "../shared/pay.py": CODE });
  const links = { shared: "../shared", "alias.py": "lib/a.py", broken: "nowhere", also: "lib" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, project.path(path));
  const run = await searcherOf(project);
  assert.equal((await run("grep", "pay")).stderr, "note: 1 symlink not followed: shared\n");
  assert.equal((await run("grep", "x")).stderr, "");
  assert.match((await run("grep", "x", "-g", "alias.py")).stderr, /not followed: alias\.py/);
  assert.match((await run("grep", "x", "-g", "also/**")).stderr, /not followed: also/);
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "pay" }), /1 symlink not followed: shared/);
  project.remove("shared");
  assert.doesNotMatch(await answerOf(index, "def", { name: "pay" }), /symlink/);
});

Deno.test("a file in another encoding is named when the question goes beyond ASCII", async () => {
  const legacy = Uint8Array.of(...new TextEncoder().encode("int rate; // "), 0xf1, 0xf2, 0xe0, 10);
  using project = new Project({ "old.c": legacy, "new.c": "// ставка \ufffd\n" });
  const run = await searcherOf(project);
  assert.match((await run("grep", "ставка")).stderr, /^note: not UTF-8.*: old\.c\n$/);
  assert.equal((await run("grep", "rate")).stderr, "");
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "ставка" }), /not UTF-8.*: old\.c/);
});

Deno.test("source that is left out with a virtual environment is named in an empty answer", async () => {
  using project = new Project({ "api/pyvenv.cfg": "", "api/lib/x.py": "", "api/app.py": CODE });
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "pay" }), /virtual environment.*: api\/app\.py\n/);
});

Deno.test("source in UTF-32, and an ignored folder that --path names, are mentioned", async () => {
  const utf32 = new Uint8Array(Uint32Array.from(`\ufeff${CODE}`, (character) => character.charCodeAt(0)).buffer);
  using project = new Project({ "a.py": utf32, ".ignore": "gen/\n", "gen/b.py": CODE });
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "pay" }), /left out: a\.py/);
  assert.match(await answerOf(index, "explore", { query: "pay", path: ["gen"] }), /gen \(which is not indexed/);
});
