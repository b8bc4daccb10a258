/** The index may keep too many files for a piece of text, and never too few. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Index } from "../src/index/index.ts";
import { filesThatMayHold, filesThatMayMeet } from "../src/index/prefilter.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { Project } from "./support/project.ts";

async function withFiles(texts, check) {
  using project = new Project(Object.fromEntries(texts.map((text, i) => [String(i), text])));
  const index = new Index(Workspace.open(project.root), { settings: project.settings, cache: false });
  await index.use(({ catalog }) => check(catalog, (files) => files?.map((file) => Number(catalog.paths[file]))));
}

Deno.test("any stretch of a file's text, in any case, keeps that file", async () => {
  const parts = [
    ..."get Or create running URLs HTTP Header connections x I 0 42 ² é e\u0301 Налог ёж 订 单 が か\u3099 😀".split(
      " ",
    ),
    ...["한글", "_", "_", "__", " ", " ", ".", "\n", "q".repeat(60), "ΙΧΘΥΣ", "\ufffd"],
  ];
  const text = fc.array(fc.constantFrom(...parts), { minLength: 3, maxLength: 10 }).map((all) => all.join(""));
  const texts = await fc.sample(text, { seed: 1, numRuns: 150 });
  await withFiles(texts, (catalog, named) => {
    texts.forEach((text, file) => {
      for (let start = 0; start < text.length; start += text.length > 60 ? 7 : 1) {
        for (const length of [2, 3, 5, 8, 13, 200]) {
          const literal = text.slice(start, start + length);
          const kept = named(filesThatMayHold(catalog, start % 2 ? literal : literal.toLowerCase()));
          assert.ok(kept?.includes(file) ?? true, `${JSON.stringify(literal)} in ${JSON.stringify(text)}`);
        }
      }
    });
  });
});

Deno.test("every letter that matches another when case is ignored keeps the other's file", async () => {
  const letters = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit))
    .filter((letter) => /\p{Changes_When_Casemapped}/u.test(letter));
  const all = letters.join("");
  await withFiles(letters.map((letter) => ` ab${letter}cd `), (catalog, named) => {
    for (const letter of letters) {
      const kept = named(filesThatMayHold(catalog, ` ab${letter}cd `));
      for (const { index } of all.matchAll(new RegExp(letter, "giu"))) {
        assert.ok(kept?.includes(index) ?? true, `U+${letter.charCodeAt(0).toString(16)} and ${letters[index]}`);
      }
    }
  });
});

Deno.test("files that lack the text are ruled out", () =>
  withFiles(["get_or_create()", "get or create", "undefined behaviour", "订单服务", "单订"], (catalog, named) => {
    const kept = (need) => named(filesThatMayMeet(catalog, need));
    assert.deepEqual(kept({ one: "get_or_create" }), [0]);
    assert.deepEqual(kept({ one: "define" }), [2]);
    assert.deepEqual(kept({ any: [{ one: "订单" }, { one: "haviou" }] }), [2, 3]);
    assert.deepEqual(kept({ all: [{ one: " or " }, { any: [{ one: "_or_" }, { one: "nowhere" }] }] }), [0, 1]);
    assert.equal(kept({ any: [{ one: "create" }, { one: "==" }] }), undefined);
  }));
