/** Golden rankings. A change to a signal or to the fitted model that moves one of them shows up here. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readQuery } from "../src/rank/query/query.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";
import { shop } from "./support/shop.ts";

const REPORT = `Percent coupons take off too little

### Describe the bug
<!-- Say what went wrong with your password or session. -->
With a 15% coupon the total of my invoice is one cent too high. \`apply_discount\` seems to round down.

\`\`\`python
invoice_total(lines, coupon)
\`\`\`

- [x] I have searched the open issues
python: 3.12.1`;

const GOLDEN = [
  ["find DB connection patterns", "shop/db/pool.py:6-10 acquire"],
  ["queue usage patterns", "shop/jobs/worker.py:4-4 PENDING"],
  ["find async patterns", "web/src/client.ts:4-7 FastContext.fetchOrder"],
  ["how are passwords hashed", "shop/auth/passwords.py:5-6 hash_password"],
  ["authentication session expiry", "shop/auth/sessions.py:6-7 is_expired"],
  ["where is the sesion renewed", "shop/auth/sessions.py:10-13 renew"],
  ["retry with growing delay after a failure", "web/src/backoff.go:6-14 Retry"],
  ["merging the guest basket", "web/src/cart.clj:1-4 "],
  ["discount coupon", "shop/pricing.py:1-4 apply_discount"],
  ["docs for discount coupon", "docs/coupons.md:3-5 Discount coupon"],
  ["how do refunds reach the card", "docs/coupons.md:7-9 Refunds"],
  ["invoice total zzqx", "shop/pricing.py:11-15 invoice_total"],
  [REPORT, "shop/pricing.py:1-4 apply_discount"],
];

Deno.test("the right place comes first, and is the one to bet on", async (test) => {
  using project = shop();
  using ask = asker(project);
  for (const [query, expected] of GOLDEN) {
    await test.step(query.split("\n")[0], async () => {
      const [{ path, startLine, endLine, symbol, primary }] = (await ask.json("explore", { query })).results;
      assert.equal(`${path}:${startLine}-${endLine} ${symbol}`, expected);
      assert.ok(primary);
    });
  }
});

Deno.test("unknown words are named, and a question about them gets no filler", async () => {
  using project = shop();
  using ask = asker(project);
  const about = async (query) => {
    const { results, notes } = await ask.json("explore", { query });
    return [results.length > 0, ...notes];
  };
  assert.deepEqual(await about("where is the kafka rebalance of a job"), [false, "no file contains: kafka, rebalance"]);
  assert.deepEqual(await about("invoice total zzqx"), [true, "no file contains: zzqx"]);
  assert.deepEqual(await about("pasword hash"), [true, "no source file contains: pasword (read as password)"]);
  assert.equal((await about("CouponSensor"))[0], false);
});

Deno.test("two words that name a definition are a topic, although the others are unknown", async () => {
  using project = new Project({
    "jobs.py": "class NightShift:\n    pass\n\ndef add(night, shift):\n    return shift\n",
  });
  using ask = asker(project);
  assert.ok((await ask.places("explore", { query: "night shift rostering and payroll" })).includes("jobs.py:1"));
});

Deno.test("a typo is not read as a word that an edit removed", async () => {
  using project = new Project({ "a.py": "invoice = 1\n", "b.py": "invoiced = 2\n" + "# filler\n".repeat(900) });
  using ask = asker(project);
  const notes = async () => (await ask.json("explore", { query: "find the invoicw" })).notes;
  assert.deepEqual(await notes(), ["no source file contains: invoicw (read as invoice)"]);
  project.write({ "a.py": "bill = 1\n" });
  assert.deepEqual(await notes(), ["no file contains: invoicw"]);
});

Deno.test("an exact name outweighs unknown words, which are named as they were typed", async () => {
  using project = new Project({ "m.bsl": "Функция Сумма()\nКонецФункции\n" });
  using ask = asker(project);
  const { results, notes } = await ask.json("explore", { query: "найди Сумма всей покупки" });
  assert.deepEqual([results[0].symbol, notes], ["Сумма", ["no file contains: всей, покупки"]]);
});

Deno.test("a name in a file over the parse limit is found as text, with a note", async () => {
  using project = new Project({ "big.py": `def hugefn():\n${"    pass\n".repeat(120_000)}` });
  using ask = asker(project);
  const { results, notes } = await ask.json("explore", { query: "hugefn" });
  assert.equal(results[0].file, "big.py:1");
  assert.match(notes.join(), /big.py .*parse limit/);
});

Deno.test("one file's many functions do not crowd the other files out of a long list", async () => {
  const functions = Array.from({ length: 70 }, (_, i) => `def ship_parcel_${i}(parcel):\n    return ship(parcel)\n`);
  const others = Array.from({ length: 12 }, (_, i) => [`m${i}.py`, "label = parcel\n"]);
  using project = new Project({ "ship.py": functions.join(""), ...Object.fromEntries(others) });
  using ask = asker(project);
  const query = "Cannot ship a parcel\nI call ship.py\nwith my parcel\nand it stays";
  const { results } = await ask.json("explore", { query, maxResults: 25 });
  assert.equal(new Set(results.map(({ path }) => path)).size, 13);
});

Deno.test("an empty answer names the source files that were skipped as binary", async () => {
  using project = new Project({ "gauge.py": "\0".repeat(9), "logo.png": "\0" });
  using ask = asker(project);
  assert.equal((await ask.json("explore", { query: "the gauge" })).notes.at(-1), "1 binary file left out: gauge.py");
});

Deno.test("a match that holds little of the question says so, and bets on nothing", async () => {
  using project = shop();
  using ask = asker(project);
  const { results, notes } = await ask.json("explore", { query: "salt delay guest scale idle drain" });
  assert.ok(results.length > 0 && results.every(({ primary }) => !primary));
  assert.match(notes.join(), /weak match/);
});

Deno.test("words are found in any script, in names of files too", async () => {
  using project = new Project({
    "заказы/счёт.ts": "export function расчётНалога(сумма) {\n  return сумма / 5;\n}\n",
    "订单服务.ts": "export const port = 80;\n",
    "other.ts": "export const unrelated = 1;\n",
  });
  using ask = asker(project);
  assert.deepEqual(await ask.places("explore", { query: "налога" }), ["заказы/счёт.ts:1"]);
  assert.deepEqual(await ask.places("explore", { query: "расчет налога".normalize("NFD") }), ["заказы/счёт.ts:1"]);
  assert.deepEqual(await ask.places("explore", { query: "订单" }), ["订单服务.ts:1"]);
});

Deno.test("a generated file ranks last, and its long line is cut around the hit", async () => {
  const filler = "var a=1;".repeat(30_000);
  using project = new Project({
    "app.min.js": `${filler}throttle(gauge,throttle);${filler}`,
    "a.js": "export const slow = throttle(gauge);\n",
    "b.js": "// The gauge needs no throttle.\n",
  });
  using ask = asker(project);
  const { results } = await ask.json("explore", { query: "throttle the gauge" });
  assert.equal(results.at(-1).path, "app.min.js");
  assert.match(results.at(-1).snippet, /^….*throttle\(gauge.*…$/);
});

Deno.test("verbose shows the signals", async () => {
  using project = shop();
  using ask = asker(project);
  assert.match(await ask.text("explore", { query: "discount coupon", verbose: true }), /why: \w+ [+-]\d/);
});

Deno.test("any text reads as a query with finite weights and a bounded number of concepts", async () => {
  const part = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("\n", "```", "`", "<!--", "-->", "Error: ", '"', "a.b(", "snake_case", " the ", "订单", "\n\t"),
  );
  const property = fc.property(fc.array(part, { maxLength: 300, size: "max" }), (parts) => {
    const { concepts, names } = readQuery(parts.join(""));
    assert.ok(concepts.length <= 140);
    for (const { weights } of [...concepts, ...names.values()]) assert.ok(weights.all > 0 && weights.all < Infinity);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

Deno.test("lines that a report links to or names lead to their function", async (test) => {
  const step = (name) => `def ${name}(ledger):\n${"    ledger.balance += 1\n".repeat(30)}    return ledger\n\n\n`;
  using project = new Project({ "books/ledger.py": ["alpha", "bravo", "charlie", "delta"].map(step).join("") });
  using ask = asker(project);
  for (
    const [pointer, expected] of [
      ["https://example.com/shop/blob/0a1b2c/books/ledger.py#L80-L82", "charlie"],
      ["line 45 of `ledger.py`", "bravo"],
      ["books/ledger.py, line 120", "delta"],
    ]
  ) {
    await test.step(pointer, async () => {
      const query = `The ledger balance is off\nIt grows too fast.\nI think that it comes from ${pointer}\nThanks.`;
      assert.equal((await ask.json("explore", { query })).results[0].symbol, expected);
    });
  }
});

Deno.test("a word that names the file does not decide which of its functions is meant", async () => {
  const busy = `def merge(cart, other):\n${"    cart.lines += other.cart_lines\n".repeat(4)}\n\n`;
  using project = new Project({
    "cart.py": `${busy}def close(cart):\n    cart.mark(expired=True)\n\n\ndef size(cart):\n    return len(cart)\n`,
    "mail.py": "def send(mail):\n    return mail\n",
  });
  using ask = asker(project);
  assert.equal((await ask.json("explore", { query: "expired cart" })).results[0].symbol, "close");
});

Deno.test("a name matches whether the query or the file writes it as one word", async () => {
  const code = "export function open(panel) {\n  return panel.collapsed;\n}\n";
  using project = new Project({ "Menu.js": code, "SideSheet.js": code, "dataframe.js": code, "Table.js": code });
  using ask = asker(project);
  const first = async (query) => (await ask.json("explore", { query })).results[0].path;
  assert.equal(await first("collapsed sidesheet panel"), "SideSheet.js");
  assert.equal(await first("collapsed DataFrame panel"), "dataframe.js");
});
