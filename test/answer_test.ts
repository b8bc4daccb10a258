/** What an answer holds: the code itself, under its budget, with every cut marked. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { byteLength } from "../src/result/budget.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

const filler = (name, count) => Array.from({ length: count }, (_, i) => `    ${name}_${i} = step(${i})\n`).join("");

const FILES = {
  "shop/refunds.py": `import decimal
from shop import ledger


def refund_amount(order, fee):
    if order.is_gift:
        return 0

    kept = order.total * fee
    ledger.note(order, kept)
    return order.total - kept
`,
  "shop/views.py": `from shop.refunds import refund_amount


def cancel(order):
    return refund_amount(order, HANDLING_RATE)
`,
  "shop/batch.py": `def nightly(rows):\n${
    filler("before", 150)
  }    if rows.expired_voucher:\n        purge_voucher(rows)\n${filler("after", 150)}`,
  "shop/mail.py": `HANDLING_RATE = 0.1


def deliver(letter):
    return post_letter(letter, retries=3)


def post_letter(parcel, retries):
    for attempt in range(retries):
        if courier.take(parcel):
            return attempt
    raise Undeliverable(parcel)
`,
  "tests/test_refunds.py": "def test_refund_amount_of_gift():\n    assert refund_amount(gift, 1) == 0\n",
};

/** The `path:line` of each numbered line, after checking that it is the file's own text. */
function printedLines(text) {
  let path;
  return text.split("\n").flatMap((row) => {
    path = /^([^\s:|]+):\d+-\d+/.exec(row)?.[1] ?? path;
    const [, line, code] = /^(\d+)\|(.*)$/.exec(row) ?? [];
    if (line) assert.equal(code, FILES[path].split("\n")[line - 1]);
    return line ? `${path}:${line}` : [];
  });
}

const span = (path, first, last) => Array.from({ length: last - first + 1 }, (_, i) => `${path}:${first + i}`);

Deno.test("a clear winner comes whole, with its call site, and little else", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  const text = await ask.text("explore", { query: "the amount of a refund is wrong for a gift" });
  assert.deepEqual(printedLines(text).slice(0, 7), span("shop/refunds.py", 5, 11));
  assert.match(text, /return refund_amount\(order, HANDLING_RATE\)/);
  assert.doesNotMatch(text, /import|note:/);
  assert.ok(byteLength(text) < 1000, text);
});

Deno.test("a question that guesses at identifiers gets a short file whole and once, within any budget", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  const query = "letters are sent twice: deliver retries courier attempt";
  const text = await ask.text("explore", { query });
  assert.deepEqual(printedLines(text).filter((line) => line.startsWith("shop/mail.py")), span("shop/mail.py", 1, 12));
  assert.deepEqual(text.match(/^shop\/mail\.py.*/gm).map((header) => header.endsWith("; whole file)")), [true]);
  for (let maxTokens = 40; maxTokens < 200; maxTokens += 10) {
    const short = await ask.text("explore", { query, maxTokens });
    assert.ok(byteLength(short) <= 4 * maxTokens, short);
    if (short.includes("whole file")) {
      assert.ok(span("shop/mail.py", 1, 12).every((line) => printedLines(short).includes(line)), short);
    }
  }
});

Deno.test("a huge function shows its signature and the lines around the match, and marks the cuts", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  const text = await ask.text("explore", { query: "purge the expired voucher", maxTokens: 300 });
  const printed = printedLines(text);
  for (const place of ["shop/batch.py:1", ...span("shop/batch.py", 150, 155)]) assert.ok(printed.includes(place), text);
  assert.match(text, /^… \d+-\d+\n(?:\d+\|.*\n)+… \d+-303$/m);
});

Deno.test("what a thin wrapper calls is shown, and so are the uses of a rare identifier", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  assert.match(await ask.text("explore", { query: "how do we deliver mail twice" }), /raise Undeliverable/);
  const text = await ask.text("explore", { query: "a gift order ignores HANDLING_RATE in its total" });
  assert.match(text, /HANDLING_RATE = 0\.1/);
  assert.match(text, /refund_amount\(order, HANDLING_RATE\)/);
});

Deno.test("a rare name with a dot or a dash is listed, even in a file that matches little else", async () => {
  const themed = (name) =>
    `export function ${name}() {\n  return pickTheme(useColorScheme(), "color scheme theme");\n}\n`;
  const files = Object.fromEntries(
    Array.from({ length: 60 }, (_, i) => [`theme/color_scheme_${i}.ts`, themed(`theme${i}`)]),
  );
  using project = new Project({
    ...files,
    "a.ts": "chart.start({});\n",
    "b.css": "p {\n  tab-size: 2;\n}\n",
    "c.ts": "start(chart);\n",
  });
  using ask = asker(project);
  const query = "set the theme by the color scheme of the user: useColorScheme pickTheme chart.start tab-size";
  const text = await ask.text("explore", { query, maxTokens: 400 });
  assert.match(text, /chart\.start\(\{\}\);/);
  assert.match(text, /tab-size: 2;/);
});

Deno.test("a function that the query names is printed, however many others match more of its words", async () => {
  const loader = (i) =>
    `def load_target_config_dir_${i}(path):\n    return pick(path, "write target of config loading in dir")\n\n\n`;
  const text = Array.from({ length: 40 }, (_, i) => loader(i)).join("") + "def from_dir(p):\n    return p.parent\n";
  using project = new Project({ "config.py": text });
  using ask = asker(project);
  const query = "do not pick a write target that config loading ignores: load_target_config_dir_3 from_dir";
  assert.match(await ask.text("explore", { query }), /return p\.parent/);
});

Deno.test("namesakes are shown as definitions, and never as call sites", async () => {
  const shortcut = (key) => `export const keys = {\n  bindShortcuts() {\n    return ${key};\n  },\n};\n`;
  using project = new Project({ "table.ts": shortcut("tabIndent"), "note.ts": shortcut("enter") });
  using ask = asker(project);
  const text = await ask.text("explore", { query: "the tab indent of a table is lost in bindShortcuts" });
  assert.match(text, /return tabIndent;[^]*return enter;/);
  assert.doesNotMatch(text, /calls bindShortcuts/);
});

Deno.test("a warning comes before the results", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  assert.match(await ask.text("explore", { query: "expired vouchre purge" }), /^note: .*read as voucher/);
});

Deno.test("under any budget the lines are verbatim, JSON has the same ones, and every gap is marked", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  const words = fc.subarray("refund gift order voucher step letter retries ledger".split(" "), { minLength: 2 });
  const property = fc.asyncProperty(words, fc.integer({ min: 300, max: 2000 }), async (chosen, maxTokens) => {
    const args = { query: chosen.join(" "), type: "PATTERN", maxTokens };
    const text = await ask.text("explore", args);
    assert.ok(byteLength(text) <= 4 * maxTokens);
    const { results } = await ask.json("explore", args);
    const carried = results.flatMap(({ path, lines = [] }) => lines.map(({ line }) => `${path}:${line}`));
    assert.deepEqual(printedLines(text), carried);
    for (const [, above, below] of text.matchAll(/^(\d+)\|.*\n(?=(\d+)\|)/gm)) assert.equal(+below, +above + 1);
  });
  await fc.assert(property, runs(40));
});

Deno.test("several names, ranges or files share one budget, and a cut says how to read the rest", async () => {
  using project = new Project(FILES);
  using ask = asker(project);
  const defined = await ask.text("def", { name: ["nightly", "no_such_name", "refund_amount"], maxTokens: 250 });
  assert.ok(byteLength(defined) <= 1000);
  assert.deepEqual(printedLines(defined).slice(-7), span("shop/refunds.py", 5, 11));
  assert.match(defined, /no definition of no_such_name/);
  const rest = /^… read (.*)$/m.exec(defined)[1];
  assert.match(await ask.text("read", { path: rest }), /\n303\| {4}after_149/);

  const read = await ask.text("read", { path: ["shop/batch.py", "gone.py", "shop/mail.py:4-5"], maxTokens: 200 });
  assert.ok(byteLength(read) <= 800);
  assert.deepEqual(printedLines(read).slice(-2), span("shop/mail.py", 4, 5));
  assert.match(read, /"gone.py" does not exist/);
  const uncapped = await ask.text("read", { path: ["shop/batch.py:300-", "shop/batch.py:1-2"] });
  assert.deepEqual(printedLines(uncapped), [...span("shop/batch.py", 300, 303), ...span("shop/batch.py", 1, 2)]);
  await assert.rejects(ask.text("read", { path: ["gone.py", "lost.py"] }), /does not exist/);
});

Deno.test("an outline shows signatures, and names each file once", async () => {
  using project = new Project({ ...FILES, "cart.py": "class Cart(Base):\n    def total(self, tax):\n        pass\n" });
  using ask = asker(project);
  assert.equal(
    await ask.text("outline", { path: ["cart.py", "shop/views.py"] }),
    "cart.py:1-3 class Cart(Base)\n :2-3 def total(self, tax)\nshop/views.py:4-5 def cancel(order)\n",
  );
});
