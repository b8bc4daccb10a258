/** A fresh copy of the project, as its users meet it: the first command, and the npm package on Node. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { OPERATIONS } from "../src/core/table.ts";
import { ModelServer } from "./support/model_server.ts";
import { assertRefused } from "./support/program.ts";
import { Project } from "./support/project.ts";

const SOURCE = resolve(import.meta.dirname, "..");
const COPIED = ["bin", "scripts", "src", "wasm", "deno.json", "deno.lock", "package.json", "LICENSE"];
const FILES = { "tax.py": "def due(amount):\n    return amount\n\n\ndef bill():\n    return due(1)  # \u2028\n" };

function runIn(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/**
 * Packs the clone and installs the tarball. The Deno that runs this test stands in for the package of it that npm would
 * download, and packing skips `prepare`, which only fetches Deno to run the `package` task.
 */
function install(clone, app) {
  runIn(clone, Deno.execPath(), "task", "package");
  runIn(clone, "npm", "pkg", "delete", "scripts.prepare");
  const tarball = join(clone, runIn(clone, "npm", "pack", "--silent").trim());
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  runIn(app, "npm", "install", "--offline", "--omit=optional", "--no-audit", tarball);
  const runtime = `@deno/${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  const deno = join(app, "node_modules", runtime, "deno");
  mkdirSync(dirname(deno), { recursive: true });
  symlinkSync(Deno.execPath(), deno);
  return deno;
}

/** Runs on Node, with the package's exports. */
async function useLibrary(fastcontext, baseUrl) {
  const { cachedExplore, createAgent, discoverQueryType, explore, InputError, Repository } = fastcontext;
  const failureOf = (promise) => promise.then(() => "none", (error) => [error instanceof InputError, String(error)]);
  const repository = new Repository("../repo", { watch: true });
  const activities = new Set();
  await repository.index({ onProgress: ({ activity }) => activities.add(activity) });
  const stop = new AbortController();
  const stopped = failureOf(repository.explore("due", { signal: stop.signal }));
  stop.abort("enough");
  const logged = [];
  const agent = createAgent({ baseUrl, model: "scripted", workDir: "../repo", onLog: (line) => logged.push(line) });
  const seen = {
    exports: Object.keys(fastcontext).sort(),
    explore: await explore("../repo", "function due"),
    cached: await cachedExplore("../repo", "function due", { ttl: Infinity }),
    type: discoverQueryType("tests for due"),
    callers: await repository.callers("due"),
    grep: await repository.grep("DUE", { ignoreCase: true }),
    map: await repository.map(undefined, { maxResults: 1 }),
    refused: await failureOf(explore("../repo", " ")),
    stopped: await stopped,
    agent: (await agent.explore("due")).finalAnswer,
    hasLog: logged.length > 0,
    hasProgress: activities.size > 0,
  };
  await repository.close();
  return seen;
}

Deno.test("a fresh clone", { ignore: process.platform !== "linux" }, async (test) => {
  using project = new Project(FILES);
  const [clone, app] = [project.path("../clone"), project.path("../app")];
  for (const path of COPIED) cpSync(join(SOURCE, path), join(clone, path), { recursive: true });
  rmSync(join(clone, "wasm/generated"), { recursive: true });
  const onNode = (...words) => project.run(words, { program: ["node"], cwd: app, env: { NO_PROXY: "*" } });

  await test.step("answers its first command with little else", async () => {
    // A task keeps the `INIT_CWD` that it inherits, and `deno task test` has set that to this project.
    const options = { program: [Deno.execPath(), "task"], cwd: clone, env: { NO_COLOR: "1", INIT_CWD: clone } };
    const { stdout, stderr } = await project.run(["explore", "../repo", "function due"], options);
    assert.match(stdout, /^tax\.py:1-2 due/, stderr);
    assert.deepEqual(stderr.trim().split("\n").map((line) => line.split(" ")[0]), ["Task", "Installing", "Task"]);
  });

  const deno = install(clone, app);
  const command = "node_modules/.bin/fastcontext";

  await test.step("gives an npm command with a sandbox", async () => {
    const { stdout } = await onNode(command, "status", "--json", "--work-dir", project.root);
    assert.equal(JSON.parse(stdout).sandbox.kind, "deno");
  });

  await test.step("gives Node a library that answers as the real one does, and lets the program end", async () => {
    await using model = new ModelServer({ content: "<final_answer>\ntax.py:1-2\n</final_answer>" });
    const methods = OPERATIONS.map(({ name }) => name).filter((name) => !["agent", "query-type"].includes(name));
    project.write({
      "../app/use.js": `import * as fastcontext from "@fastcontext/fastcontext";
        const missing = ${JSON.stringify(methods)}.filter((name) => !fastcontext.Repository.prototype[name]);
        console.log(JSON.stringify({ missing, ...await (${useLibrary})(fastcontext, "${model.url}") }));`,
    });
    const onDeno = `import * as fastcontext from "${join(SOURCE, "src/mod.ts")}";
      console.log(JSON.stringify({ missing: [], ...await (${useLibrary})(fastcontext, "${model.url}") }));`;
    const program = [Deno.execPath(), "eval", "--config", join(SOURCE, "deno.json"), onDeno];
    const env = { NO_PROXY: "*", FASTCONTEXT_CACHE_DIR: `${project.cache}-apart` };
    const expected = await project.run([], { program, cwd: app, env });
    project.remove("../cache");
    const actual = await onNode("use.js");
    assert.deepEqual([actual.stderr, expected.stderr], ["", ""]);
    assert.deepEqual(JSON.parse(actual.stdout), JSON.parse(expected.stdout));
    assert.equal(JSON.parse(actual.stdout).explore[0].symbol, "due");
  });

  await test.step("gives types that need no others", () => {
    project.write({
      "../app/typed.ts": `import { type Citation, explore, Repository } from "@fastcontext/fastcontext";
        const citations: Citation[] = await explore(".", "x", { maxResults: 1 });
        await using repository = new Repository(".");
        const line: number = (await repository.callers("x")).results[0].startLine;
        // @ts-expect-error
        await explore(".", "x", { maxResults: "one" });`,
    });
    const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
    runIn(app, "node", join(SOURCE, "node_modules/typescript/bin/tsc"), ...options);
  });

  await test.step("says why it cannot start without glibc", async () => {
    // On Alpine, npm leaves out the package of Deno, and Node's report names no version of glibc.
    rmSync(deno);
    project.write({ "../app/alpine.cjs": "process.report.getReport = () => ({ header: {} });" });
    assertRefused(await onNode("-r", "./alpine.cjs", command, "--version"), /GNU C library.*Alpine/);
    assertRefused(await onNode(command, "--version"), /cannot start Deno from the package @deno\//);
    assert.match((await onNode("-r", "./alpine.cjs", "use.js")).stderr, /GNU C library.*Alpine/);
  });
});
