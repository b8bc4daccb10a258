/** A resident process sees real mounts. It runs in a mount namespace of its own, where the system permits one. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { PROGRAM, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

const UNSHARE = ["unshare", "--user", "--map-root-user", "--mount"];
const ignore = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "mount", "-t", "tmpfs", "none", "/tmp"]).status !== 0;

Deno.test("the daemon sees what is mounted, written and unmounted in its work dir", { ignore }, async () => {
  using project = new Project({
    "a.py": "word = 1\n",
    "lib/b.py": "word = 2\n",
    "../other/c.py": "word = 3\n",
    "../other.py": "word = 4\n",
  });
  const options = { cwd: project.root, env: project.env, program: [...UNSHARE, ...PROGRAM] };
  const daemon = start(["daemon", "run"], options);
  const enter = ["--target", `${daemon.pid}`, "--user", "--mount", "--preserve-credentials"];
  /** Runs a script in the daemon's namespace, once the daemon relies on its watches, and asks at once. */
  const after = async (script) => {
    const grep = async () => (await project.run(["grep", "-N", "word"])).stdout.match(/\d/g).join("");
    while (!/watching the folders/.test((await project.run(["daemon", "status"])).stdout)) await grep();
    await grep();
    execFileSync("nsenter", [...enter, "sh", "-ec", `cd ${project.root}; ${script}`]);
    return grep();
  };
  try {
    assert.equal(await after("mount --bind ../other lib"), "13");
    assert.equal(await after("umount lib; mount -t tmpfs none lib; echo word = 5 >lib/d.py"), "15");
    assert.equal(await after("umount lib; mount --bind ../other.py a.py"), "42");
    assert.equal(await after("echo word = 6 >>../other.py"), "462");
  } finally {
    daemon.kill();
    await daemon.output();
  }
});
