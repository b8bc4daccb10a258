/** Whatever happened to the stored index, the next answer is right. */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { encodeOutline } from "../src/index/facts/facts_format.ts";
import { keyOf } from "../src/index/facts/facts_keys.ts";
import { Store } from "../src/index/store/store.ts";
import { digestOfText } from "../src/workspace/digest.ts";
import { answerOf, openIndex, settledClock } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

const FILES = Object.fromEntries(
  Array.from(
    { length: 20 },
    (_, i) => [`pkg${i % 4}/m${i}.py`, `def step${i}(cart):\n    return step${i + 1}(cart)\n`],
  ),
);

async function answersOf(index) {
  return [
    await answerOf(index, "explore", { query: "understand function: step7" }),
    await answerOf(index, "callers", { name: "step3" }),
    await answerOf(index, "grep", { pattern: "tep1" }),
  ];
}

async function coldAnswersOf(project, options) {
  using index = openIndex(project, options);
  return await answersOf(index);
}

Deno.test("an index that is cut short or has wrong bytes is rebuilt", async () => {
  using _clock = settledClock();
  using project = new Project(FILES);
  const expected = await coldAnswersOf(project);
  assert.match(expected[0], /pkg3\/m7\.py/);
  const { file } = openIndex(project);
  const sound = new Uint8Array(readFileSync(file));
  const used = [...sound.keys()].filter((offset) => sound[offset] !== 0);
  const offset = fc.oneof(fc.nat(99), fc.nat(used.length - 1).map((i) => used[i]));
  const flips = fc.array(fc.tuple(offset, fc.integer({ min: 1, max: 255 })), { maxLength: 6 });
  const length = fc.oneof({ weight: 3, arbitrary: fc.constant(sound.length) }, fc.nat(sound.length));
  await fc.assert(
    fc.asyncProperty(flips, length, async (flips, length) => {
      const damaged = sound.slice(0, length);
      for (const [offset, bits] of flips) damaged[offset] ^= bits;
      writeFileSync(file, damaged);
      using index = openIndex(project);
      assert.deepEqual(await answersOf(index), expected);
      assert.equal(index.file, file, "the index gave way to memory");
    }),
    runs(60),
  );
});

Deno.test("facts of another release are not used", async () => {
  using project = new Project(FILES);
  const expected = await coldAnswersOf(project);
  using index = openIndex(project);
  const path = "pkg3/m7.py";
  const digest = await index.use((snapshot) => snapshot.digestOf(path));
  const store = new Store(index.file);
  store.put(keyOf("outline", path), digestOfText("older", digest), encodeOutline({ definitions: [], imports: [] }));
  store.close();
  assert.deepEqual(await answersOf(index), expected);
});

Deno.test("a cache that cannot be made, or that lies in the work dir, gives way to memory", async () => {
  using project = new Project({ ...FILES, "../blocked": "a file" });
  const expected = await coldAnswersOf(project, { cache: false });
  for (const cacheDir of [`${project.scratch}/blocked/cache`, project.path("cache"), undefined]) {
    assert.deepEqual(await coldAnswersOf(project, { settings: { ...project.settings, cacheDir } }), expected);
  }
  assert.deepEqual([project.cache, project.path("cache")].filter(existsSync), []);
});

Deno.test("the cache is private", async () => {
  using project = new Project(FILES);
  await coldAnswersOf(project);
  assert.equal(statSync(`${project.cache}/${readdirSync(project.cache)[0]}`).mode & 0o077, 0);
});

Deno.test("open indexes move to a new file when theirs is deleted", async () => {
  using project = new Project(FILES);
  using first = openIndex(project);
  using second = openIndex(project);
  for (const index of [first, second]) await answersOf(index);
  rmSync(project.cache, { recursive: true });
  const files = [];
  for (const [i, index] of [first, second, first].entries()) {
    project.write({ [`new${i}.py`]: "step3()\n" });
    assert.deepEqual(await answersOf(index), await coldAnswersOf(project, { cache: false }));
    files.push(statSync(index.file).ino);
  }
  assert.equal(new Set(files).size, 1);
});

Deno.test("queries that overlap with edits all answer, and the index stays on disk", async () => {
  using project = new Project(FILES);
  using index = openIndex(project);
  const pending = [];
  for (let i = 0; i < 20; i++) {
    project.write({ "pkg0/m0.py": `def step0():\n    return ${i}\n` });
    pending.push(answerOf(index, "callers", { name: "step3" }));
    await new Promise((resolve) => setTimeout(resolve));
  }
  for (const answer of await Promise.all(pending)) assert.match(answer, /pkg2\/m2\.py/);
  assert.ok(index.file);
});
