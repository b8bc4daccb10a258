/** After any changes, every kind of index answers as a new one does. */
import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync, utimesSync } from "node:fs";
import * as fc from "fast-check";
import { OPERATIONS } from "../src/core/table.ts";
import { Index } from "../src/index/index.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { answerOf, awaitTick, openIndex, settledClock } from "./support/index.ts";
import { Project, utf16 } from "./support/project.ts";
import { runs } from "./support/runs.ts";

// The names have one length, so that most edits keep a file's size.
const name = fc.constantFrom("load_cart", "save_cart", "drop_item", "list_item");
const folder = fc.constantFrom("shop", "core", "tests");
const path = fc.tuple(folder, fc.constantFrom("cart.py", "item.py", "sub/test_cart.py")).map((parts) =>
  parts.join("/")
);
const code = fc.tuple(name, name, fc.constantFrom("shop", "core")).map(([defined, called, module]) =>
  `from ${module}.cart import ${called}\n\ndef ${defined}(order):\n    return eval(${called}(order))\n`
);
const content = fc.oneof(
  { weight: 6, arbitrary: code },
  code.map(utf16),
  code.map((text) => `\0${text.slice(1)}`),
  fc.constantFrom("", "-----BEGIN PRIVATE KEY-----\nload_cart\n"),
);

/** Each step returns the paths that a watcher would report. */
const STEPS = {
  write(project, path, content) {
    const isNew = !existsSync(project.path(path));
    const made = path.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/"))
      .filter((part) => isNew && !existsSync(project.path(part)));
    project.write({ [path]: content });
    return [path, ...made];
  },
  touch: (project, path) =>
    existsSync(project.path(path)) ? STEPS.write(project, path, readFileSync(project.path(path))) : [],
  remove(project, path) {
    project.remove(path);
    return [path];
  },
  swap(project, first, second) {
    if (first === second || ![first, second].every((path) => existsSync(project.path(path)))) return [];
    for (const [from, to] of [[first, "moved"], [second, first], ["moved", second]]) {
      renameSync(project.path(from), project.path(to));
    }
    return [first, second, "moved"];
  },
};

const step = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(fc.constant("write"), path, content) },
  fc.tuple(fc.constantFrom("touch", "remove"), path),
  fc.tuple(fc.constant("remove"), folder),
  fc.tuple(fc.constant("write"), fc.constant(".ignore"), fc.constantFrom("core/\n", "item.py\n", "")),
  fc.tuple(fc.constant("swap"), path, path),
  fc.tuple(fc.constant("swap"), folder, folder),
);

const REQUESTS = [
  // These check only some files, and must leave the other changes for later questions to find.
  ["grep", { pattern: "save_cart", paths: ["shop"] }],
  ["grep", { pattern: "\\w+\\(\\w+\\)" }],
  ["glob", { pattern: "item.*" }],
  ["grep", { pattern: "load_cart", glob: ["cart.*"] }],
  ["explore", { query: "where is the cart loaded", json: true }],
  ["explore", { query: "understand function: save_cart" }],
  ["explore", { query: "lsit item" }],
  ["grep", { pattern: "load_cart" }],
  ["grep", { pattern: "rop_it" }],
  ["outline", { path: "shop/cart.py" }],
  ["def", { name: "load_cart" }],
  ["callers", { name: "save_cart" }],
  ["refs", { name: "save_cart" }],
  ["impact", { subjects: ["load_cart"] }],
  ["callees", { name: "drop_item" }],
  ["trace", { from: "load_cart", to: "list_item" }],
  ["imports", { path: "core/item.py" }],
  ["importers", { path: "shop/cart.py" }],
  ["tests", { subject: "load_cart" }],
  ["audit", {}],
  ["map", {}],
].filter(([name]) => OPERATIONS.some((operation) => operation.name === name));

async function answersOf(index) {
  const answers = [];
  for (const [operation, args] of REQUESTS) answers.push(await answerOf(index, operation, args));
  return answers;
}

function staysFresh(isSettled) {
  const files = fc.array(fc.tuple(path, code), { minLength: 6, maxLength: 12 });
  const rounds = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 5 });
  return fc.asyncProperty(files, rounds, async (files, rounds) => {
    using project = new Project(Object.fromEntries(files));
    using sharing = openIndex(project);
    using watching = openIndex(project, { cache: false });
    const reported = [];
    watching.feed = { take: () => ({ suspects: new Set(reported.splice(0)), written: new Set() }), follow() {} };
    for (const [round, steps] of [[], ...rounds].entries()) {
      for (const [name, ...args] of steps) reported.push(...STEPS[name](project, ...args));
      if (isSettled) awaitTick(project);
      using fresh = openIndex(project, { cache: false });
      using reopened = openIndex(project);
      await fresh.use(() => {});
      const expected = await answersOf(fresh);
      // The two that share a file take turns at finding the changes.
      for (const index of round % 2 ? [reopened, sharing, watching] : [sharing, reopened, watching]) {
        assert.deepEqual(await answersOf(index), expected);
      }
    }
  });
}

Deno.test("answers stay fresh when files change within a tick of being read", async () => {
  await fc.assert(staysFresh(false), runs(3));
});

Deno.test("answers stay fresh when only stamps tell what changed", async () => {
  using _clock = settledClock();
  await fc.assert(staysFresh(true), runs(6));
});

Deno.test("an edit that keeps a file's size and modification time is seen", async () => {
  using project = new Project();
  using _clock = settledClock();
  using index = openIndex(project);
  for (const word of ["before", "afters"]) {
    project.write({ "a.txt": word });
    utimesSync(project.path("a.txt"), 1000, 1000);
    assert.equal((await index.use((snapshot) => snapshot.mentions(word))).length, 1);
    if (word === "before") awaitTick(project, "ctime");
  }
});

Deno.test("a long run of edits leaves few segments", async () => {
  using project = new Project();
  using index = openIndex(project);
  for (let i = 0; i < 64; i++) {
    project.write({ [`m${i}.txt`]: `word${i}`, "m0.txt": `edit${i}` });
    await index.use(({ paths, catalog }) => {
      assert.equal(paths.length, i + 1);
      assert.ok(catalog.segments.length <= 8, `${catalog.segments.length} segments`);
    });
  }
});

Deno.test("a tree that several threads index and check shows each edit", async () => {
  const paths = Array.from({ length: 16_500 }, (_, i) => `d${i % 10}/${i}.txt`).sort();
  using project = new Project(Object.fromEntries(paths.map((path) => [path, "before"])));
  using _clock = settledClock();
  using index = openIndex(project);
  const holding = (word) => index.use((snapshot) => snapshot.mentions(word).map(({ path }) => path));
  awaitTick(project);
  assert.deepEqual(await holding("before"), paths);
  // A worker keeps the real clock, so its files settle only now.
  await holding("before");
  const edited = paths.filter((_, i) => i % 1000 === 499);
  project.write(Object.fromEntries(edited.map((path) => [path, "afters"])));
  assert.deepEqual(await holding("afters"), edited);
});

Deno.test("a snapshot keeps its files when a later check finds them edited", async () => {
  using project = new Project({ "shop/tax.py": "rate = 1\n" });
  const index = new Index(Workspace.open(project.root), { settings: project.settings });
  await index.use(async (old) => {
    Deno.writeTextFileSync(`${project.root}/shop/tax.py`, "rate = 20\n");
    await index.use(() => {});
    assert.ok(old.has("shop/tax.py"));
    assert.ok(old.catalog.holdsBelow("shop/"));
  });
  index.close();
});
