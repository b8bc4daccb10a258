/** The Bun binary under Landlock. strace plays older kernels, by changing the version that the kernel reports. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { mapInChild } from "../support/mapping.ts";
import { connectMcp } from "../support/mcp.ts";
import { ModelServer } from "../support/model_server.ts";
import { IS_BUN, PROGRAM } from "../support/program.ts";
import { Project } from "../support/project.ts";
import { addWorktree, committedProject } from "../support/worktrees.ts";

function kernelVersion() {
  const parameters = ["isize", "usize", "usize", "usize"];
  const libc = Deno.dlopen("libc.so.6", { syscall: { parameters, result: "i32" } });
  const version = libc.symbols.syscall(444n, 0n, 0n, 1n);
  libc.close();
  return version;
}

const VERSION = IS_BUN && process.platform === "linux" ? kernelVersion() : 0;
/** The tests expect limits on ports, which came with version 4. */
const ignore = VERSION < 4;
const HAS_STRACE = process.env.PATH.split(":").some((folder) => existsSync(`${folder}/strace`));

/** The program, with each question for Landlock's version answered as `reply` says. Every other call makes a ruleset. */
function onKernel(reply, program = PROGRAM) {
  const call = "landlock_create_ruleset";
  return ["strace", "-o", "/dev/null", "-e", `trace=${call}`, "-e", `inject=${call}:${reply}:when=1+2`, ...program];
}

/** Tells how each attempt ended. It runs in the program's process. */
async function attempt({ root, outside, trajectory, allowed, other }) {
  const fs = process.getBuiltinModule("node:fs");
  const connect = (port) => Bun.connect({ hostname: "127.0.0.1", port, socket: { data() {} } });
  const attempts = {
    readInside: () => fs.readFileSync(`${root}/a.txt`),
    readOutside: () => fs.readFileSync(outside),
    readOutsideInPool: () => fs.promises.readFile(outside),
    readThroughLink: () => fs.readFileSync(`${root}/link`),
    createInside: () => fs.writeFileSync(`${root}/new.txt`, ""),
    changeInside: () => fs.appendFileSync(`${root}/a.txt`, "more"),
    removeInside: () => fs.unlinkSync(`${root}/a.txt`),
    writeTrajectory: () => fs.appendFileSync(trajectory, ""),
    connectToModel: () => connect(allowed),
    connectToOther: () => connect(other),
    run: () => Bun.spawnSync([`${root}/script`]),
  };
  const ends = {};
  for (const [name, action] of Object.entries(attempts)) {
    ends[name] = await Promise.try(action).then(() => "done", () => "refused");
  }
  return ends;
}

/**
 * A script for Bun's `--preload`. It starts a worker and the pool's threads before the program runs. When the program
 * is about to end, it makes the attempts on the main thread and on that worker.
 */
function probe(given) {
  const attempts = `(${attempt})(${JSON.stringify(given)})`;
  const workerCode = `postMessage("ready"); onmessage = async () => postMessage(await ${attempts});`;
  return `
    const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(workerCode)}])));
    const message = () => new Promise((resolve) => worker.onmessage = ({ data }) => resolve(data));
    await Promise.all([message(), process.getBuiltinModule("node:fs").promises.stat(".")]);
    const exit = process.exit.bind(process);
    process.exit = async () => {
      const main = await ${attempts};
      worker.postMessage("go");
      console.log(JSON.stringify([main, await message()]));
      exit(0);
    };`;
}

/** The usual binary runs no code but its own, so the probe goes into a build of the same source that has a JIT. */
function buildWithJit(path) {
  execFileSync(Deno.execPath(), ["run", "-A", "scripts/compile_bun.ts", "--jit", path]);
  return [path];
}

const KERNELS = [
  ["this kernel", (program) => program, true],
  ["a kernel that binds one thread", (program) => onKernel("retval=4", program), HAS_STRACE],
];

for (const [kernel, startOn, isAvailable] of KERNELS) {
  Deno.test(
    `on ${kernel}, every thread is refused what is not granted`,
    { ignore: ignore || !isAvailable },
    async () => {
      using project = new Project({ "a.txt": "marker\n", "script": "#!/bin/sh\n", "../outside.txt": "private\n" });
      const program = startOn(buildWithJit(project.path("../fastcontext-bun")));
      Deno.symlinkSync("../outside.txt", project.path("link"));
      Deno.chmodSync(project.path("script"), 0o755);
      await using model = new ModelServer({ content: "<final_answer>\na.txt:1-1\n</final_answer>" });
      using other = Deno.listen({ hostname: "127.0.0.1", port: 0 });
      const trajectory = project.path("../trajectory.jsonl");
      const ports = { allowed: Number(new URL(model.url).port), other: other.addr.port };
      const given = { root: project.root, outside: project.path("../outside.txt"), trajectory, ...ports };
      project.write({ "probe.js": probe(given) });
      const endsOf = async (words, more) => {
        const env = { ...model.env, BUN_OPTIONS: "--preload=./probe.js", ...more };
        const { stdout, stderr } = await project.run(words, { program, env });
        assert.match(stdout, /\]\n$/, stderr);
        return JSON.parse(stdout.trim().split("\n").pop());
      };

      const [ends] = await endsOf(["grep", "marker"]);
      const usual = { ...Object.fromEntries(Object.keys(ends).map((name) => [name, "refused"])), readInside: "done" };
      for (const words of [["explore", "marker"], ["mcp"]]) assert.deepEqual(await endsOf(words), [usual, usual]);
      const ofAgent = { ...usual, writeTrajectory: "done", connectToModel: "done" };
      assert.deepEqual(await endsOf(["agent", "--query", "marker", "--traj", trajectory]), [ofAgent, ofAgent]);
      assert.equal(readFileSync(project.path("a.txt"), "utf8"), "marker\n");

      // Without the sandbox each attempt succeeds, so it was the kernel that refused them.
      const [unconfined] = await endsOf(["grep", "marker"], { FASTCONTEXT_SANDBOX: "off" });
      assert.deepEqual(new Set(Object.values(unconfined)), new Set(["done"]));
    },
  );
}

Deno.test("status names Landlock", { ignore }, async () => {
  using project = new Project({ "a.txt": "marker\n" });
  assert.match(
    (await project.run(["status"])).stdout,
    /^walls: +the path guard; Landlock limits read, write, net, run$/m,
  );
  assert.deepEqual((await project.json(["status"])).sandbox, { kind: "landlock" });
  assert.deepEqual((await project.json(["status"], { env: { FASTCONTEXT_SANDBOX: "off" } })).sandbox, { kind: "none" });
});

Deno.test("older kernels answer alike, and status says what they lack", { ignore: ignore || !HAS_STRACE }, async () => {
  using project = new Project({ "a.txt": "marker\n", "b.txt": "marker\n", "../ignore": "b.txt\n" });
  project.git("init", "-q");
  project.git("config", "core.excludesFile", project.path("../ignore"));
  const cases = [["retval=1", /Landlock limits read, write, run$/m], ["error=ENOSYS", /this kernel has no Landlock$/m]];
  for (const [reply, walls] of cases) {
    const program = onKernel(reply);
    assert.equal((await project.run(["grep", "marker"], { program })).stdout, "a.txt:1:marker\n");
    assert.match((await project.run(["explore", "-"], { program, stdin: "marker" })).stdout, /^a\.txt:1/);
    assert.match((await project.run(["status"], { program })).stdout, walls);
  }
});

Deno.test(
  "on a kernel that binds one thread, no other exists when the wall goes up",
  { ignore: ignore || !HAS_STRACE },
  async () => {
    using project = new Project({ "a.txt": "marker\n" });
    const log = project.path("../calls.log");
    const calls = "trace=landlock_create_ruleset,landlock_restrict_self,clone,clone3,execve";
    const program = [
      "strace",
      "-o",
      log,
      "-e",
      calls,
      "-e",
      "inject=landlock_create_ruleset:retval=4:when=1+2",
      ...PROGRAM,
    ];
    const callsOf = async (words, options) => {
      assert.match((await project.run(words, { program, ...options })).stdout, /marker/);
      const lines = readFileSync(log, "utf8").match(/^execve|CLONE_THREAD|^landlock_restrict_self.* = 0$/gm);
      return lines.map((line) => ({ e: "start", C: "thread", l: "bind" })[line[0]]).join(" ");
    };
    assert.match(await callsOf(["grep", "marker"]), /^start bind( thread)*$/);
    assert.match(await callsOf(["explore", "-"], { stdin: "marker" }), /^start bind( thread)*$/);
  },
);

Deno.test("the cache is tidied, though the sandbox cannot reach other indexes", { ignore }, async () => {
  using project = new Project({ "a.txt": "marker\n", "../gone/b.txt": "marker\n" });
  await project.run(["explore", "../gone", "marker"]);
  project.remove("../gone");
  await project.run(["status"]);
  assert.deepEqual(readdirSync(project.cache).filter((name) => name.startsWith("gone-")), []);
});

Deno.test("a server follows a git configuration and a work dir that are replaced", { ignore }, async () => {
  const files = Array.from({ length: 3000 }, (_, i) => [`../next/f${i}.txt`, `${i === 2999 ? "marker" : "filler"}\n`]);
  using project = new Project({ "a.txt": "marker\n", "b.txt": "marker\n", "../home/.gitconfig": "" });
  project.write({ "../ignore": "b.txt\n", ...Object.fromEntries(files) });
  project.git("init", "-q");
  await using mcp = await connectMcp(project, { words: ["--work-dir", project.root] });
  const holders = async () => (await mcp.call("grep", { pattern: "marker" })).text.match(/^\w+\.txt/gm);
  assert.deepEqual(await holders(), ["a.txt", "b.txt"]);
  // Git writes a new file and renames it.
  project.git("config", "--global", "core.excludesFile", project.path("../ignore"));
  assert.deepEqual(await holders(), ["a.txt"]);
  renameSync(project.root, project.path("../former"));
  renameSync(project.path("../next"), project.root);
  assert.deepEqual(await holders(), ["f2999.txt"]);
});

Deno.test("a daemon watches, and sees another process write through a memory mapping", { ignore }, async () => {
  using project = new Project({ "a.txt": "aaaaa" });
  await using mapped = mapInChild(project.path("a.txt"));
  await mapped.write("bbbbb");
  await project.run(["daemon", "start"]);
  try {
    // A file that changed in the last three seconds is read in every query, whatever the watcher says.
    await project.run(["explore", "bbbbb"]);
    await new Promise((resolve) => setTimeout(resolve, 4000));
    await project.run(["explore", "bbbbb"]);
    assert.match((await project.json(["daemon", "status"])).freshness, /watch/);
    assert.equal((await project.json(["status"])).sandbox.kind, "landlock");
    await mapped.write("ccccc");
    assert.match((await project.run(["explore", "ccccc"])).stdout, /^a\.txt:1/);
  } finally {
    await project.run(["daemon", "stop"]);
  }
});

Deno.test("after a restart, a server still reaches other worktrees", { ignore: ignore || !HAS_STRACE }, async () => {
  using project = committedProject();
  const worktree = addWorktree(project, "../linked");
  const [command, ...args] = [...onKernel("retval=4"), "mcp"];
  await using mcp = await connectMcp(project, { launch: { command, args } });
  assert.equal((await mcp.call("grep", { pattern: "place", worktree })).text, "app/a.py:1:place = 'linked'\n");
});

Deno.test("a command ends where an outer sandbox forbids socket calls", { ignore: ignore || !HAS_STRACE }, async () => {
  using project = new Project({ "a.txt": "marker\n" });
  for (const call of ["shutdown", "socketpair"]) {
    const program = ["strace", "-o", "/dev/null", "-e", `inject=${call}:error=EPERM`, ...PROGRAM];
    assert.match((await project.run(["explore", "marker"], { program })).stdout, /^a\.txt:1/);
  }
});
