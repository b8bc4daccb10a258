/** The script that runs `deno compile`, on a one-line program. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Project } from "./support/project.ts";

const SCRIPT = fileURLToPath(new URL("../scripts/compile.ts", import.meta.url));

Deno.test("the compiled binary has no code cache", { ignore: process.platform !== "linux" }, () => {
  using project = new Project({ "dist/fastcontext.js": "console.log(1);\n" });
  // Deno itself stands in for the runtime that it would download.
  const env = { ...process.env, DENORT_BIN: Deno.execPath() };
  const { status, stderr } = spawnSync(Deno.execPath(), ["run", "-A", "--no-config", SCRIPT], {
    cwd: project.root,
    env,
  });
  assert.equal(status, 0, String(stderr));
  // Deno writes its settings into the binary as JSON, and the runtime opens a code cache only if this key is set.
  assert.ok(readFileSync(project.path("dist/fastcontext")).includes('"code_cache_key":null'));
});
