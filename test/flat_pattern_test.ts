/** The patterns that a native `RegExp` searches for, against the engine. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { planFlat } from "../src/search/patterns/flat_pattern.ts";
import { loadEngine } from "../src/search/patterns/engine.ts";
import { lineStartAt, matcherOf } from "../src/search/patterns/matcher.ts";

const ATOMS = String.raw`a b ab = é \( \. - \w \d \s . [a-z] [ab_] [^a] [^0-9=] [.(] [a-b1-3]`.split(" ").concat(" ");
const piece = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(
      fc.constantFrom(...ATOMS),
      fc.constantFrom("", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}"),
    ),
  },
  { weight: 1, arbitrary: fc.constantFrom(["^"], ["$"], ["\\b"], ["|"]) },
);
const patterns = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.flat().join(""));
const lineOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
const lines = fc.oneof(lineOf("ab=(.-_1 \t"), lineOf("ab=1 é٣😀\r\u00a0\u0085\u200d\u2028\ufeff"));

Deno.test("a flat pattern finds the first line that the engine matches", async () => {
  const compile = await loadEngine();
  const agrees = fc.asyncProperty(patterns, fc.array(lines, { minLength: 1 }), async (pattern, lines) => {
    const plan = planFlat([pattern]);
    fc.pre(plan !== undefined);
    const text = `${lines.join("\n")}\n`;
    const hit = (await matcherOf(plan)).next(text, 0);
    const found = hit < 0 ? -1 : text.slice(0, lineStartAt(text, hit)).split("\n").length - 1;
    assert.equal(found, lines.findIndex((line) => compile(`(?m)${pattern}`).firstEnd(line) >= 0));
  });
  await fc.assert(agrees, { seed: 1, numRuns: Number(Deno.env.get("FASTCONTEXT_TEST_ROUNDS") ?? 400) });
});

Deno.test("a pattern that could backtrack far is left to the engine", () => {
  const risky = String.raw`a.*b ^a?a?a?aaa$ x\w*\d+y =[^a]+= é\w+x (a+)+$ a{2,1} .{300} a+? a** [f-a]`;
  for (const pattern of risky.split(" ")) assert.equal(planFlat([pattern]), undefined, pattern);
  const safe = String.raw`\w+_init\( ^\s*$ \w+\s*=\s*\d+ class\s+\w+Error TODO.* \w+\s*\w+\( \b\w+= [0-9a-f]{32}`;
  for (const pattern of safe.split(" ")) assert.notEqual(planFlat([pattern]), undefined, pattern);
});

Deno.test("a repeat may take millions of characters", async () => {
  const text = `я\nx="${"a".repeat(6_000_000)}";Q\ny="b" qux_quux="${"я".repeat(6_000_000)}"\n`;
  for (const [pattern, line] of [['="\\w+"', 1], ['"[^"]*";', 1], ['qux_quux="\\w+"', 2], ['="\\w+!', -1]]) {
    const hit = (await matcherOf(planFlat([pattern]))).next(text, 0);
    assert.equal(hit < 0 ? -1 : text.slice(0, hit).split("\n").length - 1, line, pattern);
  }
});
