/** `impact`, with git and diff themselves as the sources of changes. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, renameSync } from "node:fs";
import * as fc from "fast-check";
import { GraphProject } from "./support/graph.ts";

const TAX =
  "def rate():\n    return 2\n\n\ndef due(x):\n    y = x * rate()\n    return y\n\n\ndef spare():\n    return 0\n";
const SHOP = {
  "tax.py": TAX,
  "cart.py": "from tax import due, spare\n\ndef total(x):\n    return due(x)\n\ndef rest():\n    return spare()\n",
  "main.py": "import cart\n\ndef run():\n    cart.total(1)\n",
  "tests/test_tax.py": "def test_levy(client):\n    assert client\n",
  "tests/test_sums.py": "from cart import total\n\ndef test_total():\n    assert total(1)\n",
  "tests/test_other.py": "def test_nothing():\n    assert {}.get(1) is None\n",
};

function committed(files) {
  const project = new GraphProject(files);
  project.git("init", "-q");
  project.git("add", ".");
  project.git("commit", "-qm", "start");
  return project;
}

async function impact(project, args) {
  const { results, notes } = await project.ask("impact", args);
  const of = (group) => results.filter((result) => result.group === group);
  return {
    changed: of("changed").map(({ path, symbol }) => symbol || path),
    dependents: of("dependent").map(({ file, reason }) => `${file} ${reason}`),
    tests: of("test").map(({ path }) => path),
    notes: notes.join("\n"),
  };
}

Deno.test("a diff on stdin gives the changed definitions, their dependents, and one command for the tests", async () => {
  using project = committed(SHOP);
  project.write({ "tax.py": TAX.replace("x * rate()", "x * rate() + 1") });
  const { status, stdout } = await project.run(["impact", "-"], { stdin: project.git("diff") });
  assert.equal(status, 0);
  assert.match(
    stdout,
    /^tax.py:5-7 due \(changed\)\ncart.py:4-4 total \(calls due\).*\nmain.py:4-4 run \(calls total\)/,
  );
  assert.match(stdout, /run: python -m pytest tests\/test_tax.py tests\/test_sums.py\n/);
});

Deno.test("every form of a diff gives the same answer", async () => {
  const path = 'src/счёт "a" b.py';
  using project = committed({ [path]: TAX.replaceAll("\n", "\r\n") });
  cpSync(project.root, `${project.scratch}/old`, { recursive: true });
  project.write({ [path]: TAX.replace("    y = x * rate()\n", "").replaceAll("\n", "\r\n") });
  const plainDiff = (...args) => spawnSync("diff", args, { cwd: project.scratch, encoding: "utf8" }).stdout;
  const diffs = [
    ...[[], ["-U0"], ["--no-prefix"], ["--color"], ["--stat", "-p"]].map((flags) => project.git("diff", ...flags)),
    project.git("-c", "diff.mnemonicPrefix=true", "-c", "core.quotePath=false", "diff"),
    project.git("diff").replace(/\r?\n/g, "\r\n"),
    plainDiff("-ru", "old/src", "repo/src"),
    plainDiff("-u", `old/${path}`, project.path(path)),
  ];
  project.git("commit", "-qam", "shorten");
  for (const diff of [...diffs, project.git("show"), project.git("format-patch", "--stdout", "-1")]) {
    assert.deepEqual((await impact(project, { diff })).changed, ["due"], diff);
  }
  const inFolder = await project.json(["impact", "-", "--work-dir", "src"], { stdin: diffs[0] });
  assert.equal(inFolder.results[0].symbol, "due");
});

Deno.test("what still uses a removed definition or a moved file comes first", async () => {
  using project = committed(SHOP);
  project.write({ "tax.py": TAX.slice(0, TAX.indexOf("\n\ndef spare")) });
  const removed = await impact(project, { diff: project.git("diff") });
  assert.deepEqual(removed.dependents.slice(0, 2).map((one) => one.replace(/, by name/, "")).sort(), [
    "cart.py:1 still imports removed spare",
    "cart.py:7 still calls removed spare",
  ]);
  assert.match(removed.notes, /removed: spare/);

  project.git("checkout", ".");
  renameSync(project.path("cart.py"), project.path("basket.py"));
  const unstaged = await impact(project, {});
  project.git("add", "-A");
  for (const { dependents, tests } of [unstaged, await impact(project, { diff: project.git("diff", "HEAD") })]) {
    assert.match(dependents[0], /^main.py:1 still imports removed cart.py/);
    assert.ok(tests.includes("tests/test_sums.py"));
  }
});

Deno.test("input that is no applied diff is refused or noted", async () => {
  using project = committed(SHOP);
  project.write({ "tax.py": TAX.replace("return 2", "return 3") });
  const diff = project.git("diff");
  project.git("checkout", ".");
  assert.match((await impact(project, { diff })).notes, /not applied to tax.py/);
  assert.match((await impact(project, { diff: "" })).notes, /the diff is empty/);
  assert.match((await impact(project, { diff: diff.replaceAll("tax.py", "../../x.py") })).notes, /left out/);
  await assert.rejects(impact(project, { diff: "tax.py\n" }), /not a unified diff/);
  await assert.rejects(impact(project, { diff: diff.slice(0, -20) }), /damaged/);
  await assert.rejects(impact(project, { subjects: ["-"] }), /needs the text of a diff/);
});

Deno.test("names and paths stand for a change", async () => {
  using project = new GraphProject(SHOP);
  assert.deepEqual((await impact(project, { subjects: ["rate"] })).dependents, [
    "tax.py:6 calls rate",
    "cart.py:4 calls due",
  ]);
  assert.deepEqual((await impact(project, { subjects: ["cart.py", "spare"] })).changed, ["spare", "total", "rest"]);
  await assert.rejects(impact(project, {}), /no git repository/);
});

Deno.test("with no argument, the changed files are those that git status shows", async () => {
  const path = fc.constantFrom("a.txt", "b.txt", "d/c.txt", "d/é f.txt", "new.txt", "x.log");
  const edits = fc.array(fc.tuple(fc.constantFrom("one\n", "two\n", "remove", "add"), path), { maxLength: 8 });
  const format = fc.constantFrom("--index-version=2", "--index-version=4", "--split-index");
  const property = fc.asyncProperty(edits, format, async (edits, format) => {
    const names = ["a.txt", "b.txt", "d/c.txt", "d/é f.txt"];
    using project = committed({ ".gitignore": "*.log\n", ...Object.fromEntries(names.map((name) => [name, "one\n"])) });
    project.git("update-index", ...format.split("="));
    for (const [action, path] of edits) {
      if (action === "add") project.git("add", "-A");
      else if (action === "remove") project.remove(path);
      else project.write({ [path]: action });
    }
    const status = project.git("status", "--porcelain", "-z", "-uall", "--no-renames").split("\0");
    const marked = (mark) => status.filter((line) => mark.test(line)).map((line) => line.slice(3)).sort();
    const { changed, notes } = await impact(project, {});
    assert.deepEqual(changed.sort(), marked(/^.[M?]/));
    assert.deepEqual(/^removed: (.*)/m.exec(notes)?.[1].split(", ").sort() ?? [], marked(/^.D/));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

Deno.test("a test is recommended for its file's name, and not for calling some get", async () => {
  using project = new GraphProject({
    "api/views.py": "class Shelf:\n    def get(self):\n        pass\n",
    "cli/views.py": "",
    "tests/api/test_views.py": 'def test_page(client):\n    assert client.open("/shelf")\n',
    "tests/cli/test_views.py": "def test_help():\n    pass\n",
    "tests/test_env.py": 'from api.views import Shelf\ndef test_env(settings):\n    assert settings.get("a")\n',
  });
  assert.deepEqual(await project.files("tests", { subject: "api/views.py" }), [
    "tests/api/test_views.py:1",
    "tests/test_env.py:1",
  ]);
  assert.deepEqual(await project.files("tests", { subject: "Shelf.get" }), ["tests/api/test_views.py:1"]);
  assert.equal((await impact(project, { subjects: ["Shelf.get"] })).tests[0], "tests/api/test_views.py");
});

Deno.test("a test reaches a handler, and what that calls, by the path that it requests", async () => {
  using project = new GraphProject({
    "web.py": `from fastapi import APIRouter
router = APIRouter(prefix="/books")

@router.get("/{id}")
def show(id):
    return 1

@router.delete("/{id}")
def destroy(id):
    shred(id)

def shred(id):
    pass
`,
    "tests/test_one.py": 'def test_reads(client):\n    client.get("/books/7")\n',
    "tests/test_two.py": 'def test_drops(client, book):\n    client.delete(f"/books/{book.id}")\n',
  });
  for (const subject of ["destroy", "shred"]) {
    const { results } = await project.ask("tests", { subject });
    assert.deepEqual(results.map(({ symbol, reason }) => [symbol, reason]), [[
      "test_drops",
      "requests DELETE /books/{id}",
    ]]);
    assert.deepEqual((await impact(project, { subjects: [subject] })).tests, ["tests/test_two.py"]);
  }
});

Deno.test("a test that runs the whole program is found by a message that the change removed", async () => {
  using project = committed({
    "src/main.rs": 'fn main() {\n    println!("nothing left to do");\n}\n',
    "e2e/test_first": 'expect "nothing left to do"\n',
    "e2e/test_second": 'expect "usage"\n',
  });
  project.write({ "src/main.rs": 'fn main() {\n    println!("finished");\n}\n' });
  assert.deepEqual((await impact(project, { diff: project.git("diff") })).tests, ["e2e/test_first"]);
});

Deno.test("a test that expects a message of the changed function comes before one that only has its words", async () => {
  const source = (limit) =>
    `fn check(size: u8) {\n    if size > ${limit} {\n        bail!("{size} is too large to send");\n    }\n}\n`;
  using project = committed({
    "src/main.rs": source(3),
    "e2e/test_first": 'expect "send too large is to"\n',
    "e2e/test_second": 'expect "9 is too large to send"\n',
  });
  project.write({ "src/main.rs": source(4) });
  assert.equal((await impact(project, { diff: project.git("diff") })).tests[0], "e2e/test_second");
});

Deno.test("a range of lines changes only the definitions in it", async () => {
  using project = new GraphProject(SHOP);
  const { results } = await project.ask("impact", { subjects: ["tax.py:6-7"] });
  assert.deepEqual(results.filter(({ reason }) => reason === "changed").map(({ symbol }) => symbol), ["due"]);
});
