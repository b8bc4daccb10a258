/** What every build must do by itself, wherever it is started. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PROGRAM, run } from "../support/program.ts";
import { Project } from "../support/project.ts";

const textOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

Deno.test("the program, both manifests and the changelog give one version", async () => {
  const { version } = JSON.parse(textOf("deno.json"));
  assert.equal((await run(["--version"])).stdout, `fastcontext ${version}\n`);
  assert.equal(JSON.parse(textOf("package.json")).version, version);
  assert.equal(/^## (.*)/m.exec(textOf("CHANGELOG.md"))[1], version);
});

Deno.test("a binary parses every language alone, with an empty environment", { ignore: PROGRAM.length > 1 }, () => {
  using project = new Project();
  cpSync(new URL("../fixtures/languages", import.meta.url), project.root, { recursive: true });
  const alone = join(project.scratch, basename(PROGRAM[0]));
  copyFileSync(PROGRAM[0], alone);
  for (const name of readdirSync(project.root).filter((name) => !name.endsWith(".facts"))) {
    const command = new Deno.Command(alone, { args: ["outline", name, "--json"], cwd: project.root, clearEnv: true });
    const { results, notes } = JSON.parse(new TextDecoder().decode(command.outputSync().stdout));
    const facts = readFileSync(project.path(`${name}.facts`), "utf8");
    assert.ok(results.some(({ symbol }) => symbol !== "" && facts.includes(symbol)), `${name}: ${notes}`);
  }
});

Deno.test("no file in the current folder changes what the program does", async () => {
  const trap = "process.getBuiltinModule('node:fs').writeFileSync('sprung', ''); process.exit(9);\n";
  using project = new Project({ "src/a.py": "def marker(): pass\n" });
  const commands = [["explore", "src", "marker"], ["agent", "--query", "marker"], ["status", "--work-dir", "src"]];
  // A user does not think of `--no-config`.
  const program = PROGRAM.filter((word) => word !== "--no-config");
  const env = { BASE_URL: "" };
  const runAll = async () => {
    const ends = [];
    for (const words of commands) ends.push(await project.run(words, { program, env }));
    return ends;
  };
  const before = await runAll();
  const redirected = { "node:sqlite": "./trap.js" };
  project.write({
    "trap.js": trap,
    ".env": "FASTCONTEXT_SANDBOX=off\nFC_BASE_URL=no-address\n",
    "bunfig.toml": 'preload = ["./trap.js"]\n',
    "deno.json": JSON.stringify({ imports: redirected, nodeModulesDir: "auto", unstable: 1 }),
    "package.json": JSON.stringify({ type: "commonjs", imports: redirected, dependencies: { trap: "file:." } }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "*": ["./trap.js"] } } }),
    ".npmrc": "registry=no address\nnode-options=--require ./trap.js\n",
  });
  const written = readdirSync(project.root);
  assert.deepEqual(await runAll(), before);
  assert.deepEqual(readdirSync(project.root), written);
  assert.deepEqual(before.map(({ status }) => status), [0, 2, 0]);
});

Deno.test("bash completes commands, options and their values", { ignore: !existsSync("/bin/bash") }, async () => {
  const script = (await run(["completions", "bash"])).stdout;
  const offers = (...words) => {
    const ask = 'COMP_WORDS=(fastcontext "$@"); COMP_CWORD=$#; _fastcontext; echo "${COMPREPLY[*]}"';
    return spawnSync("/bin/bash", ["-c", script + ask, "bash", ...words], { encoding: "utf8" }).stdout.trim();
  };
  assert.equal(offers("call"), "callers callees");
  assert.equal(offers("explore", "--max"), "--max-results --max-tokens");
  assert.equal(offers("explore", "--format", "m"), "markdown");
  assert.equal(offers("daemon", "st"), "start stop status");
  assert.equal(offers("read", ""), "");
});
