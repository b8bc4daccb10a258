/** The program reuses related indexes from inside its sandbox. */
import assert from "node:assert/strict";
import { Project } from "../support/project.ts";

Deno.test("a new worktree and a subfolder answer from facts that were parsed elsewhere", async () => {
  using project = new Project({ "shop/due.py": "def due(): pass\n", "shop/pay.py": "def pay(): pass\n" });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "all"]]) project.git(...args);
  for (const name of ["first", "second"]) project.git("worktree", "add", `../${name}`);
  project.write({ "../first/shop/only_in_first.txt": "" });
  await project.json(["index", "--work-dir", "../first"]);
  for (const workDir of ["../second", "shop"]) {
    const args = ["outline", workDir === "shop" ? "due.py" : "shop/due.py", "--work-dir", workDir];
    assert.deepEqual(await project.json(args), await project.json([...args, "--no-cache"]));
    // A reused index keeps the entry of a file that only the other work dir has, which shows where it came from.
    const { indexFile } = await project.json(["status", "--work-dir", workDir]);
    assert.match(Deno.readTextFileSync(indexFile), /only_in_first/);
  }
});
