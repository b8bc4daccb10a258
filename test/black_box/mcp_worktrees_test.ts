/** A tool call may name another git worktree of the same repository, and no other folder. */
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { connectMcp } from "../support/mcp.ts";
import { addWorktree, committedProject } from "../support/worktrees.ts";

const REFUSED = /is not the top folder of a git worktree of /;
const grep = async (mcp, worktree) => (await mcp.call("grep", { pattern: "place", worktree })).text;

Deno.test("a call answers from the worktree that it names, even one made after the server started", async () => {
  using project = committedProject();
  await using mcp = await connectMcp(project);
  assert.equal(await grep(mcp), "app/a.py:1:place = 'main'\n");
  const outside = addWorktree(project, "../outside");
  addWorktree(project, ".worktrees/inside");
  assert.equal(await grep(mcp, outside), "app/a.py:1:place = 'outside'\n");
  assert.equal(await grep(mcp, ".worktrees/inside"), "app/a.py:1:place = 'inside'\n");
  assert.equal(await grep(mcp, project.root), "app/a.py:1:place = 'main'\n");

  project.write({ "../outside/app/a.py": "place = 'edited'\n" });
  assert.equal(await grep(mcp, outside), "app/a.py:1:place = 'edited'\n");
  assert.match((await mcp.call("read", { path: "../repo/app/a.py", worktree: outside })).text, /outside the work dir/);
  const walls = async (worktree) =>
    /^walls:.*/m.exec((await mcp.call("lookup", { operation: "status", worktree })).text)[0];
  assert.equal(await walls(outside), await walls());

  project.git("worktree", "remove", "--force", outside);
  project.write({ "../outside/app/a.py": "place = 'stranger'\n" });
  assert.match(await grep(mcp, outside), REFUSED);
});

Deno.test("a subfolder of a linked worktree reaches the same subfolder of the main one, and no more", async () => {
  using project = committedProject({ "top.py": "place = 'top'\n" });
  const linked = addWorktree(project, "../linked");
  await using mcp = await connectMcp(project, { words: ["--work-dir", `${linked}/app`] });
  assert.equal(await grep(mcp, project.root), "a.py:1:place = 'main'\n");
  project.remove("app");
  symlinkSync(project.scratch, project.path("app"));
  assert.match(await grep(mcp, project.root), REFUSED);
});

Deno.test("no other folder can be named, whatever the git files claim", async () => {
  using project = committedProject();
  addWorktree(project, "../real");
  project.git("clone", "-q", ".", "../clone");
  project.write({
    "../plain/a.py": "place = 'plain'\n",
    // The repository lists a folder that does not link back.
    ".git/worktrees/listed/gitdir": `${project.scratch}/clone/.git\n`,
    // A folder links to the repository, which does not list it.
    "../unlisted/.git": `gitdir: ${project.root}/.git/worktrees/real\n`,
    "../pointer/.git": `gitdir: ${project.root}/.git\n`,
  });
  await using mcp = await connectMcp(project);
  for (const named of ["..", "../plain", "../clone", "../unlisted", "../pointer", "../missing", "../real/app", "app"]) {
    assert.match(await grep(mcp, named), REFUSED, named);
  }
  // A work dir that claims to belong to a repository does not open that repository.
  await using claimant = await connectMcp(project, { words: ["--work-dir", "../pointer"] });
  assert.match(await grep(claimant, project.root), REFUSED);
  await using closed = await connectMcp(project, { words: ["--no-worktrees"] });
  assert.match(await grep(closed, "../real"), /unknown option "worktree"/);
});
