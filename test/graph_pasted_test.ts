import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readQuestion } from "../src/explore/question/question.ts";
import { GraphProject } from "./support/graph.ts";

const ESCAPES = [
  "\x1b[0m",
  "\x1b[1;38;5;196m",
  "\x1b[38:2::1:2:3m",
  "\x1b[2K",
  "\x1b[?25l",
  "\x9b31m",
  "\x1b(B",
  "\x1b]8;;file:///srv/other.py\x1b\\",
  "\x1b]0;title\x07",
];
const TRACEBACK = 'Traceback (most recent call last):\n  File "/srv/app/fee.py", line 2, in charge\nKeyError: 7';

Deno.test("terminal escapes anywhere in a query change nothing", () => {
  const insertions = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ESCAPES)), { minLength: 1 });
  const property = fc.property(fc.constantFrom(TRACEBACK, "who calls charge"), insertions, (query, inserted) => {
    const characters = [...query];
    for (const [at, escape] of inserted) characters.splice(at % (characters.length + 1), 0, escape);
    assert.deepEqual(readQuestion(characters.join("")), readQuestion(query));
  });
  return fc.assert(property, { seed: 1 });
});

Deno.test("a coloured traceback leads to its line", async () => {
  using project = new GraphProject({ "app/fee.py": "def charge(fees):\n    return fees[7]\n" });
  const query = TRACEBACK.replace(/".*"|\d|charge|KeyError/g, "\x1b[35m$&\x1b[0m");
  assert.deepEqual(await project.files("explore", { query }), await project.files("explore", { query: TRACEBACK }));
});
