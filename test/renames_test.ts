/** Someone who renames a method by the list of `refs` misses no reference, and changes none of another method. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { GraphProject } from "./support/graph.ts";

/** Each file in `fixtures/renames/` has the methods `Disk.save` and `Tape.save`, and after a comment only uses of the first. */
const folder = new URL("fixtures/renames/", import.meta.url);

for (const name of readdirSync(folder).sort()) {
  Deno.test(`no reference in ${name} is ruled out or given to another method`, async () => {
    const text = readFileSync(new URL(name, folder), "utf8");
    using project = new GraphProject({ [name]: text });
    const refs = async (name) => (await project.ask("refs", { name, maxResults: 500 })).results;
    const listed = new Set((await refs("Disk.save")).map(({ startLine }) => startLine));
    const ofTape = (await refs("Tape.save")).filter(({ confidence }) => confidence === "resolved");
    const lines = text.split("\n").map((code, i) => ({ code, line: i + 1 }));
    const uses = lines.slice(lines.findIndex(({ code }) => code.includes("Each line below")))
      .filter(({ code }) => /\bsave\b/.test(code));
    assert.ok(uses.length > 5);
    const wrong = uses.filter(({ line }) => !listed.has(line) || ofTape.some(({ startLine }) => startLine === line));
    assert.deepEqual(wrong.map(({ code }) => code.trim()), []);
  });
}

Deno.test("a field without a written type has the values that other files give it", async () => {
  using project = new GraphProject({
    "media.py": "class Disk:\n    def save(self): pass\nclass Tape:\n    def save(self): pass\n",
    "job.py": `from media import Tape
class Job:
    inherited = Tape()
    def __init__(self):
        self.assigned = Tape()
        self.kept = Tape()
    def open(self): return Tape()
    def run(self):
        self.inherited.save()
        self.assigned.save()
        self.open().save()
        self.kept.save()
`,
    "fast.py": `from job import Job
from media import Disk
class Fast(Job):
    inherited = Disk()
    def open(self): return Disk()
class Other: pass
Job().assigned = Disk()
Other().kept = Disk()
`,
  });
  assert.deepEqual((await project.callers("Disk.save")).sort(), ["job.py:10?", "job.py:11?", "job.py:9?"]);
});

Deno.test("an element from the document may be a custom one, but its style is not", async () => {
  using project = new GraphProject({
    "a.js": `class Dialog extends HTMLElement { open() {} }
class Cache { removeProperty() {} }
document.querySelector("x-dialog").open();
document.body.style.removeProperty("color");
`,
  });
  assert.deepEqual(await project.callers("Dialog.open"), ["a.js:3?"]);
  assert.deepEqual(await project.callers("Cache.removeProperty"), []);
});
