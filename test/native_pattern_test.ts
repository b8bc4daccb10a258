/** The patterns that a native `RegExp` searches for, against the engine. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { planFlat } from "../src/search/patterns/flat_pattern.ts";
import { loadEngine } from "../src/search/patterns/engine.ts";
import { planOf } from "../src/search/patterns/planner.ts";
import { lineStartAt, matcherOf } from "../src/search/patterns/matcher.ts";
import { guardedText } from "../src/workspace/text.ts";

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

const ROUNDS = Number(Deno.env.get("FASTCONTEXT_TEST_ROUNDS") ?? 400);

async function firstLineFoundBy(plan, lines) {
  const text = `${lines.join("\n")}\n`;
  const hit = (await matcherOf(plan)).next(text, 0);
  return hit < 0 ? -1 : text.slice(0, lineStartAt(text, hit)).split("\n").length - 1;
}

Deno.test("a flat pattern finds the first line that the engine matches", async () => {
  const compile = await loadEngine();
  const agrees = fc.asyncProperty(patterns, fc.array(lines, { minLength: 1 }), async (pattern, lines) => {
    const plan = planFlat([pattern]);
    fc.pre(plan !== undefined);
    const found = await firstLineFoundBy(plan, lines);
    assert.equal(found, lines.findIndex((line) => compile(`(?m)${pattern}`).firstEnd(line) >= 0));
  });
  await fc.assert(agrees, { seed: 1, numRuns: ROUNDS });
});

const WORDS = String.raw`k s Ab b = .* .? [k-] [^-s] [A-B]+ [\x3d\.] \w*? \s+ \b ^ $ b{1,3}`.split(" ");
const sequence = fc.array(fc.constantFrom(...WORDS), { maxLength: 2 }).map((words) => words.join(""));
const group = fc.tuple(fc.constantFrom("(", "(?:"), sequence, sequence, fc.constantFrom(")", ")?"))
  .map(([open, one, other, close]) => `${open}${one}|${other}${close}`);
const withGroups = fc.array(fc.oneof(sequence, group), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
const mixedLines = fc.array(lineOf([..."aAbBkKsS=-. \u212a\u017fé\r", "Ab", "ab"]), { minLength: 1, size: "medium" });

Deno.test("a pattern that may backtrack finds the first line that the engine matches", async () => {
  const options = fc.record({ ignoreCase: fc.boolean(), wordRegexp: fc.boolean() });
  const agrees = fc.asyncProperty(withGroups, options, mixedLines, async (pattern, options, lines) => {
    const plan = await planOf([pattern], options, false);
    fc.pre(plan.backtracking !== undefined);
    const engine = (await loadEngine())(plan.fallbackRegex);
    assert.equal(await firstLineFoundBy(plan, lines), lines.findIndex((line) => engine.firstEnd(line) >= 0));
    // The engine may take over at any line, so the two must also agree on where a match starts.
    const matcher = await matcherOf(plan);
    for (const line of lines) assert.equal(matcher.next(line, 0), engine.firstStart(line));
  });
  await fc.assert(agrees, { seed: 1, numRuns: ROUNDS / 2 });
});

Deno.test("lines on which a RegExp would backtrack for hours go to the engine", async () => {
  const plan = await planOf(["(xq|y).*xq.*xq!"], {}, false);
  assert.notEqual(plan.backtracking, undefined);
  const lines = ["xq".repeat(100_000), ...Array(2000).fill("xq".repeat(150)), `${"xq".repeat(100_000)}!`];
  assert.equal(await firstLineFoundBy(plan, lines), 2001);
});

Deno.test("a broken or nested pattern is left to the engine", async () => {
  for (const pattern of ["(abc", "abc)", "(*abc)", "abc|*", "(?:?abc)", "[z-a]bc"]) {
    await assert.rejects(planOf([pattern], {}, false), /cannot use the regex/, pattern);
  }
  for (const pattern of ["(ab+)+c", "(ab|c){2}xyz", "(?i)abc.*d", "x.*x.*x.*x.*x.*xyz"]) {
    assert.notEqual((await planOf([pattern], {}, false)).regex, undefined, pattern);
  }
});

Deno.test("a pattern that could backtrack far is left to the engine", () => {
  const risky = String.raw`a.*b ^a?a?a?a?a?a?aaa$ x\w*\d+y =[^a]+= é\w+x (a+)+$ a{2,1} .{300} a** [f-a]`;
  for (const pattern of risky.split(" ")) assert.equal(planFlat([pattern]), undefined, pattern);
  const safe = String
    .raw`\w+_init\( ^\s*$ \w+\s*=\s*\d+ class\s+\w+Error TODO.* \w+\s*\w+\( =\s*:?\s*\w+\s*\w+; \b\w+= [0-9a-f]{32}`;
  for (const pattern of safe.split(" ")) assert.notEqual(planFlat([pattern]), undefined, pattern);
});

Deno.test("repeats of one class around optional ones find the lines that the engine matches", async () => {
  const compile = await loadEngine();
  const parts = fc.array(fc.constantFrom("\\w+", "\\w+\\s*", "\\s*", "a?", "a+", "=?", "=", "\\b"), { minLength: 3 });
  const texts = fc.array(lineOf("aab= é"), { minLength: 1 });
  const agrees = fc.asyncProperty(parts, texts, async (parts, lines) => {
    const pattern = parts.join("");
    const plan = planFlat([pattern]);
    fc.pre(plan !== undefined);
    const expected = lines.findIndex((line) => compile(pattern).firstEnd(line) >= 0);
    assert.equal(await firstLineFoundBy(plan, lines), expected);
  });
  await fc.assert(agrees, { seed: 1, numRuns: ROUNDS });
});

Deno.test("a match that exists only once a token is hidden is not ruled out beforehand", async () => {
  const unguarded = `x = "ghp_${"aB3dE6gH9jK2mN5pQ8".repeat(2)}"\n`;
  for (const pattern of String.raw`█ _█+" ghp_\b _.{8}" _[^a-z]+" (ghp|x)_\W "\w+\b[^"]`.split(" ")) {
    const matcher = await matcherOf(await planOf([pattern], {}, false));
    assert.ok(matcher.next(guardedText(unguarded), 0) >= 0, pattern);
    assert.ok(matcher.mayMatchGuarded(unguarded), pattern);
  }
});

Deno.test("a repeat may take millions of characters", async () => {
  const text = `я\nx="${"a".repeat(6_000_000)}";Q\ny="b" qux_quux="${"я".repeat(6_000_000)}"\n`;
  for (const [pattern, line] of [['="\\w+"', 1], ['"[^"]*";', 1], ['qux_quux="\\w+"', 2], ['="\\w+!', -1]]) {
    const hit = (await matcherOf(planFlat([pattern]))).next(text, 0);
    assert.equal(hit < 0 ? -1 : text.slice(0, hit).split("\n").length - 1, line, pattern);
  }
});
