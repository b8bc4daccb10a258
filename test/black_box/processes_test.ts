/** Several processes on one index, kills, and limits of the system. `scripts/stress.ts` does the same at length. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { PROGRAM, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

const QUESTION = ["explore", "word7x3"];

function wordyProject() {
  const text = (file) => Array.from({ length: 300 }, (_, i) => `word${file}x${i}\n`).join("");
  return new Project(Object.fromEntries(Array.from({ length: 200 }, (_, file) => [`f${file}.txt`, text(file)])));
}

function assertAnswers({ status, stdout, stderr }) {
  assert.match(stdout, /f7\.txt:/, stderr);
  assert.equal(status, 0);
}

Deno.test("eight processes answer alike, though the one that was building is killed", async () => {
  using project = wordyProject();
  const writer = start(QUESTION, { cwd: project.root, env: project.env });
  let isRunning = true;
  const ended = writer.output().then(() => isRunning = false);
  const hasJournal = () => readdirSync(project.cache, { recursive: true }).some((path) => path.endsWith("-journal"));
  while (isRunning && !(existsSync(project.cache) && hasJournal())) await new Promise((resolve) => setTimeout(resolve));
  const others = Array.from({ length: 8 }, () => project.run(QUESTION));
  if (isRunning) writer.kill("SIGKILL");
  await Promise.all([ended, writer.stdin.close()]);
  const results = await Promise.all(others);
  assertAnswers(results[0]);
  for (const { status, stdout } of results) assert.deepEqual([status, stdout], [0, results[0].stdout]);
});

Deno.test("an index that does not fit on the disk gives way to memory", async () => {
  using project = wordyProject();
  // Past this limit a write fails as it does on a full disk.
  const limited = ["-c", `trap '' XFSZ; ulimit -f 128; exec "$@"`, "sh", ...PROGRAM, ...QUESTION];
  const env = { ...Deno.env.toObject(), ...project.env };
  assertAnswers(spawnSync("sh", limited, { cwd: project.root, env, encoding: "utf8" }));
  assertAnswers(await project.run(QUESTION));
});
