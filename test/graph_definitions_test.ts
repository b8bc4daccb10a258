import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { definitionFilter, passes } from "../src/resolve/files/text_filters.ts";
import { extractFacts } from "../src/languages/extract.ts";
import { GraphProject } from "./support/graph.ts";
import { utf16 } from "./support/project.ts";

const SENSOR = `class Sensor(Device):
    @checked
    def calibrate(
        self, offset,
    ):
        """Moves the zero point."""
        return offset
`;

Deno.test("def gives the body, the signature and the doc, source before tests", async () => {
  using project = new GraphProject({
    "a_tests/fake.py": "class Fake:\n    def calibrate(self): pass\n",
    "plant/sensor.py": SENSOR,
  });
  const { results } = await project.ask("def", { name: "calibrate" });
  assert.deepEqual(results.map(({ symbol, primary }) => [symbol, primary]), [["Sensor.calibrate", true], [
    "Fake.calibrate",
    false,
  ]]);
  const { startLine, endLine, signature, doc } = results[0];
  assert.deepEqual([startLine, endLine, signature, doc], [
    2,
    7,
    "def calibrate(self, offset)",
    '"""Moves the zero point."""',
  ]);
  assert.match(await project.text("def", { name: "calibrate" }), /^7\| {8}return offset$/m);
  for (
    const name of [
      "Sensor.calibrate",
      "Sensor::calibrate()",
      "Sensor#calibrate",
      "plant.sensor.Sensor.calibrate",
      "plant/sensor.py:calibrate",
    ]
  ) {
    assert.deepEqual(await project.files("def", { name }), ["plant/sensor.py:2"], name);
  }
});

Deno.test("def follows inheritance and renamed exports, and says so", async () => {
  using project = new GraphProject({
    "base.ts": "export class Base { save() {} }\nexport function load() {}\n",
    "index.ts": "export { load as open } from './base';\n",
    "user.ts": "import { Base } from './base';\nclass User extends Base {}\n",
  });
  const inherited = await project.ask("def", { name: "User.save" });
  assert.deepEqual([inherited.results[0].file, inherited.notes], ["base.ts:1", ["User inherits Base.save"]]);
  assert.deepEqual(await project.files("def", { name: "open" }), ["base.ts:2"]);
});

Deno.test("an unknown name gets near names", async () => {
  using project = new GraphProject({
    "a.py": "class Rows:\n    def get_or_create(self): pass\ndef calibrate(): pass\n",
  });
  const near = {
    calibrat: "calibrate",
    Calibrate: "calibrate",
    getOrCreate: "get_or_create",
    get_or_craete: "get_or_create",
    create_or_get: "get_or_create",
    "Table.get_or_create": "Rows.get_or_create",
  };
  for (const [name, meant] of Object.entries(near)) {
    const { results, notes } = await project.ask("def", { name });
    assert.deepEqual([results, notes], [[], [`no definition of ${name}; near names: ${meant}`]]);
  }
});

Deno.test("overloads are told apart, and a body comes before its declaration", async () => {
  using project = new GraphProject({
    "Box.java": "class Box {\n  void put(int n) {}\n  void put(String s) {}\n}\n",
    "ring.h": "class GEO_API Ring : public Shape {};\ntemplate<class T> class Box { void seal(); };\n",
    "seal.cpp": "template<class T> void Box<T>::seal() {}\n",
  });
  assert.deepEqual((await project.ask("def", { name: "put" })).results.map(({ reason }) => reason), [
    "put(int n)",
    "put(String s)",
  ]);
  assert.deepEqual(await project.files("def", { name: "Ring" }), ["ring.h:1"]);
  assert.deepEqual(await project.files("def", { name: "Box::seal" }), ["seal.cpp:1", "ring.h:2"]);
});

Deno.test("functions held in variables are definitions, and own their calls", async () => {
  using project = new GraphProject({
    "a.js":
      "function run() {\n  const wipe = () => log();\n}\nclass T { tick = () => log() }\nexports.sum = () => log();\n",
  });
  const symbols = async (operation, args) => (await project.ask(operation, args)).results.map(({ symbol }) => symbol);
  assert.deepEqual(await symbols("outline", { path: "a.js" }), ["run", "run.wipe", "T", "T.tick", "sum"]);
  assert.deepEqual(await symbols("callers", { name: "log" }), ["run.wipe", "T.tick", "sum"]);
});

Deno.test("a file over the parse limit, or in no known language, is searched as text", async () => {
  using project = new GraphProject({
    "big.py": `${"# padding\n".repeat(110_000)}def расчёт(x):\n    return x\nрасчёт(1)\n`,
    "tool.pl": "sub trim {\n}\n",
  });
  const { results, notes } = await project.ask("def", { name: "расчёт" });
  assert.deepEqual(results.map(({ file }) => file), ["big.py:110001"]);
  assert.match(notes[0], /big\.py is larger than the parse limit/);
  assert.deepEqual(await project.callers("расчёт"), ["big.py:110003?"]);
  assert.deepEqual(await project.files("def", { name: "trim" }), ["tool.pl:1"]);
});

Deno.test("UTF-16 and CRLF files are read like any other, and an edit shows at once", async () => {
  using project = new GraphProject({
    "tax.py": "def due():\r\n    pass\r\n",
    "a.py": utf16("from tax import due\ndue()\n"),
    "b.py": "from tax import due\r\ndue_later()\r\n",
  });
  assert.deepEqual(await project.callers("due"), ["a.py:2"]);
  project.write({ "b.py": "from tax import due\r\n\r\ndue()\r\n" });
  assert.deepEqual(await project.callers("due"), ["a.py:2", "b.py:3"]);
});

Deno.test("the filter at a file's text passes every definition that the parser finds", async () => {
  const folder = new URL("fixtures/languages/", import.meta.url);
  for (const file of readdirSync(folder).filter((name) => !/\.(?:facts|md)$/.test(name))) {
    const text = readFileSync(new URL(file, folder), "utf8");
    const lines = text.split("\n");
    for (const { name, kind, nameLine } of (await extractFacts(file, text)).definitions) {
      if (kind === "test" || !lines[nameLine - 1].includes(name)) continue;
      assert.ok(definitionFilter(name).test(text, file), `${file}:${nameLine} ${name}`);
    }
  }
});

Deno.test("a path before a name chooses that file, whatever signs it holds", async () => {
  const paths = ["a.ts", "x/a.ts", "app/(shop)/[...id]/a.ts", "заказы/счёт.ts", "steps/0001_a.ts", ".ci/a b.ts"];
  using project = new GraphProject(Object.fromEntries(paths.map((path) => [path, "function $go() {}\n$go();\n"])));
  for (const path of paths) {
    assert.deepEqual(await project.files("def", { name: `${path}:$go` }), [`${path}:1`]);
    assert.deepEqual(await project.callers(`./${path}:$go()`), [`${path}:2`]);
  }
});

Deno.test("an export's other name may be in any script", async () => {
  using project = new GraphProject({
    "a.ts": "export function load() {}\n",
    "index.ts": "export { load as открыть } from './a';\n",
  });
  assert.deepEqual(await project.files("def", { name: "открыть" }), ["a.ts:1"]);
});

Deno.test("what was read of a file that changed during a query is not kept for its old content", async () => {
  const files = { "a.py": "def flicker(): pass\n" };
  using project = new GraphProject(files);
  await project.index.use((snapshot) => {
    project.write({ "a.py": "\n" });
    assert.equal(passes(snapshot, definitionFilter("flicker"), "a.py"), false);
    project.write(files);
  });
  assert.deepEqual(await project.files("def", { name: "flicker" }), ["a.py:1"]);
});

Deno.test("def finds a field that is only assigned, and says where a name without a definition occurs", async () => {
  using project = new GraphProject({
    "cart.py": "class Base:\n    def __init__(self):\n        self.total = 0\nclass Cart(Base): pass\n",
    "shop.sql": "ALTER TABLE users ADD COLUMN nickname text;\n",
  });
  assert.deepEqual(await project.files("def", { name: "Cart.total" }), ["cart.py:3"]);
  assert.match((await project.ask("def", { name: "nickname" })).notes.join(), /nickname occurs in shop\.sql/);
});
