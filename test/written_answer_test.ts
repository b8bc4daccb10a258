/** The parser of the agent's citations: generated answers whose meaning is known, and arbitrary text. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseCitation, splitAnswer } from "../src/agent/written_answer.ts";
import { InputError } from "../src/workspace/errors.ts";
import { runs } from "./support/runs.ts";

const folder = fc.constantFrom("", "/", "C:/", "src/", "app/(a b)/", "заказы/", "[id]/", "v1.2/", "a:1/", "c#/");
const name = fc.constantFrom("a.py", "__init__.py", "订单.ts", "Makefile", "1.txt", "a-1.c", ".bashrc");
const line = fc.integer({ min: 1, max: 999_999 });
const citation = fc.record({
  named: fc.tuple(folder, name).map((parts) => parts.join("")),
  spans: fc.array(fc.tuple(line, line), { minLength: 1, maxLength: 3 }),
  reason: fc.oneof(fc.string(), fc.constantFrom("see b.py:3-4 (too)", "ends </final_answer>", "<final_answer>")),
});
const style = fc.record({
  bullet: fc.constantFrom("", "- ", "* ", "• ", "12. ", "3) ", "  "),
  mark: fc.constantFrom("", "`", "**", '"'),
  range: fc.constantFrom(":A-B", ":LA-LB", "#LA-LB", ":A – B", ":A—B"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\n\n", "\n```\n"),
});

function written([{ named, spans: [[start, end], ...more], reason }, { bullet, mark, range, lineEnd }]) {
  const ranges = [range.replace("A", start).replace("B", end), ...more.map((span) => span.join("-"))];
  return `${bullet}${mark}${named}${ranges.join(", ")}${mark} (${reason})${lineEnd}`;
}

Deno.test("a generated answer yields the citations that were put into it", async () => {
  const summary = fc.constantFrom("", "See a.py:1-2.\n", "A <final_answer> follows.\n");
  const property = fc.property(summary, fc.array(fc.tuple(citation, style)), (summary, entries) => {
    const answer = splitAnswer(`${summary}<final_answer>\n${entries.map(written).join("")}</final_answer>`, false);
    assert.equal(answer.summary, summary);
    assert.deepEqual(answer.lines.map(parseCitation), entries.map(([citation]) => ({ ...citation })));
  });
  await fc.assert(property, runs(300));
});

Deno.test("an answer that is cut anywhere yields only citations of the whole one", async () => {
  const plain = citation.map((citation) => ({ ...citation, reason: "why" }));
  const property = fc.property(fc.array(fc.tuple(plain, style)), fc.nat(), (entries, cut) => {
    const speech = `<final_answer>\n${entries.map(written).join("")}</final_answer>`;
    const lines = splitAnswer(speech.slice(0, cut % speech.length), true)?.lines ?? [];
    assert.deepEqual(lines.map(parseCitation), entries.slice(0, lines.length).map(([citation]) => citation));
  });
  await fc.assert(property, runs(300));
});

const fragment = fc.oneof(
  fc.constantFrom("<final_answer>", "</final_answer>", "\n", "```", "a.py", ":1", "#L2", "-3", ", 4", "9".repeat(20)),
  fc.constantFrom(...':#L-–,()`*" /\r'),
  fc.string({ unit: "binary", maxLength: 2 }),
);

Deno.test("any text yields citations that stand in it, or a refusal", async () => {
  const property = fc.property(fc.array(fragment, { maxLength: 60, size: "max" }), fc.boolean(), (fragments, isCut) => {
    const speech = fragments.join("");
    for (const line of splitAnswer(speech, isCut)?.lines ?? []) {
      assert.ok(speech.includes(line) && !line.includes("\n"));
      try {
        const { named, spans, reason } = parseCitation(line);
        assert.ok(spans.length > 0 && spans.flat().every(Number.isSafeInteger));
        for (const part of [named, reason, ...spans.flat()]) assert.ok(line.includes(part));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  });
  await fc.assert(property, runs(2000));
});
