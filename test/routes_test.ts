/** Each route of `explore`, on one small repository. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { questionsAbout } from "./support/wordings.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";

const FILES = {
  "README.md": "# Shop\n\nShop keeps carts and works out the tax that is due on them. Set TAX_RATE.\n",
  "package.json": '{\n  "scripts": {\n    "test": "node --test"\n  }\n}\n',
  "main.py": "import pathlib\nfrom shop.cart import Cart\n\ndef main():\n    return Cart().total()\n",
  "shop/__init__.py": "",
  "shop/defaults.py": "# TAX_RATE is a fraction.\nTAX_RATE = 0.2\n",
  "shop/tax.py": [
    "import os",
    "from shop import defaults",
    "",
    "def due(amount):",
    "    if amount < 0:",
    "        raise ValueError(",
    '            "Cannot tax the amount %r of order "',
    '            "%s, since it is negative" % (amount, 1)',
    "        )",
    "    return rounded(amount * defaults.TAX_RATE)",
    "",
    "def rounded(value):",
    '    return round(value, int(os.environ.get("SHOP_DIGITS", "2")))',
  ].join("\n"),
  "shop/cart.py": "from . import tax\n\nclass Cart:\n    def total(self):\n        return tax.due(3)\n",
  "shop/run.py": "# eval is never safe\ndef run(code):\n    return eval(code)\n",
  "tests/test_tax.py": "from shop.tax import due\n\ndef test_due():\n    assert due(1)\n",
  "web/app.ts": [
    "export function finish(c) {",
    "  if (!c.done) {",
    "    throw new Error(`Context ${c.id} is not finalized. Did you forget to return a response?`);",
    "  }",
    "}",
  ].join("\n"),
  "srv/pool.go": 'package srv\n\nfunc Take(n int) {\n\tif n > 3 {\n\t\tpanic("the pool is empty")\n\t}\n}\n',
  "srv/mode.go": 'package srv\n\nconst EnvMode = "SHOP_MODE"\n\nvar mode = os.Getenv(EnvMode)\n',
  "go.mod": "module x\n\nrequire (\n\ty v1.0.0\n)\n",
  "srv/open.go": 'package srv\n\nfunc Open() error {\n\treturn fmt.Errorf("open store %q: %w", p, err)\n}\n',
  "src/load.rs": 'fn load() {\n    panic!("no");\n    read().expect("config must be readable");\n}\n',
  "zoo/safe.py": "try:\n    pass\nexcept ValueError:\n    pass\n",
  "srv/lake.go": "package srv\n\ntype Lake struct{}\n",
  "srv/fill.go": "package srv\n\n// TODO: bound it\nfunc (l *Lake) Fill() {}\n",
  "zoo/base.py": 'def feed():\n    """\n    a.b(), i.e. Pet().\n    """\nclass Pet:\n    def cry(self): pass\n',
  "zoo/cat.py": "from .base import (\n    Pet as P,\n)\nclass Cat(P):\n    pass\n",
  "zoo/lion.py": "from .cat import Cat\nclass Lion(Cat):\n    def cry(self): pass\n",
  "zoo/own.py": "from zoo import base\nrex = base.Pet()\n",
  "zoo/pens.py": "class A:\n  class Meta:\n    def a(self): pass\nclass B:\n  class Meta:\n    def b(self): pass\n",
  "web/[id]/page.ts": "export function go() {\n  return 1;\n}\ngo();\n",
  "web/_.ts": "function go() {}\n",
  "zoo/toy.py": "class Cat: pass\nclass Toy(Cat): pass\n",
  "src/lib.rs": 'pub fn open(n: u8) {\n    let _ = n;\n    panic!("slot {} is taken", n);\n}\n',
  "java/a/b/Box.java": "package a.b;\nclass Box {\n  void seal() {\n    throw new IllegalStateException();\n  }\n}\n",
};

const PYTHON_TRACE = String.raw`Traceback (most recent call last):
  File "/usr/lib/python3/site-packages/other/run.py", line 9, in run
    return view()
  File "C:\srv\shop\cart.py", line 50, in total
    return tax.due(3)
  File "/srv/app/shop/tax.py", line 71, in due
    raise ValueError(
ValueError: Cannot tax the amount -3 of order A7, since it is negative`;

/** A question, and the places that its answer starts with. */
const CASES = [
  ["find all imports in main.py", "main.py:1", "main.py:2", "shop/cart.py:1"],
  ["import pathlib", "main.py:1"],
  ["imports of pathlib", "main.py:1"],
  ["import shop.cart", "main.py:2", "shop/cart.py:1"],
  ["who imports shop/tax.py", "shop/cart.py:1", "tests/test_tax.py:1"],
  ["who imports shop.tax", "shop/cart.py:1", "tests/test_tax.py:1"],
  ["understand function: due()", "shop/tax.py:4", "shop/cart.py:5", "shop/tax.py:10", "tests/test_tax.py:3"],
  ["class Cart", "shop/cart.py:3"],
  ["where is total in Cart defined", "shop/cart.py:4"],
  ["Cart", "shop/cart.py:3", "main.py:5"],
  ["who calls due", "shop/cart.py:5", "tests/test_tax.py:4"],
  ["what does total call", "shop/cart.py:5"],
  ["how does Cart.total reach rounded", "shop/cart.py:5", "shop/tax.py:10", "shop/tax.py:12"],
  ["where is Cart used", "main.py:5"],
  ["what would break if I change Pet", "zoo/cat.py:4"],
  ["who overrides Pet.cry", "zoo/lion.py:3"],
  ["list the methods of Pet", "zoo/base.py:5", "zoo/base.py:6"],
  ["understand function: go", "web/[id]/page.ts:1", "web/[id]/page.ts:4"],
  ["outline of _.ts", "web/_.ts:1"],
  [String.raw`files named page.ts in web\[id]`, "web/[id]/page.ts:1"],
  ["methods of Lake", "srv/lake.go:3", "srv/fill.go:4"],
  ["find files named cart.py", "shop/cart.py:1"],
  ["*.go files in srv", "srv/fill.go:1", "srv/lake.go:1"],
  ["show lines 4-6 of tax.py", "shop/tax.py:4"],
  ["find all TODO comments", "srv/fill.go:3"],
  ["callers of due in tests", "tests/test_tax.py:4"],
  ["callers of due in cart.py", "shop/cart.py:5"],
  ["callers of due in tax.py", "shop/cart.py:5", "tests/test_tax.py:4"],
  ["usages of due in tests/", "tests/test_tax.py:4"],
  ["where is ValueError raised", "shop/tax.py:6"],
  ["where is ValueError caught", "zoo/safe.py:3"],
  ["what does this project depend on", "go.mod:3"],
  ["tests for tax", "tests/test_tax.py:3"],
  ['open store "/tmp/x": permission denied', "srv/open.go:4"],
  [
    "thread 'main' panicked at src/load.rs:2:5:\nconfig must be readable: Os { code: 2, kind: NotFound }",
    "src/load.rs:3",
  ],
  ["outline of tax.py", "shop/tax.py:4", "shop/tax.py:12"],
  ["shop/tax.py", "shop/tax.py:4"],
  ["shop/tax.py:13", "shop/tax.py:13"],
  ["which tests cover due", "tests/test_tax.py:3"],
  ["tests for shop/tax.py", "tests/test_tax.py:3"],
  ["where are the tests?", "tests/test_tax.py:1", "package.json:3"],
  ["audit security: eval, exec, shell", "shop/run.py:3"],
  ["overview of this repo", "README.md:1"],
  ["what is the default of TAX_RATE and where is it read", "shop/defaults.py:2", "shop/tax.py:10"],
  ["SHOP_MODE", "srv/mode.go:3", "srv/mode.go:5"],
  ["SHOP_DIGITS", "shop/tax.py:13"],
  [PYTHON_TRACE, "shop/tax.py:6", "shop/cart.py:5"],
  [PYTHON_TRACE.replaceAll("\n", "\r\n"), "shop/tax.py:6", "shop/cart.py:5"],
  ["Cannot tax the amount -3 of order 17, since it is negative", "shop/tax.py:6"],
  ["Error: Context 12 is not finalized. Did you forget…", "web/app.ts:3"],
  ["Error: Context 12 is not finalized.\n    at finish (/app/dist/app.js:90:11)", "web/app.ts:3"],
  [
    "panic: the pool is empty\n\ngoroutine 1 [running]:\nx/srv.Take(0x4)\n\t/go/x/srv/pool.go:44 +0x1d",
    "srv/pool.go:5",
  ],
  ["thread 'main' panicked at src/lib.rs:1:5:\nslot 4 is taken", "src/lib.rs:3"],
  ["java.lang.IllegalStateException\n\tat a.b.Box.seal(Box.java:88)", "java/a/b/Box.java:4"],
];

Deno.test("explore routes", async (test) => {
  using project = new Project(FILES);
  using ask = asker(project);

  for (const [query, ...expected] of CASES) {
    await test.step(query.split("\n")[0], async () => {
      assert.deepEqual((await ask.places("explore", { query })).slice(0, expected.length), expected);
    });
  }

  await test.step("a dependency's file is not taken for ours of the same name", async () => {
    assert.ok(!(await ask.places("explore", { query: PYTHON_TRACE })).some((file) => file.startsWith("shop/run.py")));
  });

  await test.step("subtypes are followed through aliases and heirs, and a namesake's are left out", async () => {
    assert.deepEqual(await ask.places("explore", { query: "subclasses of Pet" }), ["zoo/cat.py:4", "zoo/lion.py:2"]);
  });

  await test.step("a nested type has none of its namesake's members", async () => {
    assert.deepEqual(await ask.places("explore", { query: "methods of A.Meta" }), ["zoo/pens.py:2", "zoo/pens.py:3"]);
  });

  await test.step("a name that is also a file ending is taken for a name", async () => {
    const { notes } = await ask.json("explore", { query: "tests for go in web/_.ts" });
    assert.match(notes[0], /^no test reaches/);
  });

  await test.step("any question in any wording is answered with lines that exist", async () => {
    const names = [
      ...Object.keys(FILES),
      ..."Cart due Pet.cry TAX_RATE go shop shop/ . ../x / [a {a, () `` constructor счёт".split(" "),
    ];
    const property = fc.asyncProperty(questionsAbout(fc.constantFrom(...names)), async (question) => {
      const { results } = await ask.json("explore", { query: question }).catch((error) => {
        assert.match(error.message, /^cannot use the glob/);
        return { results: [] };
      });
      for (const { path, startLine, endLine } of results) {
        assert.ok(1 <= startLine && startLine <= endLine && endLine <= FILES[path].split("\n").length);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 200) });
  });

  await test.step("a small budget bounds the notes too", async () => {
    for (const query of ["audit security", "who calls due", "where is the kafka consumer rebalance handled"]) {
      for (let maxTokens = 6; maxTokens < 70; maxTokens += 7) {
        const text = await ask.text("explore", { query, maxTokens });
        assert.ok(text !== "" && new TextEncoder().encode(text).length <= 4 * maxTokens, text);
      }
    }
  });

  await test.step("a builder's arguments are those of its whole chain", async () => {
    const chain = (argument) => `  Command::new("sh").arg("-c").arg(${argument}).status();\n`;
    project.write({ "src/sh.rs": `use std::process::Command;\nfn f() {\n${chain('"ls"')}${chain("text")}}\n` });
    assert.deepEqual(await ask.places("explore", { query: "audit security: shell" }), ["src/sh.rs:4", "src/sh.rs:3"]);
  });

  await test.step("a route that finds nothing gives way to the ranked search", async () => {
    const { results } = await ask.json("explore", { query: "understand function: roundeed" });
    assert.equal(results[0].symbol, "rounded");
    assert.deepEqual(await ask.places("explore", { query: "who calls kafka_rebalance" }), []);
  });

  await test.step("the imports of a missing file have no filler", async () => {
    assert.match(
      await ask.text("explore", { query: "find all imports in shop.py" }),
      /^note: no file is named shop.py/,
    );
  });

  await test.step("a clean audit has no filler", async () => {
    const { results, notes } = await ask.json("explore", { query: "audit security: sql" });
    assert.deepEqual([results, notes], [[], ["no hit for sql-injection"]]);
  });

  await test.step("a type can be forced", async () => {
    const first = async (query, type) => (await ask.places("explore", { query, type }))[0];
    assert.equal(await first("due", "TESTS"), "tests/test_tax.py:3");
    assert.equal(await first("main.py", "IMPORTS"), "main.py:1");
    assert.equal(await first("tests for due", "FUNCTION"), "shop/tax.py:4");
    assert.equal(await first("shop", "SECURITY"), "shop/run.py:3");
    assert.equal((await ask.json("explore", { query: "class Cart", type: "PATTERN" })).queryType, "PATTERN");
  });

  await test.step("understanding a much-used function fits the budget, with every part", async () => {
    const calls = Array.from({ length: 80 }, (_, i) => `def caller_${i}():\n    tax.due(${i})\n`);
    project.write({ "shop/many.py": `from shop import tax\n${calls.join("")}` });
    const text = await ask.text("explore", { query: "understand due" });
    assert.ok(text.length <= 2000);
    for (const part of ["|def due", "(calls it)", "calls rounded", "(tests it)"]) assert.ok(text.includes(part), part);
  });
});

Deno.test("a question about one folder is answered from it, however much else holds the name", async () => {
  using project = new Project({
    "a/big.c": `void grab(void) {}\n// TODO\n${"// Words to fill the budget for reading.\n".repeat(220_000)}`,
    "z/user.c": "void use(void) {\n  grab(); // TODO\n}\n",
  });
  using ask = asker(project);
  for (const query of ["usages of grab() in z", "TODO comments in z"]) {
    assert.equal((await ask.places("explore", { query }))[0], "z/user.c:2");
  }
});
