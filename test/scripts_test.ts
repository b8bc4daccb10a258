/** Text in any script is found, with and without the index. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ACCENT, classOf, FOLDED, isIdeograph, SEPARATOR } from "../src/index/tokens/characters.ts";
import { answerOf, openIndex, settledClock } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

/** Each has letters that folding changes, such as the voiced kana, whose plain forms are left out on purpose. */
const ALPHABETS = [
  "ポルガグパズドヴヷー語",
  "がぎぐげござじずぜぞぱゞ",
  "ﾊﾟｽﾜｰﾄﾞﾛｸ",
  "\uf900\uf901\uf902\uf9d1\ufa6c订单服务𠮷𩸽",
  "한글로그인비밀번호",
  "รหัสผ่านเข้าสู่",
  "पासवर्\u0958\u095bॉगिन",
  "كلمةأإآؤئرور",
  "סיסמה\ufb2a\ufb31",
  "ЁёЙйЇїЎўНалог",
  "άέήΐΣσςΩ\u2126ᾳᾼ",
  "İıiIşŞğĞçÇ",
  "ßẞſǅǆŉǰﬁ\u212a\u212b",
  "ếệốộữựĐđ",
  "ᲐᲑაბԵևᏸᎠꭰ𐐀𐐨",
].map((letters) => [...letters]);

const word = fc.tuple(
  fc.constantFrom(...ALPHABETS).chain((all) => fc.array(fc.constantFrom(...all), { minLength: 4, maxLength: 7 })),
  fc.boolean(),
).map(([letters, isDecomposed]) => isDecomposed ? letters.join("").normalize("NFD") : letters.join(""));

Deno.test("folding keeps a letter a letter, and an ideograph an ideograph", () => {
  for (let unit = 0; unit < 0x10000; unit++) {
    if ([SEPARATOR, ACCENT].includes(classOf(unit))) continue;
    const name = `U+${unit.toString(16)}`;
    assert.ok(![SEPARATOR, ACCENT].includes(classOf(FOLDED[unit])), name);
    assert.equal(isIdeograph(FOLDED[unit]), isIdeograph(unit), name);
  }
});

Deno.test("grep and explore find a word of any script, with and without the index", async () => {
  const words = ["パスワード", "ポルトガル語", ...await fc.sample(word, runs(90))];
  const files = Object.fromEntries(words.map((word, i) => [`m${i}.py`, `def f():\n    return "${word}"\n`]));
  using project = new Project(files);
  // Another process builds the index, since what the tokeniser knows of a character depends on what it has met.
  await project.json(["status"]);
  using _clock = settledClock();
  using stored = openIndex(project);
  await stored.use(() => {});
  using uncached = openIndex(project, { cache: false });
  const ask = async (operation, args) => {
    const answer = await answerOf(stored, operation, args);
    assert.equal(answer, await answerOf(uncached, operation, args), JSON.stringify(args));
    return answer;
  };
  for (const [i, word] of words.entries()) {
    const cited = new RegExp(`^m${i}\\.py\\b`, "m");
    const upper = word.toUpperCase();
    assert.match(await ask("grep", { pattern: word }), cited, word);
    assert.match(await ask("grep", { pattern: [...word].slice(1).join("") }), cited, word);
    if (new RegExp(upper, "iu").test(word)) {
      assert.match(await ask("grep", { pattern: upper, ignoreCase: true }), cited, word);
    }
    const explored = await ask("explore", { query: i % 2 ? word : word.normalize() });
    assert.match(explored, cited, `${word}: ${explored}`);
    assert.doesNotMatch(explored, /no file contains/, word);
  }
});
