import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { assertRefused } from "../support/program.ts";
import { Project, utf16 } from "../support/project.ts";
import { shop } from "../support/shop.ts";

const QUESTIONS = [
  ["find DB connection patterns", "PATTERN", "shop/db/pool.py:6"],
  ["find all imports in main.py", "IMPORTS", "main.py:1"],
  ["import pathlib", "IMPORTS", "main.py:1"],
  ["understand function: calibrate()", "FUNCTION", "shop/sensor.py:8"],
  ["class FastContext", "FUNCTION", "web/src/client.ts:1"],
  ["audit security: eval, exec, shell", "SECURITY", "shop/jobs/worker.py:11"],
];

Deno.test("each type of question gets its answer first", async () => {
  using project = shop();
  for (const [query, type, first] of QUESTIONS) {
    const { queryType, results } = await project.json(["explore", project.root, query]);
    assert.deepEqual([queryType, results[0].file], [type, first], query);
  }
  assert.match((await project.run(["explore", "where are the tests?"])).stdout, /^tests\//);
  assert.equal((await project.run(["query-type", "find the latest order"])).stdout, "PATTERN\n");
});

Deno.test("cold, warm, uncached and from stdin give the same bytes, and nothing is written in the work dir", async () => {
  using project = shop();
  const before = readdirSync(project.root, { recursive: true });
  const query = "how are passwords hashed";
  const uncached = await project.run(["explore", query, "--no-cache"]);
  assert.ok(!existsSync(project.cache));
  assert.match(
    uncached.stdout,
    /^shop\/auth\/passwords.py:5-6 hash_password .*\n5\|def hash_password\(password, salt\):\n/,
  );
  assert.deepEqual(await project.run(["explore", query]), uncached);
  assert.deepEqual(await project.run(["explore", "-"], { stdin: utf16(`${query}\r\n`) }), uncached);
  assert.deepEqual(readdirSync(project.root, { recursive: true }), before);
  if (Deno.build.os !== "windows") assert.equal(statSync(project.cache).mode & 0o077, 0);
});

Deno.test("an unwritable cache changes nothing", async () => {
  using project = shop();
  writeFileSync(project.cache, "a file where the folder should be");
  assert.equal((await project.json(["explore", "discount coupon"])).results[0].path, "shop/pricing.py");
});

Deno.test("limits hold, and what was cut is counted", async () => {
  const files = Array.from({ length: 40 }, (_, i) => [`m${i}.py`, `def ship_parcel_${i}():\n    ship(parcel)\n`]);
  using project = new Project(Object.fromEntries(files));
  assert.ok((await project.run(["explore", "ship a parcel"])).stdout.length <= 2048);
  const { stdout } = await project.run(["callers", "ship", "--max-tokens", "100"]);
  assert.ok(stdout.length <= 400);
  assert.match(stdout, /\d+ of 40 shown/);
  assert.equal((await project.json(["explore", "ship a parcel", "--max-results", "3"])).results.length, 3);
});

Deno.test("text from files can neither drive a terminal, forge a citation nor leave its Markdown block", {
  ignore: Deno.build.os === "windows",
}, async () => {
  using project = new Project({ "a\nforged.py:1-9 x.py": "def gauge():\n    return '\x1b[2J\r```\u2028gauge'\n" });
  for (const format of ["compact", "markdown", "json"]) {
    const { stdout } = await project.run(["explore", "gauge return", "--format", format]);
    assert.doesNotMatch(stdout, /[^\n\P{Cc}]|\u2028|^forged/mu);
    if (format === "markdown") assert.match(stdout, /^ {2}````\n[^]*\n {2}````\n/m);
  }
  const cited = (await project.run(["explore", "gauge return"])).stdout.match(/^.*\.py:1-2/)[0];
  assert.match((await project.run(["read", cited])).stdout, /^1\|def gauge/);
});

Deno.test("nothing found is status 1, and bad input one line and status 2", async () => {
  using project = shop();
  assert.deepEqual(await project.run(["explore", "kafka rebalance"]), {
    status: 1,
    stdout: "note: no file contains: kafka, rebalance\n",
    stderr: "",
  });
  assertRefused(await project.run(["explore", "missing", "x"]), /"missing" does not exist/);
  assertRefused(await project.run(["explore", " "]), /QUERY is empty/);
  assertRefused(await project.run(["explore", "x", "--frobnicate"]), /unknown option --frobnicate/);
  assertRefused(await project.run(["explore", "x", "--max-results", "many"]), /--max-results takes a whole number/);
  assertRefused(await project.run(["outline", "../home"]), /outside the work dir/);
  assertRefused(await project.run(["frobnicate"]), /unknown command/);
});
