/** The cache stays bounded, and keeps each user's index to that user. */
import assert from "node:assert/strict";
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { host } from "../src/host/mod.ts";
import { tidyCache } from "../src/index/cache/tidy_cache.ts";
import { answerOf, openIndex } from "./support/index.ts";
import { assertRefused } from "./support/program.ts";
import { Project } from "./support/project.ts";

const TREES = { "a/m.py": "def due(): pass\n", "b/m.py": "", "c/m.py": "", "d/m.py": "" };
const NOBODY = 65534;

const indexed = (project) => readdirSync(project.cache).map((name) => name.split("-")[0]).sort();

/** Builds the index of a folder of the project, as if it was last used some hours ago, and leaves it open. */
async function build(project, name, hoursAgo = 0) {
  const index = openIndex(project, { root: project.path(name) });
  await index.use(() => {});
  const time = new Date(Date.now() - hoursAgo * 3600_000);
  utimesSync(`${dirname(index.file)}/work-dir`, time, time);
  return index;
}

Deno.test("the program removes the index of a work dir that has gone, unless it is open", async () => {
  using project = new Project(TREES);
  (await build(project, "a", 1)).close();
  (await build(project, "b")).close();
  const open = await build(project, "c");
  project.remove("b");
  project.remove("c");
  await project.json(["def", "due", "--work-dir", "a"]);
  assert.deepEqual(indexed(project), ["a", "c"]);

  open.close();
  await project.json(["def", "due", "--work-dir", "a"]);
  assert.deepEqual(indexed(project), ["a", "c"], "a query within a minute of the last does no tidying");
  await project.json(["def", "due", "--work-dir", "d"]);
  assert.deepEqual(indexed(project), ["a", "d"]);
});

Deno.test("over its limit, the cache loses the least recently used indexes that are not open", async () => {
  using project = new Project(TREES);
  using oldest = await build(project, "c", 4);
  for (const [name, hoursAgo] of [["a", 1], ["b", 3], ["d", 2]]) (await build(project, name, hoursAgo)).close();
  const size = statSync(oldest.file).size / 2 ** 20;
  tidyCache({ ...project.settings, cacheLimitMiB: 3.5 * size });
  assert.deepEqual(indexed(project), ["a", "c", "d"]);
  await project.json(["status", "--work-dir", "d"], { env: { FASTCONTEXT_CACHE_MAX_MB: "0" } });
  assert.deepEqual(indexed(project), ["c", "d"]);
  assertRefused(await project.run(["status"], { env: { FASTCONTEXT_CACHE_MAX_MB: "lots" } }), /CACHE_MAX_MB/);
});

Deno.test("an index that names no work dir goes after a day, and nothing else in the cache folder is touched", () => {
  using project = new Project({
    "../cache/old-0123456789abcd/index.db": "x",
    "../cache/new-0123456789abcd/index.db": "x",
    "../cache/other-0123456789abcd/notes.txt": "x",
    "../cache/mine/index.db": "x",
  });
  for (const folder of ["old-0123456789abcd", "mine"]) utimesSync(`${project.cache}/${folder}/index.db`, 0, 0);
  tidyCache(project.settings);
  assert.deepEqual(indexed(project), ["mine", "new", "other"]);
});

Deno.test("a database shrinks when its files go", async () => {
  const words = (file) => Array.from({ length: 2000 }, (_, i) => `w${file}x${i}`).join(" ");
  using project = new Project(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`big/${i}.txt`, words(i)])));
  using index = openIndex(project);
  await index.use(() => {});
  const full = statSync(index.file).size;
  project.remove("big");
  await index.use(() => {});
  assert.ok(statSync(index.file).size < full / 10, `${statSync(index.file).size} of ${full} bytes are left`);
});

Deno.test("an error of SQLite's that is not known as damage leaves the index on disk", async () => {
  using project = new Project({ "a.py": "def due(): pass\n" });
  using first = await build(project, "");
  const { file } = first;
  const database = new DatabaseSync(file);
  database.exec("CREATE TRIGGER odd BEFORE INSERT ON records BEGIN SELECT raise(FAIL, 'something new'); END");
  project.write({ "b.py": "def paid(): pass\n" });
  using index = openIndex(project);
  assert.match(await answerOf(index, "def", { name: "paid" }), /b\.py:1/);
  assert.equal(index.file, undefined);
  database.exec("DROP TRIGGER odd");
  database.close();
  assert.ok(existsSync(file));
});

Deno.test("users who share a cache folder share no index", { ignore: Deno.uid() !== 0 }, async () => {
  using project = new Project({ "a.py": "def due(): pass\n" });
  const { userId } = host;
  host.userId = () => NOBODY;
  const theirs = openIndex(project).file;
  host.userId = userId;
  const own = dirname(openIndex(project).file);
  assert.notEqual(dirname(theirs), own);

  // The other user has made a folder of the name that root's would have.
  mkdirSync(own, { recursive: true });
  chownSync(own, NOBODY, NOBODY);
  const { indexFile } = await project.json(["status"], { env: { TMPDIR: project.scratch } });
  assert.ok(indexFile.startsWith(`${project.scratch}/fastcontext-cache-0/`));
  assert.deepEqual(readdirSync(own), []);
  writeFileSync(`${own}/work-dir`, "/gone");
  tidyCache(project.settings);
  assert.ok(existsSync(own));

  rmSync(own, { recursive: true });
  mkdirSync(own);
  chmodSync(own, 0o777);
  await project.json(["status"]);
  assert.equal(statSync(own).mode & 0o777, 0o700);
});
