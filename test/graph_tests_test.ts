import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { shellWord } from "../src/workspace/shell_word.ts";
import { GraphProject } from "./support/graph.ts";

Deno.test("direct tests come first, then those through one or two calls", async () => {
  using project = new GraphProject({
    "shop/tax.py": "def due(): pass\n",
    "shop/cart.py": "from .tax import due\ndef total(): due()\ndef pay(): total()\ndef order(): pay()\n",
    "tests/test_cart.py":
      "from shop.cart import *\ndef test_order(): order()\ndef test_pay(): pay()\ndef test_total(): total()\n",
    "tests/test_tax.py":
      "from shop import tax\nclass TaxTest:\n    def test_due(self): tax.due()\n    def test_nothing(self): pass\n",
  });
  for (const subject of ["due", "shop/tax.py"]) {
    const { results, notes } = await project.ask("tests", { subject });
    assert.deepEqual(results.map(({ symbol, reason }) => `${symbol}: ${reason}`), [
      "TaxTest.test_due: direct",
      "test_total: through total",
      "test_pay: through pay, total",
    ], subject);
    assert.deepEqual(notes, ["run: python -m pytest tests/test_tax.py::TaxTest::test_due"]);
  }
});

Deno.test("a method that several classes define is covered by the tests that call it by name", async () => {
  const store = (name) => `class ${name}:\n    def find_or_add(self): pass\n`;
  const test = (name) => `def ${name}(rows):\n    rows.find_or_add()\n`;
  using project = new GraphProject({
    "stores.py": ["Table", "View", "Cache"].map(store).join(""),
    "tests/find_or_add/tests.py": test("test_twice"),
    "tests/test_orders.py": test("test_find_or_add_order") + test("test_total"),
  });
  const symbols = async (subject) => (await project.ask("tests", { subject })).results.map(({ symbol }) => symbol);
  assert.deepEqual(await symbols("find_or_add"), ["test_twice", "test_find_or_add_order", "test_total"]);
  assert.deepEqual(await symbols("Table.find_or_add"), ["test_twice", "test_find_or_add_order"]);
});

// deno-fmt-ignore
const COMMANDS = [
  ["python tests/runtests.py tax.tests.Rates.test_due", { "tests/runtests.py": "", "tax.py": "def due(): pass", "tests/tax/tests.py": "from tax import due\nclass Rates:\n    def test_due(self): due()" }],
  [String.raw`cd web && npx vitest run -t 'it'\''s \$\(due\)' a.test.ts`, { "web/package.json": '{"devDependencies":{"vitest":"1"}}', "web/a.ts": "export function due() {}", "web/a.test.ts": "import { due } from './a';\ntest(\"it's $(due)\", () => due());" }],
  ["go test ./tax -run '^TestDue$'", { "go.mod": "module shop", "tax/a.go": "package tax\nfunc due() {}", "tax/a_test.go": "package tax\nfunc TestDue(t *T) { due() }" }],
  ["cargo test -p shop adds", { "Cargo.toml": '[package]\nname = "shop"', "src/lib.rs": "fn due() {}\n#[test]\nfn adds() { due() }" }],
  ["mvn test '-Dtest=shop.TaxTest#adds'", { "pom.xml": "", "src/main/Tax.java": "package shop; class Tax { static void due() {} }", "src/test/TaxTest.java": "package shop; class TaxTest {\n@Test void adds() { Tax.due(); } }" }],
  ["cd lib && ../gradlew test --tests shop.TaxTest.adds", { "gradlew": "", "lib/build.gradle.kts": "", "lib/Tax.kt": "package shop\nfun due() {}", "lib/TaxTest.kt": "package shop\nclass TaxTest {\n@Test\nfun adds() { due() }\n}" }],
  ["dotnet test t/T.csproj --filter 'FullyQualifiedName~TaxTests.Adds'", { "t/T.csproj": "", "Tax.cs": "class Tax { static void due() {} }", "t/TaxTests.cs": "class TaxTests {\n[Fact]\nvoid Adds() { Tax.due(); } }" }],
  ["bundle exec rspec spec/tax_spec.rb:1", { "Gemfile": "", "tax.rb": "def due; end", "spec/tax_spec.rb": "it 'adds' do\n  due()\nend" }],
  ["mix test test/tax_test.exs:2", { "mix.exs": "", "tax.ex": "defmodule Tax do\n  def due(), do: 1\nend", "test/tax_test.exs": "defmodule TaxTest do\n  test \"adds\" do\n    Tax.due()\n  end\nend" }],
];

for (const [command, files] of COMMANDS) {
  Deno.test(`tests gives the command: ${command}`, async () => {
    using project = new GraphProject(files);
    assert.deepEqual((await project.ask("tests", { subject: "due" })).results.map((test) => test.command), [command]);
  });
}

Deno.test({
  name: "a shell reads a quoted word back unchanged",
  ignore: Deno.build.os === "windows",
  async fn() {
    const words = await fc.sample(fc.string({ unit: fc.constantFrom(..."a'\"$`\\ \n*;~#=я(") }), {
      seed: 1,
      numRuns: 200,
    });
    const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(shellWord).join(" ")}`], {
      encoding: "utf8",
    });
    assert.deepEqual(printed.split("\0").slice(0, -1), words);
  },
});

Deno.test("a file that is left out of the index is still taken for a file", async () => {
  using project = new GraphProject({ "b.bin": "\0\0" });
  await assert.rejects(project.ask("tests", { subject: "b.bin" }), /is binary/);
});
