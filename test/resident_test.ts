/** A resident work dir is never stale, with the watcher working and with it failing. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, linkSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { watcher } from "../src/host/watch.ts";
import { removeIndexes } from "../src/core/maintenance.ts";
import { Index } from "../src/index/index.ts";
import { Repository } from "../src/mod.ts";
import { parseMounts, whyUnwatchable } from "../src/resident/mounts.ts";
import { Resident } from "../src/resident/resident.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { Editor, nextTick } from "./support/editor.ts";
import { mapInChild } from "./support/mapping.ts";
import { answerOf, openIndex, settledClock } from "./support/index.ts";
import { Project } from "./support/project.ts";

const ROUNDS = Number(Deno.env.get("FASTCONTEXT_TEST_ROUNDS") ?? 60);
const LOCAL = [{ point: "/", type: "ext4" }];
const ignore = process.platform !== "linux";

/**
 * The index reads again whatever changed in the last seconds, which would hide a watcher that missed it. With the clock
 * ahead, every file looks settled at once, and only the watcher or a check can tell that it changed.
 */
function open(project, options = {}) {
  const now = Date.now;
  Date.now = () => now() + 10_000;
  const resident = new Resident(Workspace.open(project.root), {
    settings: project.settings,
    mounts: LOCAL,
    ...options,
  });
  const counts = { watched: 0 };
  const take = resident.feed.take.bind(resident.feed);
  resident.feed.take = () => {
    const report = take();
    if (report.suspects) counts.watched++;
    counts.suspects = report.suspects?.size;
    return report;
  };
  const holders = (word) => resident.index.use((snapshot) => snapshot.mentions(word).map(({ path }) => path));
  return {
    resident,
    counts,
    holders,
    /** Asks until a query relies on the watcher. */
    async trust() {
      for (const before = counts.watched; counts.watched === before; await resident.feed.settled()) await holders("x");
      nextTick(project.scratch);
    },
    /** Lets the files that were opened become quiet again, as a pause between queries does. */
    async quieten() {
      for (let round = 0; round < 3; round++) {
        await holders("x");
        await resident.feed.renew();
      }
      nextTick(project.scratch);
    },
    async [Symbol.asyncDispose]() {
      Date.now = now;
      await resident.close();
    },
  };
}

async function playRounds(options, rounds = ROUNDS) {
  using project = new Project();
  const editor = new Editor(project);
  await using opened = open(project, options());
  for (let round = 0; round < rounds; round++) {
    nextTick(project.scratch);
    const edit = editor.edit();
    const answer = await opened.resident.index.use(({ paths, catalog }) =>
      paths.filter((path) => path.endsWith(".py")).map((path) => [path, catalog.sizes[catalog.find(path)]])
    );
    const expected = editor.files().map(([path, text]) => [path, text.length]);
    assert.deepEqual(answer, expected, `round ${round}, after: ${edit}`);
    if (round % 7 === 0) await opened.resident.feed.renew();
    if (round % 5 > 0) await opened.resident.feed.settled();
  }
  return { watched: opened.counts.watched, freshness: opened.resident.freshness };
}

Deno.test("no round of edit-then-ask is stale while the watcher works", { ignore }, async () => {
  const { watched } = await playRounds(() => ({}));
  assert.ok(watched > ROUNDS / 5, `the watcher served only ${watched} rounds`);
});

Deno.test("nor while it overflows now and then", { ignore }, async () => {
  let reads = 0;
  const take = (queue) => ++reads % 7 === 0 ? null : watcher.take(queue);
  await playRounds(() => ({ watcher: { ...watcher, take } }));
});

Deno.test("nor when there are no watches left", async () => {
  const open = () => assert.fail("no space left on device");
  const { watched, freshness } = await playRounds(() => ({ watcher: { open } }));
  assert.equal(watched, 0);
  assert.match(freshness, /checking the files.*no space left/);
});

Deno.test("nor with a network mount below the work dir", async () => {
  using project = new Project({ "share/a.py": "one" });
  await using opened = open(project, { mounts: [...LOCAL, { point: project.path("share"), type: "nfs4" }] });
  await opened.holders("one");
  await opened.resident.feed.settled();
  assert.match(opened.resident.freshness, /share is a nfs4 mount/);
  assert.equal(opened.resident.feed.take().suspects, undefined);
});

Deno.test("mounts are trusted by their type", () => {
  const mounts = parseMounts([
    "32 2 254:0 / / rw shared:1 - ext4 /dev/vda rw",
    "40 32 0:50 / /mnt/c rw - 9p C: rw",
    "41 32 0:51 / /srv/my\\040code rw - xfs /dev/vdb rw",
    "42 41 0:52 / /srv/my\\040code rw master:2 - fuse.sshfs host: rw",
    "43 40 0:53 / /mnt/c/fast rw - tmpfs tmpfs rw",
    "",
  ].join("\n"));
  const doubt = (root) => whyUnwatchable(root, mounts);
  assert.deepEqual(["/home/a", "/mnt/cc", "/mnt/c/fast/a"].map(doubt), [undefined, undefined, undefined]);
  assert.match(doubt("/mnt/c/repo"), /9p/);
  assert.match(doubt("/mnt"), /9p/);
  assert.match(doubt("/srv/my code/repo"), /sshfs/);
  assert.match(whyUnwatchable("/repo", []), /this system/);
});

Deno.test("a flood of reads by another program leaves the watcher trusted", { ignore }, async () => {
  using project = new Project({ "a.py": "one", "b.py": "" });
  await using opened = open(project);
  await opened.trust();
  const before = opened.counts.watched;
  const flood = "i=0; while [ $i -lt 9000 ]; do : <a.py; : <b.py; i=$((i+1)); done";
  execFileSync("sh", ["-c", `${flood}; echo three >a.py`], { cwd: project.root });
  assert.deepEqual(await opened.holders("three"), ["a.py"]);
  assert.equal(opened.counts.watched, before + 1);
});

Deno.test("a write after a flood of events that the process slept through is seen", { ignore }, async () => {
  using project = new Project({ "a.py": "one", "b.py": "", "c.py": "" });
  await using opened = open(project);
  await opened.trust();
  const flood = "i=0; while [ $i -lt 9000 ]; do : >b.py; : >c.py; i=$((i+1)); done";
  execFileSync("sh", ["-c", `kill -STOP $PPID; ${flood}; echo three >a.py; kill -CONT $PPID`], { cwd: project.root });
  await new Promise((resolve) => setTimeout(resolve, 100));
  assert.deepEqual(await opened.holders("three"), ["a.py"]);
});

Deno.test("a write through another hard link is seen", { ignore }, async () => {
  using project = new Project({ "a.py": "one", "lib/b.py": "two" });
  const outside = join(project.scratch, "outside.py");
  linkSync(project.path("a.py"), outside);
  await using opened = open(project);
  await opened.trust();
  appendFileSync(outside, " three");
  assert.deepEqual(await opened.holders("three"), ["a.py"]);

  linkSync(project.path("lib/b.py"), project.path("c.py"));
  for (const word of ["four", "five"]) {
    appendFileSync(project.path("c.py"), ` ${word}`);
    assert.deepEqual(await opened.holders(word), ["c.py", "lib/b.py"]);
    await opened.trust();
  }
});

Deno.test("so is one through a link that was made later, even if the link has gone again", { ignore }, async () => {
  using project = new Project({ "a.py": "one", "lib/b.py": "two", "lib/c.py": "hidden", "lib/.ignore": ".ignore\n" });
  const copy = join(project.scratch, "copy");
  await using opened = open(project);
  await opened.trust();
  const linkAndRun = async (script) => {
    await opened.quieten();
    execFileSync("sh", ["-c", `cp -al . ${copy}; cd ${copy}; ${script}; rm -r ${copy}`], { cwd: project.root });
  };
  await linkAndRun("echo three >>a.py");
  assert.deepEqual(await opened.holders("onethree"), ["a.py"]);
  await linkAndRun("echo c.py >>lib/.ignore");
  assert.deepEqual(await opened.holders("hidden"), []);

  // Editors save by putting a new file in the old one's place.
  execFileSync("sh", ["-c", "echo four >new; mv new a.py; mkdir more; echo five >more/d.py"], { cwd: project.root });
  await linkAndRun("echo six >>a.py; echo six >>more/d.py");
  assert.deepEqual(await opened.holders("six"), ["a.py", "more/d.py"]);

  execFileSync("cp", ["-al", project.root, copy]);
  await opened.quieten();
  appendFileSync(join(copy, "lib/b.py"), " seven");
  assert.deepEqual(await opened.holders("seven"), ["lib/b.py"]);
});

Deno.test("every write through a memory mapping is seen, whenever the mapping was made", { ignore }, async () => {
  using project = new Project({ "early.py": "aaaaa", "late.py": "aaaaa" });
  await using early = mapInChild(project.path("early.py"));
  await early.write("bbbbb");
  await using opened = open(project);
  await opened.trust();
  await opened.quieten();
  await using late = mapInChild(project.path("late.py"));
  for (const word of ["first", "again", "third", "final"]) {
    await Promise.all([early.write(word), late.write(word)]);
    assert.deepEqual(await opened.holders(word), ["early.py", "late.py"], word);
    if (word !== "first") await opened.quieten();
  }
});

Deno.test("a command sees a write through a memory mapping that changes no file time", { ignore }, async () => {
  using project = new Project({ "a.py": "aaaaa" });
  using _ = settledClock();
  await using mapping = mapInChild(project.path("a.py"));
  for (const word of ["first", "again", "third"]) {
    await mapping.write(word);
    using index = openIndex(project);
    assert.match(await answerOf(index, "explore", { query: word }), /^a\.py:1/, word);
  }
});

Deno.test("a query checks no file that nobody has opened, also beside a second resident", { ignore }, async () => {
  using project = new Project({ "a.py": "one", "lib/b.py": "two" });
  await using opened = open(project);
  await using second = open({ ...project, settings: { ...project.settings, cacheDir: undefined } });
  for (const each of [opened, second]) await each.trust();
  for (const each of [opened, second]) await each.quieten();
  await opened.holders("one");
  assert.equal(opened.counts.suspects, 0);
});

Deno.test("files that get no watch are checked in every query", { ignore }, async () => {
  const refuse = (_, files) => files.map(() => null);
  const cases = [[3, { limit: () => 4 }, /over half/], [3, { addFiles: refuse }, /^watching/], [150, {
    addFiles: refuse,
  }, /no watches are left/]];
  for (const [count, calls, freshness] of cases) {
    using project = new Project(Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.py`, "one"])));
    await using opened = open(project, { watcher: { ...watcher, ...calls } });
    await opened.holders("one");
    await opened.resident.feed.settled();
    assert.match(opened.resident.freshness, freshness);
    linkSync(project.path("1.py"), join(project.scratch, "link"));
    for (const word of ["two", "three"]) {
      appendFileSync(join(project.scratch, "link"), ` ${word}`);
      assert.deepEqual(await opened.holders(word), ["1.py"]);
    }
  }
});

Deno.test("a work dir that is swapped is read anew, and a symlink in its place is refused", { ignore }, async () => {
  using project = new Project({ "lib/a.py": "one" });
  await using opened = open(project);
  await opened.trust();
  renameSync(project.root, `${project.root}-old`);
  for (const word of ["three", "eleven"]) {
    project.write({ "lib/a.py": word });
    assert.deepEqual(await opened.holders(word), ["lib/a.py"]);
    await opened.trust();
  }
  rmSync(project.root, { recursive: true });
  symlinkSync(`${project.root}-old`, project.root);
  await assert.rejects(opened.resident.ask({ operation: "read", args: { path: "lib/a.py" } }, {}), /does not exist/);
});

Deno.test("two work dirs that overlap both hear of a write", { ignore }, async () => {
  using project = new Project({ "lib/a.py": "one" });
  await using outer = open(project);
  await using inner = open({ ...project, root: project.path("lib") });
  await outer.trust();
  await inner.trust();
  project.write({ "lib/a.py": "two" });
  assert.deepEqual([await outer.holders("two"), await inner.holders("two")], [["lib/a.py"], ["a.py"]]);
});

Deno.test("idle time parses the source files, and an index that was cleaned is stored again", async () => {
  using project = new Project({ "a.py": "def a(): pass\n", "tests/test_a.py": "def test_a(): pass\n" });
  await using opened = open(project);
  const status = async () => {
    let text = "";
    await opened.resident.ask({ operation: "status", args: { json: true } }, { write: (part) => text += part });
    return JSON.parse(text);
  };
  await opened.resident.warmUp();
  assert.equal((await status()).parsedFiles, 2);

  assert.equal(removeIndexes(new Index(Workspace.open(project.root), { settings: project.settings }), false).length, 1);
  writeFileSync(project.path("b.py"), "b = 1\n");
  const { files, parsedFiles, indexBytes } = await status();
  assert.deepEqual({ files, parsedFiles, isStored: indexBytes > 0 }, { files: 3, parsedFiles: 0, isStored: true });
});

Deno.test({ name: "a repository that watches is never stale, and works again after close", ignore }, async () => {
  using project = new Project({ "a.txt": "one\n" });
  await using repository = new Repository(project.root, { settings: project.settings, watch: true });
  await repository.status();
  for (let round = 0; round < 12; round++) {
    writeFileSync(join(project.root, `${round % 3}.txt`), `word${round}x\n`);
    const { results } = await repository.grep(`word${round}x`);
    assert.deepEqual(results.map(({ path }) => path), [`${round % 3}.txt`]);
    if (round === 6) await repository.close();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
});
