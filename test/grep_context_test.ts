/** `grep -W`: each match inside its function, under a budget. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Project } from "./support/project.ts";
import { searcherOf } from "./support/search.ts";

const filler = (count, indent) => Array.from({ length: count }, (_, i) => `${indent}step_${i}()\n`).join("");
const FILES = {
  "a_tests/test_pay.py": "def test_fee():\n    amount = 1\n    assert fee(amount)\n",
  "conf.yaml": "top: 1\npay:\n  fee: 2\n  cap: 3\nend: 4\n",
  "pay.py": `from rates import fee\n\nclass Till:\n    def total(self):\n        net = 1\n        return fee(net)\n\n` +
    `def huge():\n${filler(100, "    ")}    if late:\n        warn()\n        fee(2)\n${filler(100, "    ")}`,
  "ship.ts": `export function ship(): number {\n${filler(40, "  ")}  return fee(3);\n}\n`,
};

/** The numbers of the quoted lines, by the header above them. */
function linesByHeader(stdout) {
  const groups = {};
  let header;
  for (const line of stdout.split("\n")) {
    if (/^\S+:\d+-\d+/.test(line)) groups[header = line] = [];
    else if (/^\d+\|/.test(line)) groups[header].push(parseInt(line));
  }
  return groups;
}

Deno.test("each match stands in its function or block, source first", async () => {
  using project = new Project(FILES);
  const search = await searcherOf(project);
  const { stdout, stderr } = await search("grep", "-W", "-w", "fee");
  assert.deepEqual(Object.entries(linesByHeader(stdout)), [
    ["pay.py:1-1 (match at 1)", [1]],
    ["pay.py:4-6 Till.total (match at 6)", [4, 5, 6]],
    ["pay.py:8-211 huge (match at 111)", [8, 109, 110, 111]],
    ["ship.ts:1-43 ship (match at 42)", Array.from({ length: 43 }, (_, i) => i + 1)],
    ["conf.yaml:2-4 (match at 3)", [2, 3, 4]],
    ["a_tests/test_pay.py:1-3 test_fee (match at 3)", [1, 2, 3]],
  ]);
  assert.equal(stderr, "");
  assert.equal((await search("grep", "-W", "-l", "late")).stdout, "pay.py\n");
  assert.match((await search("grep", "-W", "b", "-", "--input", "a:\n b\n c\nd\n")).stdout, /^<stdin>:1-3 /);
});

Deno.test("under any budget, the matches come before context, cuts are told, and JSON has the same lines", async () => {
  using project = new Project(FILES);
  const search = await searcherOf(project);
  const property = fc.asyncProperty(
    fc.constantFrom("fee", "step_\\d9", "step", "net|cap"),
    fc.integer({ min: 40, max: 600 }),
    async (pattern, tokens) => {
      const words = ["grep", "-W", pattern, "--max-tokens", `${tokens}`];
      const { stdout, stderr } = await search(...words);
      assert.ok(new TextEncoder().encode(stdout + stderr).length <= 4 * tokens);
      const { results } = JSON.parse((await search(...words, "--json")).stdout);
      const numbers = results.map(({ lines }) => lines.map(({ line }) => line).sort((a, b) => a - b));
      assert.deepEqual(Object.values(linesByHeader(stdout)), numbers);

      const quoted = results.flatMap(({ path, lines }) => lines.map(({ line, text }) => `${path}:${line}:${text}`));
      for (const { path, lines } of results) {
        for (const { line, text } of lines) assert.equal(text, FILES[path].split("\n")[line - 1]);
      }
      const matches = (await search("grep", pattern)).stdout.trimEnd().split("\n");
      if (matches.every((match) => quoted.includes(match))) return;
      assert.ok(quoted.every((line) => matches.includes(line)));
      assert.match(stderr, new RegExp(`${quoted.length} of ${matches.length} matches shown`));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

Deno.test("--auto-context gives functions for few matches, and plain lines otherwise", async () => {
  using project = new Project(FILES);
  const search = await searcherOf(project);
  assert.deepEqual(await search("grep", "--auto-context", "net"), await search("grep", "-W", "net"));
  for (const words of [["step"], ["-A1", "net"], ["-C0", "net"], ["-c", "net"], ["absent"]]) {
    assert.deepEqual(await search("grep", "--auto-context", ...words), await search("grep", ...words));
  }
});
