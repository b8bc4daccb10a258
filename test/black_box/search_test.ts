/** grep, glob and read in a build: the embedded engine, worker threads, exit statuses and pipes. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { assertRefused, start } from "../support/program.ts";
import { Project, utf16 } from "../support/project.ts";

Deno.test("grep, glob and read answer without building an index", async () => {
  using project = new Project({ "a.py": "def load(x):\r\n", "b.py": utf16("load(1)\n"), ".env": "load=1\n" });
  const stderr = "note: 1 credential file withheld\n";
  const stdout = "a.py:1:def load(x):\nb.py:1:load(1)\n";
  assert.deepEqual(await project.run(["grep", "load"]), { status: 0, stdout, stderr: "" });
  assert.deepEqual(await project.run(["grep", "load\\(\\w+"]), { status: 0, stdout, stderr: "" });
  assert.deepEqual(await project.run(["grep", "-e", "-x"]), { status: 1, stdout: "", stderr });
  assert.equal((await project.run(["glob", "*.py"])).stdout, "a.py\nb.py\n");
  assert.equal((await project.run(["read", "b.py:1"])).stdout, "1|load(1)\n");
  assertRefused(await project.run(["grep", "load("]), /unclosed group/);
  assert.equal(existsSync(project.cache), false);
});

Deno.test("no quick test of a file's bytes or text loses a match that decoding makes", async () => {
  using project = new Project({
    "ascii.txt": "let total = f(x);\n",
    "crlf.txt": "let total = f(x);\r\n",
    "none.txt": "total = f(x) ;\na\rb = f(x);\n",
    "token.txt": `key("ghp_${"aB3dE6gH9jK2mN5pQ8".repeat(2)}");\n`,
    "utf16.txt": utf16("let total = f(x);\n"),
    "wide.txt": "пусть итог\u00a0= ф(x);\n",
  });
  const filesWith = async (pattern) => (await project.run(["grep", "-l", pattern])).stdout.replaceAll(".txt\n", " ");
  assert.equal(await filesWith(String.raw`^\w+ \w+\s*\w+\s=\s\w+\(\w\);$`), "ascii crlf utf16 wide ");
  assert.equal(await filesWith(String.raw`^\w = `), "");
  for (const pattern of ['_█+"\\)', '_.{8}"\\)', "ghp_\\b"]) assert.equal(await filesWith(pattern), "token ", pattern);
});

Deno.test("a search on several threads keeps path order, and a closed pipe ends it quietly", async () => {
  const paths = Array.from({ length: 4500 }, (_, i) => `d${i % 7}/f${i}.txt`).sort();
  using project = new Project(Object.fromEntries(paths.map((path) => [path, `x\nhit ${path}\n`])));
  const { stdout } = await project.run(["grep", "hit\\s\\w"]);
  assert.ok(stdout === paths.map((path) => `${path}:2:hit ${path}\n`).join(""));

  const child = start(["grep", "."], { cwd: project.root, env: project.env });
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});

Deno.test("a file too large for the index is searched all the same", async () => {
  using project = new Project({ "big.log": `${"nothing of note here\n".repeat(1_650_000)}the needle\n` });
  assert.equal((await project.run(["status"])).status, 0);
  assert.equal((await project.run(["grep", "needle"])).stdout, "big.log:1650001:the needle\n");
});

Deno.test("- searches stdin, and without it a note says that a pipe was not read", async () => {
  using project = new Project({ "a.txt": "hit here\n" });
  const stdin = "one\r\nhit there\r\n";
  const both = await project.run(["grep", "hit", "-", "a.txt"], { stdin });
  assert.deepEqual(both, { status: 0, stdout: "<stdin>:2:hit there\na.txt:1:hit here\n", stderr: "" });
  const unread = await project.run(["grep", "hit"], { stdin });
  assert.equal(unread.stdout, "a.txt:1:hit here\n");
  assert.match(unread.stderr, /^note: stdin was not read/);
  assert.equal((await project.run(["grep", "hit", "."], { stdin })).stderr, "");
});

Deno.test("a missing path is an error, after the matches of the others", async () => {
  using project = new Project({ "src/a.txt": "hit\n" });
  const { status, stdout, stderr } = await project.run(["grep", "hit", "lib", "src"]);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "src/a.txt:1:hit\n" });
  assert.match(stderr, /"lib" does not exist/);
});
