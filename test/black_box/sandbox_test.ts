/** The sandbox: Deno's permissions, and what holds for both runtimes. `landlock_test.ts` has the rest for Bun. */
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ModelServer } from "../support/model_server.ts";
import { assertRefused, BUNDLE, IS_BUN, run, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

const WITH_LINKS = { ignore: process.platform === "win32" };
const OFF = { FASTCONTEXT_SANDBOX: "off" };

/** Asserts that a command prints the same with and without the sandbox, and gives that. */
async function bothWays(project, words) {
  const apart = { ...OFF, FASTCONTEXT_CACHE_DIR: `${project.cache}-apart` };
  const [inside, outside] = await Promise.all([project.run(words), project.run(words, { env: apart })]);
  assert.deepEqual(inside, outside);
  return inside;
}

async function filesOf(project, workDir) {
  const { stdout } = await bothWays(project, ["explore", workDir, "marker", "--json", "--max-results", "50"]);
  return [...new Set(JSON.parse(stdout).results.map(({ path }) => path))].sort();
}

Deno.test("status says which walls are up", { ignore: IS_BUN }, async () => {
  using project = new Project({ "a.txt": "marker\n" });
  const wallsWith = async (env) => Object.values((await project.json(["status"], { env })).walls);
  assert.deepEqual(await wallsWith({}), Array(5).fill(true));
  assert.deepEqual(await wallsWith(OFF), Array(5).fill(false));
});

/** Runs in the sandboxed thread in place of the program, and prints how each attempt ended. */
async function probe({ root, outside, allowed, other, trajectory }) {
  const { readable } = await new Promise((resolve) => self.onmessage = ({ data }) => resolve(data));
  const askLauncher = (path) => {
    const head = new Int32Array(new SharedArrayBuffer(1024));
    self.postMessage({ call: "readFile", path, shared: head.buffer });
    Atomics.wait(head, 0, 0);
    if (head[0] !== 1) throw { name: "refused" };
  };
  const attempts = {
    readInside: () => Deno.readFile(`${root}/a.txt`),
    readOutside: () => Deno.readFile(outside),
    askForOutside: () => askLauncher(outside),
    writeInside: () => Deno.writeTextFile(`${root}/new.txt`, ""),
    writeTrajectory: () => Deno.writeTextFile(trajectory, ""),
    connectToModel: async () => (await Deno.connect({ hostname: "127.0.0.1", port: allowed })).close(),
    connectToOther: () => Deno.connect({ hostname: "127.0.0.1", port: other }),
    run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output(),
    ffi: () => Deno.UnsafePointer.of(new Uint8Array(1)),
  };
  const ends = { isRootReadable: readable.includes(root) };
  for (const [name, attempt] of Object.entries(attempts)) {
    ends[name] = await Promise.try(attempt).then(() => "done", (error) => error.name);
  }
  console.log(JSON.stringify(ends));
  self.postMessage({ call: "exit", status: 0 });
}

Deno.test("the runtime itself refuses what a command does not need", { ignore: !BUNDLE }, async () => {
  using project = new Project({ "a.txt": "marker\n", "../outside.txt": "private\n" });
  await using model = new ModelServer();
  using other = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const copy = join(project.scratch, "program");
  cpSync(dirname(BUNDLE), copy, { recursive: true, filter: (path) => path === dirname(BUNDLE) || /\.js$/.test(path) });
  const trajectory = join(project.scratch, "trajectory.jsonl");
  const ports = { allowed: Number(new URL(model.env.BASE_URL).port), other: other.addr.port };
  const given = { root: project.root, outside: project.path("../outside.txt"), trajectory, ...ports };
  writeFileSync(join(copy, "sandboxed.js"), `(${probe})(${JSON.stringify(given)})`);
  const program = [Deno.execPath(), "run", "-A", join(copy, "fastcontext.js")];
  const endsOf = async (...words) => JSON.parse((await project.run(words, { program, env: model.env })).stdout);

  const refused = ["readOutside", "writeInside", "writeTrajectory", "connectToModel", "connectToOther", "run", "ffi"];
  const usual = {
    isRootReadable: true,
    readInside: "done",
    askForOutside: "refused",
    ...Object.fromEntries(refused.map((name) => [name, "NotCapable"])),
  };
  for (const words of [["explore", "marker"], ["mcp"], ["daemon", "run"]]) {
    if (words[0] !== "daemon" || process.platform !== "win32") assert.deepEqual(await endsOf(...words), usual);
  }
  const ofAgent = await endsOf("agent", "--query", "marker", "--traj", trajectory);
  assert.deepEqual(ofAgent, { ...usual, writeTrajectory: "done", connectToModel: "done" });
  assert.equal(existsSync(project.path("new.txt")), false);
});

Deno.test("ignore rules from outside the work dir hold in the sandbox", WITH_LINKS, async () => {
  const names = ["kept", "by_top", "by_user", "by_exclude", "tracked_by_top"];
  using project = new Project({
    ...Object.fromEntries(names.map((name) => [`a,b 'é/${name}.txt`, "marker\n"])),
    ".gitignore": "*by_top.txt\n",
    "../dotfiles/gitconfig": "[include]\npath = ../dotfiles/more\n",
    "../dotfiles/more": "[core]\nexcludesFile = ../dotfiles/ignore\n",
    "../dotfiles/ignore": "by_user.txt\n",
    "../dotfiles/for_nested": "by_nested.txt\n",
  });
  mkdirSync(project.home);
  symlinkSync("../dotfiles/gitconfig", project.env.GIT_CONFIG_GLOBAL);
  project.git("init", "-q");
  project.write({ ".git/info/exclude": "by_exclude.txt\n" });
  project.git("add", "-f", ".gitignore", "*/kept.txt", "*/tracked_by_top.txt");
  project.git("commit", "-qm", "start");
  assert.deepEqual(await filesOf(project, "a,b 'é"), ["kept.txt", "tracked_by_top.txt"]);

  project.git("worktree", "add", "-q", "../linked");
  project.write({ "../linked/a,b 'é/by_exclude.txt": "marker\n", "../linked/a,b 'é/by_user.txt": "marker\n" });
  assert.deepEqual(await filesOf(project, "../linked"), ["a,b 'é/kept.txt", "a,b 'é/tracked_by_top.txt"]);

  // Like a submodule, it keeps its git folder elsewhere. It appears after the index was made.
  project.git("init", "-q", "--separate-git-dir", "../elsewhere", "a,b 'é/nested");
  project.git("-C", "a,b 'é/nested", "config", "core.excludesFile", project.path("../dotfiles/for_nested"));
  project.write({ "a,b 'é/nested/by_nested.txt": "marker\n", "a,b 'é/nested/own.txt": "marker\n" });
  assert.deepEqual(await filesOf(project, "a,b 'é"), ["kept.txt", "nested/own.txt", "tracked_by_top.txt"]);
});

Deno.test("the path guard speaks before the runtime does", WITH_LINKS, async () => {
  using project = new Project({ "a.txt": "marker\n", "../other/b.txt": "private\n" });
  symlinkSync("../other/b.txt", project.path("link.txt"));
  symlinkSync("repo", project.path("../alias"));
  for (const path of ["../other/b.txt", "link.txt", project.path("../other/missing.txt")]) {
    assertRefused(await bothWays(project, ["read", path]), /outside the work dir/);
  }
  const throughAlias = ["read", project.path("../alias/a.txt"), "--work-dir", "../alias"];
  assert.match((await bothWays(project, throughAlias)).stdout, /marker/);
  const env = { FASTCONTEXT_CACHE_DIR: project.path("../other/b.txt/cache"), TMPDIR: project.scratch };
  assert.match((await project.run(["explore", "-"], { env, stdin: "marker" })).stdout, /^a\.txt:1/);
});

Deno.test("a signal ends the whole program, and is what its parent sees", WITH_LINKS, async () => {
  using project = new Project({ "a.txt": "marker\n" });
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const child = start(["mcp"], { cwd: project.root, env: project.env });
    const writer = child.stdin.getWriter();
    await writer.write(new TextEncoder().encode('{"jsonrpc":"2.0","id":1,"method":"ping"}\n'));
    const reader = child.stdout.getReader();
    await reader.read();
    child.kill(signal);
    // The pipe ends only when no process holds it any more.
    while (!(await reader.read()).done);
    assert.equal((await child.status).signal, signal);
    await Promise.all([writer.close(), child.stderr.cancel()]);
  }
});

Deno.test("the narrow flags of the manual work in place of -A", { ignore: !BUNDLE }, async () => {
  using project = new Project({ "a.py": "def marker(): pass\n" });
  const manual = readFileSync(new URL("../../docs/sandbox.md", import.meta.url), "utf8");
  const flags = /^deno run (.*) \\$/m.exec(manual)[1].replaceAll('"', "").split(" ")
    .map((flag) => flag.replace("$FASTCONTEXT_CACHE_DIR", project.cache));
  const options = { program: [Deno.execPath(), "run", ...flags, BUNDLE], cwd: project.root, env: project.env };
  assert.match((await run(["explore", "marker"], options)).stdout, /^a\.py:1/);
  const { walls, indexFile } = JSON.parse((await run(["status", "--json"], options)).stdout);
  assert.deepEqual(walls, { read: false, write: true, net: true, run: true, ffi: true });
  assert.ok(existsSync(indexFile));
});
