import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findReferences } from "../src/resolve/references/find.ts";
import { callers } from "../src/operations/callers.ts";
import { WorkBudget } from "../src/resolve/budget.ts";
import { Resolver } from "../src/resolve/resolver.ts";
import { findSubject } from "../src/resolve/definitions/subject.ts";
import { wordNotes } from "../src/result/notes.ts";
import { GraphProject } from "./support/graph.ts";
import { explore } from "../src/explore/explore.ts";

Deno.test("a call through a tsconfig alias and a renaming barrel is a caller", async () => {
  using project = new GraphProject({
    "tsconfig.json": '{ "extends": "./base.json" }',
    "base.json": '{ /* aliases */ "compilerOptions": { "paths": { "@io": ["./src/io/index.ts"], }, } }',
    "src/io/disk.ts": "export function load() {}\nexport default function save() {}\nexport const other = 1;\n",
    "src/io/index.ts": "export { load as open, default as write } from './disk';\nexport const own = 1;\n",
    "src/a.ts": "import { open } from '@io';\nopen();\n",
    "src/b.ts": "import * as io from '@io';\nimport keep from './io/disk';\nio.open();\nkeep();\nio.write();\n",
    "src/c.ts": "import { own } from '@io';\nimport { open } from 'node:fs';\nopen();\n",
  });
  assert.deepEqual(await project.callers("load"), ["src/a.ts:2", "src/b.ts:3"]);
  assert.deepEqual(await project.callers("save"), ["src/b.ts:4", "src/b.ts:5"]);
  assert.deepEqual(await project.files("importers", { path: "src/io/disk.ts" }), [
    "src/io/index.ts:1",
    "src/b.ts:2",
    "src/a.ts:1",
    "src/b.ts:1",
  ]);
  project.write({ "base.json": "{}" });
  assert.deepEqual(await project.callers("load"), []);
});

const MODELS = `import json
class Rows:
    def get_or_create(self): pass
    def update(self): self.get_or_create()
class Cache:
    def get_or_create(self): pass
    def fill(self): self.get_or_create()
class Logged(Rows):
    def get_or_create(self): super().get_or_create()
def use(x): x.get_or_create()
def foreign(): json.get_or_create()
def hidden(json): json.get_or_create()
`;

Deno.test("a call on an unknown value matches by name, and one that goes elsewhere is left out", async () => {
  using project = new GraphProject({ "m.py": MODELS });
  assert.deepEqual(await project.callers("Rows.get_or_create"), ["m.py:4", "m.py:9", "m.py:10?", "m.py:12?"]);
  assert.deepEqual(await project.callers("Cache.get_or_create"), ["m.py:7", "m.py:10?", "m.py:12?"]);
  // The base class's call on self may reach the override.
  assert.deepEqual(await project.callers("Logged.get_or_create"), ["m.py:4?", "m.py:10?", "m.py:12?"]);
  assert.deepEqual(await project.callers("json.get_or_create"), ["m.py:11", "m.py:12?", "m.py:10?"]);
  const { results, total } = await project.ask("callers", { name: "get_or_create", maxResults: 2 });
  assert.deepEqual([results.map(({ symbol }) => symbol), total], [["Rows.update", "Cache.fill"], 5]);
});

Deno.test("constructing a class calls its constructor", async () => {
  using project = new GraphProject({ "a.py": "class Cart:\n    def __init__(self): pass\nCart()\n" });
  assert.deepEqual(await project.callers("Cart.__init__"), ["a.py:3"]);
});

Deno.test("methods are found outside their type's file, and private functions are not", async () => {
  using project = new GraphProject({
    "go/a.go": "package a\ntype S struct{}\nfunc (s *S) Stop() {}\n",
    "go/b.go": "package a\nfunc (srv *S) Run() { srv.Stop() }\nfunc (t *T) Run() { t.Stop() }\nfunc (t *T) Stop() {}\n",
    "c/a.c": "int reset(void) { return 0; }\n",
    "c/b.c": "static int reset(void) { return 1; }\nint b(void) { return reset(); }\n",
    "c/c.c": "int reset(void);\nint c(void) { return reset(); }\n",
  });
  assert.deepEqual(await project.callers("S.Stop"), ["go/b.go:2"]);
  assert.deepEqual(await project.callers("c/a.c:reset"), ["c/c.c:2"]);
});

Deno.test("super in an inline Rust module is still the file", async () => {
  using project = new GraphProject({
    "src/lib.rs": "mod walk;\nfn step() {}\n",
    "src/walk.rs":
      "fn step() {}\nmod tests {\n    use super::step;\n    #[test]\n    fn steps() { step(); super::step(); }\n}\n",
  });
  assert.deepEqual(await project.callers("walk::step"), ["src/walk.rs:5", "src/walk.rs:5"]);
  assert.deepEqual(await project.files("importers", { path: "src/lib.rs" }), []);
  assert.equal((await project.ask("tests", { subject: "walk::step" })).results[0].command, "cargo test tests::steps");
});

Deno.test("cycles of imports and of base classes end", async () => {
  using project = new GraphProject({
    "a.py": "from b import *\nclass A(B.X):\n    def go(self): self.run(); run()\n",
    "b.py": "from a import *\nclass B(A.Y): pass\nclass C:\n    def run(self): pass\n",
  });
  assert.deepEqual(await project.callers("run"), ["a.py:3?"]);
});

Deno.test("1C: common modules, any letter case, and interceptors", async () => {
  const procedure = (name, body = "") => `Процедура ${name}() Экспорт\n${body}\nКонецПроцедуры\n`;
  const [base, hook] = ["cf/CommonModules/Цены/Ext/Module.bsl", "cfe/Скидки/CommonModules/Цены/Ext/Module.bsl"];
  const caller = "cf/Documents/Заказ/Ext/ObjectModule.bsl";
  using project = new GraphProject({
    [base]: procedure("Пересчитать"),
    [hook]: `&После("Пересчитать")\n${procedure("Ск_Пересчитать")}`,
    "cf/Catalogs/Валюты/Ext/ManagerModule.bsl": procedure("Пересчитать"),
    [caller]: procedure("Провести", "ЦЕНЫ.пересчитать();\nСправочники.Валюты.Пересчитать();"),
  });
  assert.deepEqual(await project.files("def", { name: "цены.ПЕРЕСЧИТАТЬ" }), [`${base}:1`, `${hook}:1`]);
  assert.deepEqual(await project.files("def", { name: "Ск_Пересчитать" }), [`${hook}:1`, `${base}:1`]);
  assert.deepEqual(await project.callers("Цены.Пересчитать"), [`${hook}:1`, `${caller}:2`]);
  assert.deepEqual(await project.callers("Ск_Пересчитать"), [`${caller}:2`]);
  assert.deepEqual(await project.callers("Справочники.Валюты.Пересчитать"), [`${caller}:3`]);
});

Deno.test("callees says where each call leads, and trace prefers resolved calls", async () => {
  using project = new GraphProject({
    "app.py": "import os\nfrom shop import Cart\ndef main(x):\n    x.pay()\n    os.getcwd()\n    Cart()\n",
    "shop.py":
      "class Cart:\n    def __init__(self):\n        self.pay()\n    def pay(self): pass\n    def drop(self): forget()\ndef forget(): pass\n",
  });
  const reasons = (await project.ask("callees", { name: "main" })).results.map(({ reason }) => reason);
  assert.deepEqual(reasons, ["calls Cart, shop.py:1", "external os.getcwd", "by name x.pay"]);
  assert.deepEqual(await project.files("trace", { from: "main", to: "pay" }), ["app.py:6", "shop.py:3", "shop.py:4"]);
  const { results, notes } = await project.ask("trace", { from: "main", to: "forget" });
  assert.deepEqual(results, []);
  assert.match(notes[0], /^no chain of calls from main to forget/);
});

Deno.test("callers and trace agree with a generated call graph", async () => {
  const node = fc.integer({ min: 0, max: 5 });
  const edges = fc.array(fc.tuple(node, node, fc.integer({ min: 0, max: 2 })), { maxLength: 10 });
  const spellings = (to) => [
    `from pkg.m${to} import f${to} as g${to}; g${to}()`,
    `import pkg.m${to}; pkg.m${to}.f${to}()`,
    `from . import m${to} as n${to}; n${to}.f${to}()`,
  ];
  const property = fc.asyncProperty(edges, async (calls) => {
    const files = { "pkg/__init__.py": "", "decoy.py": "def f0(): f0()\n" };
    for (let from = 0; from <= 5; from++) {
      const body = calls.filter(([caller]) => caller === from).map(([, to, way]) => `    ${spellings(to)[way]}\n`);
      files[`pkg/m${from}.py`] = `def f${from}():\n${body.join("")}    pass\n`;
    }
    using project = new GraphProject(files);
    const found = (await project.ask("callers", { name: "m0.f0" })).results.map(({ symbol, confidence }) =>
      `${symbol} ${confidence}`
    );
    assert.deepEqual(found.sort(), calls.filter(([, to]) => to === 0).map(([from]) => `f${from} resolved`).sort());

    const distances = new Map([[5, 0]]);
    for (const [at, distance] of distances) {
      for (const [from, to] of calls) if (from === at && !distances.has(to)) distances.set(to, distance + 1);
    }
    assert.equal((await project.files("trace", { from: "f5", to: "m0.f0" })).length, (distances.get(0) ?? -1) + 1);
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

Deno.test("on a huge tree the budget takes source first, says what is left, and grows with the results asked for", () => {
  const paths = Array.from({ length: 400 }, (_, i) => `${i < 200 ? "tests" : "src"}/${i}.c`);
  const snapshot = {
    sizeOf: () => 2 ** 18,
    roleOf: (path) => path.startsWith("tests") ? "test" : "source",

    catalog: { counts: { text: paths.length } },
    digestOf: () => 0,
    read: () => ({ source: { text: "" }, digest: 0 }),
  };
  const filter = { key: "anything", test: () => true };
  const budget = new WorkBudget(snapshot, {});
  const chosen = budget.select(paths, filter);
  assert.ok(chosen.length < 20 && chosen.every((path) => path.startsWith("src")));
  assert.deepEqual(budget.takeNotes(), [{ kind: "unexaminedFiles", count: 400 - chosen.length, maxResults: 100 }]);
  assert.deepEqual(budget.takeNotes(), []);
  assert.equal(new WorkBudget(snapshot, { maxResults: 400 }).select(paths, filter).length, 400);
});

Deno.test("a bare call in a Lua table's function is no call of that table's member", async () => {
  using project = new GraphProject({
    "log.lua": "local M = {}\nfunction M.error(text) end\nfunction halt() end\nreturn M\n",
    "load.lua": "local M = {}\nfunction M.get()\n  error('no')\n  halt()\nend\nreturn M\n",
  });
  assert.deepEqual(await project.callers("M.error"), ["load.lua:3?"]);
  assert.deepEqual(await project.callers("halt"), ["load.lua:4"]);
});

Deno.test("each call is judged without going through every definition of its name", async () => {
  const count = 200;
  const classes = (name, body) => Array.from({ length: count }, (_, i) => `class ${name}${i}:\n  ${body}\n`).join("");
  using project = new GraphProject({
    "jobs.py": classes("Job", "def run(self): pass"),
    "users.py": classes("User", "def run(self, x): self.run(); x.run()"),
  });
  await project.index.use(async (snapshot) => {
    const resolver = new Resolver(snapshot);
    let reads = 0;
    const counting = ({ definition, ...file }) => ({
      ...file,
      get definition() {
        reads++;
        return definition;
      },
    });
    const subject = await findSubject(resolver, "jobs.run");
    const definitions = subject.definitions.map(counting);
    const { found, ruledOut } = await findReferences(resolver, { ...subject, definitions }, "calls");
    assert.deepEqual([definitions.length, found.length, ruledOut.length], [count, count, count]);
    assert.ok(reads < 20 * count, `${reads} reads`);
  });
});

Deno.test("on a huge tree the calls within a folder get the whole budget", async () => {
  const call = "void use(void) { grab(); }\n";
  const others = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`a/${i}.c`, call]));
  using project = new GraphProject({ ...others, "a/grab.c": "void grab(void) {}\n", "z/user.c": call });
  await project.index.use(async (snapshot) => {
    snapshot.sizeOf = () => 4 * 2 ** 20;
    const { results, notes } = await callers(new Resolver(snapshot), "grab", {
      scope: { allows: (path) => path.startsWith("z/") },
    });
    assert.deepEqual(results.map(({ file }) => file), ["z/user.c:1"]);
    assert.ok(!wordNotes(notes).some((note) => /^\d+ more files /.test(note)));
  });
});

Deno.test("a definition that was found as text is not said to have no calls", async () => {
  using project = new GraphProject({ "tax.pl": "sub due {\n  rate();\n}\nsub pay {\n  due();\n}\n" });
  assert.match((await project.ask("callees", { name: "due" })).notes[0], /are not known$/);
  assert.match((await project.ask("callers", { name: "due" })).notes[0], /has no parser; grep/);
});

Deno.test("a variable hides a function from the line that declares it, also after a call of the function", async () => {
  using project = new GraphProject({
    "a.go": "package a\nfunc load() {}\nfunc run() {\n\tload()\n\tload := pick()\n\tload()\n}\n",
  });
  assert.deepEqual(await project.callers("load"), ["a.go:4", "a.go:6?"]);
});

const DUE = {
  "tax.py": "def due(x):\n    return x\n",
  "rent.py": "def due(x):\n    return x\n",
  "alias.py": "from tax import due as owed\nowed(1)\n",
  "main.py": "import rent, tax\ntax.due(1)\nrent.due(1)\nrent.due(tax.due)\n# due later\nbill.due(1)\n",
  "page.html": "{{ due }}\n",
};

Deno.test("what breaks if a function changes includes all its callers, and no call that they rule out", async () => {
  using project = new GraphProject(DUE);
  const linesFor = (query) =>
    project.index.use(async (snapshot) =>
      (await explore(snapshot, query, { maxResults: 50, maxTokens: 2000 })).results.map(({ file }) => file)
    );
  const [calls, uses] = [await linesFor("who calls tax.due"), await linesFor("what breaks if I change tax.due")];
  assert.deepEqual(calls, ["alias.py:2", "main.py:2", "main.py:4", "main.py:6", "page.html:1"]);
  assert.deepEqual(calls.filter((call) => !uses.includes(call)), []);
  assert.ok(uses.includes("page.html:1") && !uses.includes("main.py:3"), uses.join());
});
