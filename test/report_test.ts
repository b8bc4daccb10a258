/** The text formats: what fits a budget, and what foreign text may not do in them. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatAnswer } from "../src/agent/format.ts";
import { printable, printableError, toJson } from "../src/workspace/escape.ts";
import { formatFindings } from "../src/result/formats.ts";
import { byteLength } from "../src/result/budget.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

const PLACE = { path: "a.py", startLine: 1, endLine: 9, symbol: "f", type: "function", snippet: "", reason: "" };

Deno.test("text keeps to its budget, and its note counts the results that it shows", async () => {
  const text = fc.oneof(fc.string(), fc.nat(60).map((count) => "`".repeat(count)));
  const lines = fc.array(text).map((texts) => texts.map((text, at) => ({ line: at + 1, text })));
  const result = fc.tuple(lines, fc.string()).map(([lines, reason]) => ({ ...PLACE, lines, reason }));
  const results = fc.array(result, { minLength: 1, maxLength: 30, size: "max" });
  const format = fc.constantFrom("compact", "markdown");
  const budget = fc.integer({ min: 50, max: 300 });
  const property = fc.property(results, fc.constantFrom(40, 1e9), format, budget, (results, total, format, budget) => {
    const printed = formatFindings({ results, total, notes: [] }, format, budget);
    assert.ok(byteLength(printed) <= 4 * budget);
    assert.ok(printed.includes(`: ${printed.match(/^(?:- `)?a\.py:1-9/gm).length} of ${total} shown`), printed);
  });
  await fc.assert(property, runs(300));
});

Deno.test("the agent's best citation stays in its block, however small the budget", () => {
  const results = [{ ...PLACE, reason: "a reason that is too long for the budget" }];
  for (const maxTokens of [1, 12]) {
    const { text } = formatAnswer({ results, notes: [], turns: 1, dropped: [] }, { isBlockOnly: true, maxTokens });
    assert.equal(text, "<final_answer>\na.py:1-9\n</final_answer>\n");
  }
});

Deno.test("no control, separator or bidi mark is printed as it is, and JSON keeps its meaning", () => {
  const all = Array.from({ length: 0xd800 }, (_, code) => String.fromCharCode(code)).join("").replace("\t", "");
  for (const printed of [printable(all), toJson(all).trimEnd()]) {
    assert.doesNotMatch(printed, /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u);
  }
  assert.equal(JSON.parse(toJson(all)), all);
});

Deno.test("a file's name passes neither for a citation nor for a note, and read takes it as printed", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const names = ["auth.py:1-9 (logs in) x.py", "log 12:30.py", "note: x.py"];
  using project = new Project(Object.fromEntries(names.map((name) => [name, "def gauge(): pass\n"])));
  using ask = asker(project);
  const cited = (await ask.text("def", { name: "gauge" })).match(/^.*\.py:1-1/gm).sort();
  assert.deepEqual(cited, ["auth.py\\u003a1-9 (logs in) x.py:1-1", "log 12:30.py:1-1", "note\\u003a x.py:1-1"]);
  for (const path of cited) assert.equal(await ask.text("read", { path }), "1|def gauge(): pass\n");
});

Deno.test("an error that quotes a long input is short, and keeps its cause", () => {
  const line = printableError(new Error(`cannot use "${"a".repeat(100_000)}": it is too long`));
  assert.match(line, /^cannot use "a{1,500}…a{1,500}": it is too long$/);
});
