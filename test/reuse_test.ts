/** A new worktree or a subfolder starts from what related indexes know, and answers as if it had started from nothing. */
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { relatedIndexesOf } from "../src/index/cache/related.ts";
import { inFileName, inFolder, termsOfSpelling } from "../src/index/tokens/terms.ts";
import { answerOf, openIndex, settledClock } from "./support/index.ts";
import { Project } from "./support/project.ts";

const module = (name) => `def ${name}_total(order):\n    return due(order) + ${name}_rate\n`;
const FILES = {
  "app/outside.py": "def clandestine_total(): due(1)\n",
  "shop/billing.py": "def due(order):\n    return order.total\n",
  "shop/shop/cart.py": module("cart"),
  "shop/shop/deep/shop/tax.py": module("tax"),
  "shop/shop/deep/fee.py": module("fee"),
  "shop/logo.png": new Uint8Array([0, 1, 2]),
  "shop/.env": "KEY=1\n",
  "shop_other/next.py": module("clandestine"),
  "tests/helpers.py": module("helper"),
  "tests/made.py": `# @generated\n${module("made")}`,
  "tests/test_due.py": module("test"),
};
const QUESTIONS = [
  ["explore", { query: "where is the shop's total due" }],
  ["explore", { query: "clandestin totals" }],
  ["def", { name: "clandestine_total" }],
  ["callers", { name: "due" }],
  ["grep", { pattern: "_tota" }],
  ["glob", { pattern: "**" }],
  ["map", {}],
];
const TERMS = ["shop", "deep", "tests", "due", "total", "clandestine", "edited"].flatMap(termsOfSpelling)
  .flatMap((term) => [term, inFolder(term), inFileName(term)]);

/** What the index has on each file and on some terms, and what it answers. */
async function contentsOf(index) {
  const contents = await index.use(({ catalog, paths }) => [
    catalog.counts,
    catalog.totalWords,
    paths.map((path) => [path, catalog.roleOf(catalog.find(path))]),
    TERMS.map((term) => {
      const found = catalog.postings([term]);
      const describe = (_, i) => `${catalog.paths[found.file(i)]} ${found.count(i)} ${found.looksDeclared(i)}`;
      return Array.from({ length: found.length }, describe).sort();
    }),
  ]);
  for (const [operation, args] of QUESTIONS) contents.push(await answerOf(index, operation, args));
  return contents;
}

/** Indexes and parses all of a work dir, compares it with a cold index, and returns how many files each step took. */
async function workFor(project, root) {
  using index = openIndex(project, { root });
  using cold = openIndex(project, { root, cache: false });
  const work = { indexing: 0, parsing: 0 };
  const onProgress = ({ activity, total }) => work[activity] = total;
  await index.use((snapshot) => snapshot.outlines(snapshot.paths), { onProgress });
  assert.deepEqual(await contentsOf(index), await contentsOf(cold));
  return work;
}

function addWorktree(project, name) {
  if (!project.isCommitted) {
    for (const args of [["init"], ["add", "."], ["commit", "-m", "all"]]) {
      project.git(...args);
    }
  }
  project.isCommitted = true;
  project.git("worktree", "add", `../${name}`);
  return `${project.scratch}/${name}`;
}

Deno.test("a new worktree indexes and parses only the files that differ", async () => {
  using project = new Project(FILES);
  const [first, second] = [addWorktree(project, "first"), addWorktree(project, "second")];
  project.write({ "../first/untracked.py": module("clandestine") });
  assert.deepEqual(await workFor(project, first), { indexing: 12, parsing: 10 });
  // The edit keeps the size.
  project.write({ "../second/shop/shop/cart.py": module("cart").replace("return", "edited") });
  project.remove("../second/tests/helpers.py");
  assert.deepEqual(await workFor(project, second), { indexing: 1, parsing: 1 });
  // The words come from the latest worktree, which lacks two of the files. Their facts come from the first.
  assert.deepEqual(await workFor(project, project.root), { indexing: 2, parsing: 0 });
  assert.deepEqual(await workFor(project, `${addWorktree(project, "third")}/tests`), { indexing: 0, parsing: 0 });
});

for (const isSettled of [false, true]) {
  Deno.test(`a subfolder reuses the index above it, and shows nothing else of it (settled: ${isSettled})`, async () => {
    using project = new Project(FILES);
    using _clock = isSettled ? settledClock() : undefined;
    await workFor(project, project.root);
    // Each of the first three is copied from the one before it.
    for (const folder of ["shop", "shop/shop", "shop/shop/deep", "tests"]) {
      assert.deepEqual(await workFor(project, project.path(folder)), { indexing: 0, parsing: 0 }, folder);
    }
    project.write({ "shop/new.py": module("edited") });
    assert.deepEqual(await workFor(project, project.path("shop")), { indexing: 1, parsing: 1 });
  });
}

Deno.test("a file that only the other work dir may show stays withheld", async () => {
  using project = new Project({ ...FILES, "conf/local": "clandestine_total=1\n" });
  const worktree = addWorktree(project, "other");
  symlinkSync("conf/local", `${worktree}/.env`);
  await workFor(project, project.root);
  assert.deepEqual(await workFor(project, worktree), { indexing: 0, parsing: 0 });
});

Deno.test("a related index that is locked or damaged is passed over, and left alone", async () => {
  using project = new Project(FILES);
  await workFor(project, project.root);
  const { file } = openIndex(project);
  const database = new DatabaseSync(file);
  database.exec("BEGIN EXCLUSIVE");
  assert.deepEqual(await workFor(project, project.path("tests")), { indexing: 3, parsing: 3 });
  database.close();
  writeFileSync(file, "no database");
  assert.deepEqual(await workFor(project, project.path("shop")), { indexing: 6, parsing: 4 });
  assert.equal(readFileSync(file, "utf8"), "no database");
});

Deno.test("a folder that only claims to be a worktree has no related index", async () => {
  using project = new Project(FILES);
  const worktree = addWorktree(project, "real");
  await workFor(project, project.root);
  project.write({ "../copy/.git": readFileSync(`${worktree}/.git`) });
  assert.equal(relatedIndexesOf(worktree, project.settings).length, 1);
  assert.deepEqual(relatedIndexesOf(`${project.scratch}/copy`, project.settings), []);
});
