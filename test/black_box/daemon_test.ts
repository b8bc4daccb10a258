/** The daemon, and the commands that use it. */
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { assertRefused, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

const ignore = process.platform === "win32";
const FILES = { "shop/tax.py": "def due(amount):\n    return amount\n", ".env": "TOKEN=dummy\n" };
const LOG = Array.from({ length: 100_000 }, (_, i) => `entry ${i} of the journal, in Zürich\n`).join("");

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container nothing may reap an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

async function untilGone(pid) {
  for (let waits = 0; isRunning(pid); waits++) {
    assert.ok(waits < 1500, `process ${pid} is still running`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function startDaemon(project, words = [], options = {}) {
  const status = await project.json(["daemon", "start", ...words], options);
  const kill = async () => {
    if (isRunning(status.pid)) process.kill(status.pid, "SIGKILL");
    await untilGone(status.pid);
  };
  const queries = async () => (await project.json(["daemon", "status"], options)).queries;
  return { ...status, kill, queries, [Symbol.asyncDispose]: kill };
}

/** Starts a command, reads its first output, and runs `meanwhile` before reading the rest. */
async function interrupted(project, words, meanwhile) {
  const child = start(words, { cwd: project.root, env: project.env });
  await child.stdin.close();
  let stdout = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (stdout === "" && await meanwhile() === "close") break;
    stdout += text;
  }
  return { stdout, stderr: await new Response(child.stderr).text(), status: (await child.status).code };
}

Deno.test("commands print the same through the daemon, which never starts unasked", { ignore }, async () => {
  using project = new Project({ ...FILES, "log.txt": LOG });
  const commands = [
    ["explore", "where is due"],
    ["grep", "journal"],
    ["grep", "kafka", "--work-dir", "shop/.."],
    ["glob", "*.py", "--json"],
    ["read", "missing.py"],
  ];
  const runAll = () => Promise.all(commands.map((words) => project.run(words)));
  const alone = await runAll();
  assert.equal((await project.run(["daemon", "status"])).status, 1);

  await using daemon = await startDaemon(project);
  assert.deepEqual([daemon.socket, dirname(daemon.socket)].map((path) => statSync(path).mode & 0o077), [0, 0]);
  assert.deepEqual(await runAll(), alone);
  assert.equal(await daemon.queries(), commands.length);

  await project.run(["grep", "due", "--no-cache"]);
  await project.run(["grep", "due"], { env: { GIT_CONFIG_GLOBAL: join(project.home, "other") } });
  assert.match((await project.run(["clean"])).stdout, /removed 1 index/);
  assert.equal(await daemon.queries(), commands.length);
  project.write({ "shop/tax.py": "def owed(): pass\n" });
  assert.equal((await project.run(["grep", "owed"])).stdout, "shop/tax.py:1:def owed(): pass\n");

  assert.equal((await project.run(["daemon", "stop"])).status, 0);
  await untilGone(daemon.pid);
  assert.equal(existsSync(daemon.socket), false);
});

Deno.test("a daemon that dies in the middle of an answer is an error, and before it is none", { ignore }, async () => {
  using project = new Project({ "log.txt": LOG });
  const words = ["grep", "journal"];
  const alone = await project.run(words);
  await using daemon = await startDaemon(project);
  assert.deepEqual(await interrupted(project, words, () => "close"), { status: 0, stdout: "", stderr: "" });
  const { status, stdout, stderr } = await interrupted(project, words, daemon.kill);
  assertRefused({ status, stderr, stdout: "" }, /stopped in the middle of its answer/);
  assert.ok(alone.stdout.startsWith(stdout));

  // Its socket is still there.
  assert.deepEqual(await project.run(words), alone);

  // This stand-in takes each call and goes away without a word.
  rmSync(daemon.socket);
  const silent = createServer((connection) => connection.once("data", () => connection.destroy()));
  await new Promise((resolve) => silent.listen(daemon.socket, resolve));
  const fallback = await project.run(words);
  await new Promise((resolve) => silent.close(resolve));
  assert.deepEqual(fallback, alone);
});

Deno.test("two starts at once leave one daemon, even in a deep cache folder", { ignore }, async () => {
  using project = new Project(FILES);
  project.env.FASTCONTEXT_CACHE_DIR = join(project.cache, "deep".repeat(40));
  const starts = await Promise.all([startDaemon(project), startDaemon(project)]);
  await using _first = starts[0];
  await using _second = starts[1];
  assert.equal((await project.run(["grep", "-l", "due", "--work-dir", "."])).stdout, "shop/tax.py\n");
  await using survivor = await startDaemon(project);
  for (const { pid } of starts) if (pid !== survivor.pid) await untilGone(pid);
  const before = await survivor.queries();
  await project.run(["glob", "*.py"]);
  assert.equal(await survivor.queries(), before + 1);
});

Deno.test("it exits when idle, when its work dir goes, and when other settings replace it", { ignore }, async () => {
  using idle = new Project(FILES);
  using removed = new Project(FILES);
  await using idler = await startDaemon(idle, ["--idle", "1"]);
  await using replaced = await startDaemon(removed);
  await using orphan = await startDaemon(removed, [], { env: { GIT_CONFIG_GLOBAL: join(removed.home, "other") } });
  assert.equal((await removed.json(["daemon", "status"])).usable, false);
  rmSync(removed.root, { recursive: true });
  for (const { pid } of [idler, replaced, orphan]) await untilGone(pid);
  assert.deepEqual([idler.socket, orphan.socket].filter(existsSync), []);
  assertRefused(
    await idle.run(["daemon", "start"], { env: { FASTCONTEXT_CACHE_DIR: "cache" } }),
    /outside the work dir/,
  );
});

Deno.test("a burst of changes is all in the next answer", { ignore: process.platform !== "linux" }, async () => {
  // Their names do not fit in the sandbox's usual reply.
  const filled = (text) => Object.fromEntries(Array.from({ length: 1200 }, (_, i) => [`${"n".repeat(200)}${i}`, text]));
  using project = new Project(filled("horse\n"));
  await using _daemon = await startDaemon(project);
  // Younger files are read again whatever the watcher says.
  await new Promise((resolve) => setTimeout(resolve, 4100));
  do await project.run(["grep", "zebra"]); while (
    !/^watching/.test((await project.json(["daemon", "status"])).freshness)
  );
  await project.run(["grep", "zebra"]);
  project.write(filled("zebra\n"));
  assert.equal((await project.json(["grep", "-l", "zebra"])).results.length, 1200);
});
