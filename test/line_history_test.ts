/** The cases that the ranking is fitted on point to the right lines of an earlier tree. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { changesIn, LineHistory } from "../scripts/ranking/line_history.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

const edit = fc.record({ at: fc.nat(20), removed: fc.nat(2), added: fc.nat(3) });

Deno.test("a changed line is followed back through git's patches to its number in the tree", () => {
  using project = new Project();
  project.git("init", "-q");
  const store = (lines) => {
    project.write({ "a.txt": `${lines.join("\n")}\n` });
    return String(project.git("hash-object", "-w", "a.txt")).trim();
  };
  const changeOf = (before, after) =>
    changesIn(`\n${project.git("diff", "--unified=0", "--full-index", store(before), store(after))}`)[0];
  const original = Array.from({ length: 20 }, (_, i) => `line ${i + 1}`);
  const property = fc.property(fc.array(edit, { maxLength: 3 }), fc.nat(), (edits, choice) => {
    const history = new LineHistory([store(original)]);
    let lines = original;
    edits.forEach(({ at, removed, added }, step) => {
      const next = lines.toSpliced(at, removed, ...Array.from({ length: added }, (_, i) => `new ${step} ${i}`));
      if (next.join() !== lines.join()) history.record(changeOf(lines, next));
      lines = next;
    });
    const at = choice % lines.length;
    const number = original.indexOf(lines[at]) + 1;
    const expected = number > 0 ? [[number, number]] : [];
    assert.deepEqual(history.changedLines(changeOf(lines, lines.with(at, "fixed"))), expected);
  });
  fc.assert(property, runs(15));
});
