/**
 * Checks the text of printed test commands, and runs those of Node and Deno. `FASTCONTEXT_TEST_RUNNERS` is a regex for
 * the commands to run instead, for a machine that has the other runners.
 */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { RUNS } from "./graph_runners.ts";
import { GraphProject } from "./support/graph.ts";

const RUNNABLE = new RegExp(Deno.env.get("FASTCONTEXT_TEST_RUNNERS") ?? "\\b(?:node|deno) ");

for (const [command, files] of RUNS) {
  Deno.test(`the command runs its test: ${command}`, async () => {
    using project = new GraphProject(files);
    assert.equal((await project.ask("tests", { subject: "due" })).results[0].command, command);
    if (!RUNNABLE.test(command) || Deno.build.os === "windows") return;
    const env = { ...Deno.env.toObject(), PATH: Deno.env.get("PATH") + delimiter + dirname(Deno.execPath()) };
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: project.root, env, encoding: "utf8" });
    assert.match(stdout + stderr, /due ran/);
    assert.notEqual(status, 0);
  });
}

Deno.test("a Go example that states no output has no command, since none runs it", async () => {
  using project = new GraphProject({
    "a.go": "package shop\nfunc due() {}\n",
    "a_test.go": "package shop\nfunc Example_a() { due() }\nfunc Example_b() {\n\tdue()\n\t// Output:\n}\n",
  });
  const { results } = await project.ask("tests", { subject: "due" });
  assert.deepEqual(results.map(({ command }) => command), [undefined, "go test . -run '^Example_b$'"]);
});

Deno.test("a pytest fixture is no test, whatever its name", async () => {
  using project = new GraphProject({
    "tax.py": "def due(): pass\n",
    "tests/test_a.py": "from tax import due\n@pytest.fixture\ndef test_cart(): due()\n",
  });
  assert.equal((await project.ask("tests", { subject: "due" })).results[0].command, "python -m pytest tests/test_a.py");
});
