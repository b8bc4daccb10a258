/** The file set, with git as the oracle. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { listFileSet } from "../src/workspace/walk.ts";
import { awaitTick, filesOf, openIndex, settledClock } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

/** What git lists in a folder, and in the repositories below it. */
function listedByGit(project, folder = "") {
  const listed = project.git("-C", project.path(folder), "ls-files", "-coz", "--exclude-standard").split("\0");
  const files = [...new Set(listed)].filter(Boolean).flatMap((name) => {
    const path = `${folder}/${name}`.replace(/\/$/, "");
    const info = existsSync(project.path(path)) && lstatSync(project.path(path));
    if (info && info.isDirectory() && existsSync(project.path(`${path}/.git`))) {
      return listedByGit(project, path).map((inner) => `${name.replace(/\/$/, "")}/${inner}`);
    }
    return info && info.isFile() ? [name] : [];
  });
  return files.sort();
}

async function listed(project, folder = "") {
  using index = openIndex(project, { root: project.path(folder) });
  return await filesOf(index);
}

const folderName = fc.constantFrom("a", "b", "lib", "Lib", "ё", "s p", "[d]");
const fileName = fc.constantFrom("m.c", "m.o", "M.C", "n.txt", ".dot", "ж.c", "#h", "!x", "t ", "b\\c", "q?", "(z)+");
const folder = fc.array(folderName, { maxLength: 3 }).map((names) => names.map((name) => `${name}/`).join(""));
const path = fc.tuple(folder, fileName).map((parts) => parts.join(""));
const part = fc.oneof(
  folderName,
  fc.constantFrom("m.c", "n.txt", "*", "**", "*.c", "*.[co]", "m.*", "?.o", "[!m].*", "l*b", ".*", "[a-b]", "*.txt"),
  fc.constantFrom("\\#h", "#h", "\\!x", "t\\ ", "t ", "b\\\\c", "q\\?", "(z)+", "\\[d\\]", "ж.c"),
);
const pattern = fc.tuple(
  fc.constantFrom("", "", "!"),
  fc.constantFrom("", "", "/"),
  fc.array(part, { minLength: 1, maxLength: 2 }).map((parts) => parts.join("/")),
  fc.constantFrom("", "", "", "/", " ", "\r"),
).map((parts) => parts.join(""));
const patterns = fc.array(pattern, { maxLength: 4 }).map((lines) => lines.join("\n") + "\n");

const STEPS = {
  write: [(project, path) => project.write({ [path]: "x" }), path],
  ignore: [(project, folder, text) => project.write({ [`${folder}.gitignore`]: text }), folder, patterns],
  unignore: [(project, folder) => project.remove(`${folder}.gitignore`), folder],
  exclude: [(project, text) => project.write({ ".git/info/exclude": text }), patterns],
  excludeEverywhere: [(project, text) => project.write({ "../home/.config/git/ignore": text }), patterns],
  track: [(project, nth) => withFile(project, nth, "add", "-f"), fc.nat()],
  intend: [(project, nth) => withFile(project, nth, "add", "-fN"), fc.nat()],
  untrack: [(project, nth) => withFile(project, nth, "rm", "-f", "--cached"), fc.nat()],
  remove: [(project, name) => project.remove(name), folderName],
  move: [move, folderName, folderName],
};

function withFile(project, nth, ...command) {
  const all = project.git("ls-files", "-coz").split("\0").filter((path) => /[^/]$/.test(path));
  try {
    if (all.length > 0) project.git("--literal-pathspecs", ...command, "--", all[nth % all.length]);
  } catch {
    // Git refuses to untrack an untracked file, and the step is void.
  }
}

function move(project, from, to) {
  if (from === to || !existsSync(project.path(from))) return;
  project.remove(to);
  renameSync(project.path(from), project.path(to));
}

const step = fc.oneof(...Object.entries(STEPS).map(([name, [, ...args]]) => fc.tuple(fc.constant(name), ...args)));
const scenario = fc.record({
  files: fc.array(path, { minLength: 12, maxLength: 30 }),
  nestedFiles: fc.array(path, { maxLength: 4 }),
  ignores: fc.array(fc.tuple(fc.oneof(fc.constant(""), folder), patterns), { minLength: 1, maxLength: 4 }),
  config: fc.subarray([["index.version", "4"], ["core.splitIndex", "true"], ["splitIndex.maxPercentChange", "100"]]),
  tracksAll: fc.boolean(),
  rounds: fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
});

Deno.test("the file set is git's, cold and after changes", async () => {
  using _clock = settledClock();
  await fc.assert(
    fc.asyncProperty(scenario, async ({ files, nestedFiles, ignores, config, tracksAll, rounds }) => {
      using project = new Project();
      project.git("init", "-q");
      for (const setting of config) project.git("config", ...setting);
      for (const path of files) project.write({ [path]: "x" });
      if (tracksAll) project.git("add", ".");
      for (const path of nestedFiles) project.write({ [`nested/${path}`]: "x" });
      if (nestedFiles.length > 0) project.git("init", "-q", "nested");
      for (const [folder, text] of ignores) project.write({ [`${folder}.gitignore`]: text });
      using resident = openIndex(project, { cache: false });
      for (const steps of [[], ...rounds]) {
        for (const [name, ...args] of steps) STEPS[name][0](project, ...args);
        awaitTick(project);
        const expected = listedByGit(project);
        assert.deepEqual(await listed(project), expected);
        assert.deepEqual(await filesOf(resident), expected);
      }
      // A work dir inside an ignored folder is searched in full, so only a folder with an untracked file is compared.
      const [top, ...rest] = project.git("ls-files", "-oz", "--exclude-standard").split("\0").at(-2)?.split("/") ?? [];
      if (rest.length === 0) return;
      const expected = listedByGit(project, top);
      assert.deepEqual(await listed(project, top), expected);
      const { files: below } = listFileSet(resident.workspace, project.settings, [top])(top);
      assert.deepEqual(below.sort(), expected.map((path) => `${top}/${path}`));
    }),
    runs(15),
  );
});

Deno.test("an anchored rule holds only where it is anchored, whichever folder is the work dir", async () => {
  using project = new Project({ ".gitignore": "/svc/svc\n", "svc/svc": "x", "svc/cmd/svc/m.go": "x" });
  project.git("init", "-q");
  assert.deepEqual(await listed(project), [".gitignore", "svc/cmd/svc/m.go"]);
  assert.deepEqual(await listed(project, "svc"), ["cmd/svc/m.go"]);
});

Deno.test("a linked worktree obeys its repository's excludes, and is left out where it is nested", async () => {
  using project = new Project({ "a.ts": "x" });
  project.git("init", "-q");
  project.git("add", ".");
  project.git("commit", "-qm", "a");
  project.git("worktree", "add", "-q", "tree");
  project.write({ ".git/info/exclude": "scratch.ts\n", "tree/scratch.ts": "x", "tree/b.ts": "x" });
  assert.deepEqual(await listed(project, "tree"), ["a.ts", "b.ts"]);
  assert.deepEqual(await listed(project), ["a.ts"]);
});

Deno.test("a submodule has rules of its own", async () => {
  using project = new Project({ ".gitignore": "*.c\n", "sub/.gitignore": "*.o\n", "sub/m.c": "x", "sub/m.o": "x" });
  project.git("init", "-q");
  project.git("init", "-q", "sub");
  project.git("-C", "sub", "add", ".");
  project.git("-C", "sub", "commit", "-qm", "a");
  project.git("submodule", "-q", "add", "./sub", "sub");
  project.git("submodule", "-q", "absorbgitdirs");
  assert.deepEqual(await listed(project), [".gitignore", ".gitmodules", "sub/.gitignore", "sub/m.c"]);
});

Deno.test("git's rules hold only in a repository, and not inside a folder that it ignores", async () => {
  using project = new Project({ ".gitignore": "/*\n", "kernel/fork.c": "x" });
  mkdirSync(project.path(".git"));
  assert.deepEqual(await listed(project), [".gitignore", "kernel/fork.c"]);
  project.git("init", "-q");
  assert.deepEqual(await listed(project), []);
  assert.deepEqual(await listed(project, "kernel"), ["fork.c"]);
});

Deno.test("a tracked file counts though a rule matches it, in every form of git's index", async () => {
  const names = Array.from({ length: 150 }, (_, i) => `core/f${1000 + i}.c`);
  for (const format of ["sha1", "sha256"]) {
    using project = new Project({ ".gitignore": "*.c\n", ...Object.fromEntries(names.map((name) => [name, "x"])) });
    project.git("init", "-q", `--object-format=${format}`);
    project.git("config", "splitIndex.maxPercentChange", "100");
    project.git("add", "-f", ...names.slice(1));
    for (const change of [["--index-version", "4"], ["--split-index"], ["--force-remove", ...names.slice(9, 140)]]) {
      project.git("update-index", ...change);
      assert.deepEqual(await listed(project), listedByGit(project));
    }
  }
});

Deno.test("the user's configuration names an ignore file, and folds case", async () => {
  using project = new Project({ "a.LOG": "x", "b.ts": "x", "../home/rules": "*.log\n" });
  project.git("init", "-q");
  writeFileSync(`${project.home}/more`, `[core]\n\texcludesFile = "${project.home}/rules" # mine\n`);
  project.git("config", "--global", "include.path", "more");
  assert.deepEqual(await listed(project), ["a.LOG", "b.ts"]);
  project.git("config", "core.ignoreCase", "true");
  assert.deepEqual(await listed(project), ["b.ts"]);
});

Deno.test("a .gitignore that is a symlink has no say", async () => {
  using project = new Project({ "rules": "*.c\n", "a/m.c": "x" });
  project.git("init", "-q");
  symlinkSync("rules", project.path(".gitignore"));
  symlinkSync("../rules", project.path("a/.gitignore"));
  assert.deepEqual(await listed(project), ["a/m.c", "rules"]);
});

Deno.test(".ignore outranks .gitignore", async () => {
  const rules = { ".gitignore": "generated/\n", ".ignore": "!generated/\n*.md\n" };
  using project = new Project({ ...rules, "generated/deep/a.ts": "x", "b.md": "x" });
  project.git("init", "-q");
  assert.deepEqual(await listed(project), [".gitignore", ".ignore", "generated/deep/a.ts"]);
});

Deno.test("dependencies, environments, symlinks and pipes are left out", async () => {
  const leftOut = ["node_modules/x.js", "a/__pycache__/x.py", "env/pyvenv.cfg", "env/lib/x.py", ".hg/x"];
  using project = new Project(Object.fromEntries([...leftOut, "a/m.c", "b/n.c"].map((path) => [path, "x"])));
  symlinkSync("../b", project.path("a/next"));
  symlinkSync("../a", project.path("b/next"));
  execFileSync("mkfifo", [project.path("pipe"), project.path(".ignore")]);
  assert.deepEqual(await listed(project), ["a/m.c", "b/n.c"]);
});

Deno.test("what git tracks counts in folders of dependencies and beside an environment", async () => {
  using _clock = settledClock();
  const tracked = ["api/app.py", "api/lib/own.py", "node_modules/patched/a.js"];
  const installed = ["api/pyvenv.cfg", "api/lib/site.py", "api/bin/pip", "node_modules/patched/b.js"];
  using project = new Project(Object.fromEntries([...tracked, ...installed, "api/new.py"].map((path) => [path, "x"])));
  project.git("init", "-q");
  assert.deepEqual(await listed(project), []);
  awaitTick(project);
  project.git("add", ...tracked);
  assert.deepEqual(await listed(project), [...tracked, "api/new.py"].sort());
});

Deno.test("a .ignore that is a symlink has a say only while it stays inside the work dir", async () => {
  using _clock = settledClock();
  using project = new Project({ "rules": "*.c\n", "../rules": "*.h\n", "m.c": "x", "m.h": "x" });
  for (const [target, kept] of [["../rules", ["m.c", "m.h"]], ["rules", ["m.h"]], ["../rules", ["m.c", "m.h"]]]) {
    awaitTick(project);
    project.remove(".ignore");
    symlinkSync(target, project.path(".ignore"));
    assert.deepEqual(await listed(project), [...kept, "rules"]);
  }
});

Deno.test("a conditional include holds where git's does, and after a change of branch", async () => {
  using _clock = settledClock();
  using project = new Project({ "a.log": "x", "b.ts": "x", "../home/rules": "*.log\n" });
  project.write({ "../home/more": `[core]\nexcludesFile = ${project.home}/ru\\\nles\n` });
  project.git("init", "-q", "-b", "main");
  project.git("remote", "add", "origin", "https://example.invalid/team/shop.git");
  const folders = ["repo/", "epo/", "rep", "repo", "repo/.git", "r*o/", "r?p[a-o]/", "[!r]epo/", "[[:alpha:]]epo/"];
  const conditions = [
    ...[...folders, "REPO/", "/repo/", "**/repo/**", "./", `${project.scratch}/`, `${project.scratch}/*`, "/**/.git"]
      .flatMap((pattern) => [`gitdir:${pattern}`, `gitdir/i:${pattern}`]),
    ...["main", "mai", "topic/", "topic/*", "topic/**", "*", "**/b", "t*/a/?"].map((pattern) => `onbranch:${pattern}`),
    ...["https://example.invalid/**", "https://example.invalid/*", "https://*/team/*.git", "team"]
      .map((pattern) => `hasconfig:remote.*.url:${pattern}`),
    "unknown:x",
  ];
  using index = openIndex(project, { cache: false });
  for (const condition of conditions) {
    project.write({ "../home/.gitconfig": `[includeIf "${condition}"]\n\tpath = more\n` });
    for (const branch of condition.startsWith("onbranch") ? ["topic/a/b", "main"] : ["main"]) {
      project.write({ ".git/HEAD": `ref: refs/heads/${branch}\n` });
      assert.deepEqual(await filesOf(index), listedByGit(project), `${condition} on ${branch}`);
      awaitTick(project);
    }
  }
});
