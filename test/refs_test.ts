/** `refs`, and the uses other than calls that `callers` lists. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GraphProject } from "./support/graph.ts";

/** Each reference as `path:line kind`, with a `?` after one that matches only by name. */
async function refs(project, name) {
  const { results } = await project.ask("refs", { name });
  return results.map(({ file, kind, confidence }) => `${file} ${kind}${confidence === "name" ? "?" : ""}`);
}

function lines(...all) {
  return `${all.join("\n")}\n`;
}

Deno.test("refs tells the kinds of reference apart, follows aliases, and puts source first", async () => {
  using project = new GraphProject({
    "a_test.py": lines("import rates", "assert rates.convert(1)"),
    "rates.py": lines("def convert(x):", '    """convert is quick"""', "    return x"),
    "units.py": lines("def convert(x): pass"),
    "till.py": lines(
      "from rates import convert as exchange",
      "import rates, units",
      "exchange(1)",
      "units.convert(rates.convert)",
      "units.convert(2)  # not rates.convert",
      'print("cannot convert it")',
      'print(f"{exchange} is it")',
      "def other(convert):",
      "    return convert",
    ),
    "menu.js": "convert(1);\n",
    "page.html": "{{ convert }}\n",
  });
  assert.deepEqual(await refs(project, "rates.py:convert"), [
    "rates.py:1 definition",
    "till.py:1 import",
    "till.py:3 call",
    "till.py:4 value",
    "till.py:6 string?",
    "till.py:7 value",
    "a_test.py:2 call",
    "page.html:1 text?",
  ]);
  const text = await project.text("refs", { name: "rates.convert" });
  assert.match(text, /8 lines in 4 files: 6 resolved, 2 by name/);
  assert.match(text, /ruled out 6 lines: 3 of another convert, 1 in another language, 2 in comments/);
  assert.match(await project.text("refs", { name: "rates.convert", maxResults: 2 }), /2 of 8 shown/);
});

Deno.test("a field's reads and writes are told apart, and those of another type's field are left out", async () => {
  using project = new GraphProject({
    "Tank.java": lines(
      "class Tank {",
      "  int level;",
      "  int level() { return 0; }",
      "  void fill() { this.level += 1; }",
      "  int peek() { return level; }",
      "}",
      "class Game {",
      "  int level;",
      "  void next() { level++; }",
      "}",
    ),
    "pump.go": lines(
      "package p",
      "type Pump struct{ Rate int }",
      "type Loan struct{ Rate int }",
      "var a = Pump{Rate: 1}",
      "var b = Loan{Rate: 1}",
      "func (p *Pump) stop() { p.Rate = 0 }",
    ),
  });
  assert.deepEqual((await refs(project, "Tank.level")).slice(2), ["Tank.java:4 write", "Tank.java:5 read"]);
  assert.deepEqual(await refs(project, "Pump.Rate"), ["pump.go:2 definition", "pump.go:4 write", "pump.go:6 write"]);
});

Deno.test("a variable of a module is written from inside a function", async () => {
  using project = new GraphProject({
    "a.ts": lines(
      "let hits = 0;",
      "function bump() {",
      "  hits = hits + 1;",
      "}",
      "function own() {",
      "  let hits = 2;",
      "  return hits;",
      "}",
    ),
    "b.py": lines("misses = 0", "def bump():", "    global misses", "    misses = 1", "def own():", "    misses = 2"),
  });
  assert.deepEqual(await refs(project, "hits"), ["a.ts:1 definition", "a.ts:3 write"]);
  assert.deepEqual(await refs(project, "misses"), ["b.py:1 definition", "b.py:3 read", "b.py:4 write"]);
});

Deno.test("refs lists type positions and overrides", async () => {
  using project = new GraphProject({
    "shape.ts": lines("export class Shape {", "  area() { return 0; }", "}"),
    "disc.ts": lines(
      'import { Shape } from "./shape";',
      "class Disc extends Shape {",
      "  area() { return 3; }",
      "}",
      "class Land { area() {} }",
      "function draw(all: Shape[]) {}",
      "const options = { Shape: 1 };",
    ),
  });
  assert.deepEqual(await refs(project, "Shape"), [
    "shape.ts:1 definition",
    "disc.ts:1 import",
    "disc.ts:2 type",
    "disc.ts:6 type",
  ]);
  assert.deepEqual(await refs(project, "Shape.area"), ["shape.ts:2 definition", "disc.ts:3 override"]);
  assert.deepEqual(await refs(project, "Disc.area"), ["disc.ts:3 definition", "shape.ts:2 override"]);
});

/** The last line of each file hands `tidy` on without calling it. */
const HANDED_ON = {
  "a.py": "def tidy(): pass\npool.submit(tidy, 1)",
  "b.py": "class A:\n    def tidy(self): pass\n    def go(self): later(self.tidy)",
  "c.py": "class A:\n    @property\n    def tidy(self): pass\nprint(make().tidy + 1)",
  "a.ts": "function tidy() {}\nconst all = { onClose: tidy };",
  "b.ts": "class A { tidy() {}\n  go() { on(this.tidy.bind(this)); } }",
  "c.ts": "class A { get tidy() { return 1; } }\nconst n = make().tidy * 2;",
  "a.tsx": "function tidy() {}\nconst b = <button onClick={tidy} />;",
  "a.vue": '<script setup>\nfunction tidy() {}\n</script>\n<template><a @click="tidy" /></template>',
  "a.go": "package a\nfunc tidy() {}\nfunc run() { once.Do(tidy) }",
  "a.rs": "struct A;\nimpl A { fn tidy() {} }\nfn run() { all.map(A::tidy); }",
  "A.java": "class A { void tidy() {}\n  void go() { later(this::tidy); } }",
  "a.kt": "fun tidy() {}\nfun go() { later(::tidy) }",
  "a.cs": "class A { void tidy() {}\n  void Go() { Closed += tidy; } }",
  "a.c": "static void tidy(void) {}\nstruct ops o = { .close = tidy };",
  "b.c": "void tidy(void) {}\n#define DONE() do { tidy(); } while (0)",
  "a.cpp": "struct A { void tidy() {} };\nauto f = std::bind(&A::tidy, a);",
  "a.rb": "class A\n  def tidy; end\n  before_save :tidy end",
  "a.php": "<?php class PageController { function tidy() {} }\nRoute::post('/t', [PageController::class, 'tidy']);",
  "b.php": "<?php class PageController { function tidy() {} }\nRoute::post('/t', 'PageController@tidy');",
  "b.rb": "class LineItemsController\n  def tidy; end\nend\npost '/t', to: 'line_items#tidy'",
  "a.swift": "func tidy() {}\nlet job = Job(work: tidy)",
  "a.dart": "void tidy() {}\nvar b = Button(onTap: tidy);",
  "a.scala": "object A { def tidy(x: Int) = x\n  val all = xs.map(tidy) }",
  "a.lua": "local function tidy() end\nlater(tidy)",
  "a.ex": "defmodule A do\n  def tidy(x), do: x\n  def go(xs), do: Enum.map(xs, &tidy/1) end",
  "a.hs": "tidy x = x\ngo xs = map tidy xs",
  "a.zig": "fn tidy() void {}\nconst ops = Ops{ .close = tidy };",
  "a.sh": "tidy() { :; }\ntrap tidy EXIT",
};

for (const [path, text] of Object.entries(HANDED_ON)) {
  Deno.test(`callers lists where a function is handed on: ${text.split("\n").at(-1).trim()}`, async () => {
    using project = new GraphProject({ [path]: `${text}\n` });
    assert.deepEqual(await project.files("callers", { name: "tidy" }), [`${path}:${text.split("\n").length}`]);
  });
}

Deno.test("callers follows a default export through its wrappers and a barrel", async () => {
  using project = new GraphProject({
    "ui/Card.jsx": lines("function CardView() {}", "export default connect(state, actions)(memo(CardView));"),
    "ui/index.js": 'export { default as Tile } from "./Card";\n',
    "Hand.jsx": lines('import Card from "./ui/Card";', "const a = <Card />;"),
    "Wall.jsx": lines('import { Tile } from "./ui";', "const a = <Tile />;"),
  });
  const { results } = await project.ask("callers", { name: "CardView" });
  assert.deepEqual(results.map(({ file, reason }) => `${file} ${reason}`), [
    "Hand.jsx:2 wrapped, import",
    "Wall.jsx:2 wrapped, import",
    "ui/Card.jsx:2 passed to memo, same file",
  ]);
});

Deno.test("callers counts the strings that it does not list", async () => {
  using project = new GraphProject({ "a.py": lines("def store(): pass", 'log("cannot store it")', 'can("store")') });
  const { results, notes } = await project.ask("callers", { name: "store" });
  assert.deepEqual([results, notes], [[], ["no call of store", "refs lists 2 more lines that may name store"]]);
});

Deno.test("a question about uses gets the lines of refs", async () => {
  using project = new GraphProject({
    "a.ts": lines("export class Pdf { static render() {} }", "Pdf.render();"),
    "b.ts": lines("export class Svg { static render() {} }", "later(Svg.render);"),
  });
  assert.deepEqual(await project.files("explore", { query: "where is Svg.render used" }), ["b.ts:2", "b.ts:1"]);
});

Deno.test("the lines that refs lists and rules out are those that grep -w finds", async () => {
  const fragments = [
    ..."mark mark(1) a.mark a.mark() a::mark $mark mark=1 remark mark_it = ( ) { } : , \" ' ` # // /* */".split(" "),
    ...["def mark():", "function mark() {}", "func mark() {}", "class A:", "import mark", "from a import mark", '"""'],
    ...["\n", "\n", "\n", "\r\n", "\n    ", "<?php"],
  ];
  const text = fc.array(fc.constantFrom(...fragments), { maxLength: 40, size: "max" }).map((all) =>
    `${all.join(" ")}\n`
  );
  const paths = ["a.py", "b.py", "a.ts", "a.go", "a.rs", "a.php", "a.rb", "A.java", "a.c", "a.md", "a.html"];
  const files = fc.record(Object.fromEntries(paths.map((path) => [path, text])));
  const property = fc.asyncProperty(files, fc.constantFrom("mark", "a.py:mark", "A.mark"), async (files, name) => {
    using project = new GraphProject(files);
    const expected = new Set(await project.files("grep", { pattern: "mark", wordRegexp: true }));
    const { results, notes } = await project.ask("refs", { name });
    const ruledOut = Number(/^ruled out (\d+)/m.exec(notes.join("\n"))?.[1] ?? 0);
    assert.deepEqual(results.filter(({ file }) => !expected.has(file)), []);
    assert.equal(new Set(results.map(({ file }) => file)).size, results.length);
    assert.equal(results.length + ruledOut, expected.size);
  });
  await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

Deno.test("a field that only a constructor makes belongs to its class", async () => {
  using project = new GraphProject({
    "a.py": lines(
      "class Jar:",
      "    def __init__(self): self.size = 1",
      "class Tin:",
      "    def __init__(self): self.size = 2",
      "def weigh(jar: Jar, tin: Tin, other):",
      "    print(jar.size)",
      "    print(tin.size)",
      "    print(other.size)",
    ),
  });
  assert.deepEqual(await refs(project, "Jar.size"), ["a.py:2 write", "a.py:6 read", "a.py:8 read?"]);
  assert.equal(
    (await project.ask("refs", { name: "Jar.size" })).notes[0],
    "3 lines in 1 file: 2 resolved, 1 by name; by kind: read 2, write 1",
  );
  for (const command of ["callers", "callees"]) {
    assert.match((await project.ask(command, { name: "Jar.size" })).notes[0], /^Jar.size is a field/, command);
  }
  assert.match((await project.ask("refs", { name: "Jar.weigh" })).notes[0], /^no definition of Jar.weigh/);
});

Deno.test("a field is written when a value is unpacked into it, or assigned with a type", async () => {
  using project = new GraphProject({
    "a.py": lines(
      "class Jar:",
      "    def __init__(self, pair):",
      "        self.size: int = 0",
      "        self.size, self.lid = pair",
      "        (self.lid, self.size) = pair",
      "        pair[self.size] = 1",
      "        pair = self.size, self.lid",
      "        print(",
      "            self.size, end=''",
      "        )",
    ),
  });
  const expected = ["3 write", "4 write", "5 write", "6 read", "7 read", "9 read"];
  assert.deepEqual(await refs(project, "Jar.size"), expected.map((line) => `a.py:${line}`));
});

Deno.test("where a field cannot be called, a call of its name is no reference to it", async () => {
  using project = new GraphProject({
    "a.rs": lines(
      "struct Job { root: u8 }",
      "fn a(job: Job) -> u8 { job.root }",
      "fn b() { other().root(); }",
      "fn root() {}",
      "fn c() { later(root); }",
    ),
  });
  assert.deepEqual(await project.files("refs", { name: "Job.root" }), ["a.rs:1", "a.rs:2"]);
});

Deno.test("a Kotlin type that is written on one line parses", async () => {
  using project = new GraphProject({
    "a.kt": lines(
      "interface Sink { fun flush() }",
      'class Disk : Sink { val name = "} "; fun open() {} override fun flush() {} }',
      "class Net { companion object { fun flush() {} } }",
      "fun save(disk: Disk) { disk.flush() }",
    ),
  });
  assert.deepEqual(await refs(project, "Disk.flush"), ["a.kt:1 override", "a.kt:2 definition", "a.kt:4 call"]);
  assert.doesNotMatch((await project.ask("refs", { name: "Disk.flush" })).notes.join(), /did not parse/);
});

Deno.test("a call of a parameter is no call of the function that it hides", async () => {
  using project = new GraphProject({
    "a.go": lines("package a", "func retry() {}", "func g(retry func()) {", "  retry()", "}", "func h() { retry() }"),
    "a.js": lines(
      "function retry() {}",
      "function g(retry) {",
      "  retry();",
      "}",
      "function h({ retry }) {",
      "  retry();",
      "}",
    ),
    "a.py": lines("def retry(): pass", "def g(retry):", "    retry()", "def h(retry=retry):", "    retry()"),
  });
  const calls = async (name) => (await refs(project, name)).filter((line) => / call/.test(line));
  assert.deepEqual(await calls("a.go:retry"), ["a.go:6 call"]);
  assert.deepEqual(await calls("a.js:retry"), ["a.js:6 call?"]);
  assert.deepEqual(await refs(project, "a.py:retry"), ["a.py:1 definition", "a.py:4 value"]);
});

Deno.test("callers lists the calls in a component's template", async () => {
  using project = new GraphProject({
    "form.ts": lines("export class Form {", "  save() {}", "}"),
    "form.html": lines('<a (click)="save()">', "Press save (twice)", "{{ save() }}"),
    "form.cshtml": lines("<p>@save(1)</p>"),
  });
  assert.deepEqual((await project.files("callers", { name: "Form.save" })).sort(), [
    "form.cshtml:1",
    "form.html:1",
    "form.html:3",
  ]);
});

Deno.test("a local variable is no reference to a member that has no definition", async () => {
  using project = new GraphProject({
    "a.py": lines("def f(total, cart):", "    print(total)", "    return cart.total"),
  });
  assert.deepEqual(await refs(project, "Cart.total"), ["a.py:3 read?"]);
});

Deno.test("where letter case is ignored, refs lists the other spellings", async () => {
  using project = new GraphProject({
    "a.sql": lines("CREATE TABLE Orders (id int);", "SELECT * FROM orders;"),
    "a.php": lines("<?php", "class Mailer {}", "function f(MAILER $a) {", "  return $mailer->mailer;", "}"),
  });
  assert.deepEqual(await refs(project, "Orders"), ["a.sql:1 definition?", "a.sql:2 text?"]);
  assert.deepEqual(await refs(project, "Mailer"), ["a.php:2 definition", "a.php:3 type"]);
});
