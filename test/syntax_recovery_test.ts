/** Files with syntax errors, Rust macro blocks and mixed line ends: their facts, and the notes on answers about them. */

import assert from "node:assert/strict";
import { breakFile, BREAKS } from "../scripts/oracles/breakage.ts";
import { extractFacts, maskCode } from "../src/languages/extract.ts";
import { GraphProject } from "./support/graph.ts";

const rangesOf = ({ definitions }) =>
  definitions.map((one) => `${one.symbol}:${one.startLine}-${one.endLine}`).join(" ");

// deno-fmt-ignore
const BROKEN = [
  ["an open bracket", "a.py", "n = sum(1,\n\ndef buy():\n    go()\n\ndef sell():\n    go()\n", "n:1-1 buy:3-4 sell:6-7", 1],
  ["an open signature", "a.py", "class A:\n    def a(self, x:\n        f(x)\n\n    def b(self):\n        g()\n", "A:1-6 A.a:2-3 A.b:5-6", 2],
  ["an open class header", "a.py", "class A(Base:\n    def a(self):\n        f()\n", "A:1-3 A.a:2-3", 1],
  ["a half-typed header", "a.py", "class A:\n    def a\n\n    def b(self):\n        g()\n", "A:1-5 A.a:2-2 A.b:4-5", 2],
  ["a line that is not indented", "a.py", "class A:\n    def a(self):\n        f()\nx = g(1,\n    def b(self):\n        g()\n", "A:1-6 A.a:2-3 A.b:5-6", 4],
  ["an open docstring", "a.py", "def a():\n    '''One\n    f()\ndef b():\n    '''Two'''\n    g()\n", "a:1-3 b:4-6", 2],
  ["three errors", "a.py", "def a():\n    x = [1,\n\ndef b():\n    y = {\n\ndef c():\n    s = 'z\n\ndef d(): pass\n", "a:1-2 b:4-5 c:7-8 d:10-10", 2],
  ["a missing comma", "a.py", "class A:\n    def a(self):\n        x = [\n            {}\n            {1: 2},\n        ]\n\n    def b(self):\n        g()\n", "A:1-9 A.a:2-6 A.b:8-9", 5],
  ["an open method", "a.ts", "class A {\n  a() {\n    f();\n\n  b() {\n    g();\n  }\n}\nfunction c() {}\n", "A:1-8 A.a:2-3 A.b:5-7 c:9-9", 2],
  ["an open class", "a.ts", "class A {\n  a() {\n    f();\n  }\n\nexport function c() {}\n", "A:1-4 A.a:2-4 c:6-6", 1],
  ["a stray brace", "a.ts", "class A {\n  a() {\n    f();\n  }\n}\n  b() {\n    g();\n  }\n}\n", "A:1-9 A.a:2-4 A.b:6-8", 5],
  ["a conflict in a header", "a.ts", "class A {\n<<<<<<< HEAD\n  a() {\n=======\n  a(x) {\n>>>>>>> b\n  }\n  b() {}\n}\n", "A:1-9 A.a:3-7 A.b:8-8", 2],
  ["a conflict of whole functions", "a.py", "<<<<<<< HEAD\ndef a(): pass\n=======\ndef b(): pass\n>>>>>>> b\ndef c(): pass\n", "a:2-2 b:4-4 c:6-6", 1],
  ["an open comment", "a.js", "/* later\nfunction a() {\n  f();\n}\n", "a:2-4", 1],
  ["an open comment", "a.hs", "{- later\nf x = x\n", "f:2-2", 1],
  ["an open comment after code that the grammar lacks", "a.rs", "fn a() { f(&raw); }\nfn b() {\n  /* later\n}\nfn c() {}\n", "a:1-1 b:2-4 c:5-5", 3],
  ["an open struct", "a.go", "package a\ntype T struct {\n\tA int\n\nfunc D() {}\n", "T:2-3 T.A:3-3 D:5-5", 2],
  ["a missing end", "a.rb", "class A\n  def a\n    f\n\n  def b\n    g\n  end\nend\n", "A:1-8 A.a:2-3 A.b:5-7", 2],
  ["a stray end", "a.rb", "class A\n  def a\n    f\n  end\n  end\n\n  def c\n    h\n  end\nend\n", "A:1-10 A.a:2-5 A.c:7-9", 4],
  ["an open block in an enum", "A.java", "enum A {\n  X;\n  void a() {\n    if (x) {\n  }\n  void c() {\n    g();\n  }\n}\n", "A:1-9 A.X:2-2 A.a:3-5 A.c:6-8", 4],
  ["an open block in a flat namespace", "a.cpp", "namespace n {\nvoid a() {\n  if (x) {\n}\nvoid c() {\n  f();\n}\n}\nvoid d() {}\n", "n:1-8 n::a:2-4 n::c:5-7 d:9-9", 3],
  ["an open block after a wrapped header", "a.c", "static int\na(void)\n{\n  if (x) {\n  f();\n}\nint b(void) {}\n", "a:1-6 b:7-7", 4],
  ["a macro that the grammar lacks", "a.c", "void a(void)\n{\n    FILL(pin_t, pin,\n        .mode = 1,\n        .span = { 2, 3 },\n    );\n}\n\nvoid b(void)\n{\n}\n", "a:1-7 b:9-11", undefined],
  ["an open bracket in a branch", "a.c", "#if A\nint a(void)\n{\n  f(1,\n}\n#else\nint b(void)\n{\n}\n#endif\n", "a:2-5 b:7-9", 4],
  ["a stray brace in a branch", "a.c", "#if A\nint a(void)\n{\n  }\n  f();\n}\n#else\nint b(void)\n{\n}\n#endif\n", "a:2-6 b:8-10", 4],
  ["a missing #endif", "a.c", "int a(void)\n{\n#if 0\n  f();\n}\nint b(void)\n{\n}\n", "a:1-5 b:6-8", undefined],
  ["a stray brace", "a.proto", "service S {\n  rpc A(B) returns (C) {\n  }\n  }\n  rpc D(E) returns (F);\n}\n", "S:1-6 S.A:2-3 S.D:5-5", undefined],
  ["an open fence", "a.md", "# One\n```sh\nls\n\n# Two\n", "One:1-3 Two:5-5", 2],
  ["an open procedure", "a.bsl", "Procedure A()\n  F();\nProcedure B()\nEndProcedure\n", "A:1-2 B:3-4", 1],
];

for (const [what, path, text, ranges, line] of BROKEN) {
  Deno.test(`${path} is read past ${what}`, async () => {
    const facts = await extractFacts(path, text);
    assert.deepEqual([rangesOf(facts), facts.flaw?.line], [ranges, line]);
  });
}

// deno-fmt-ignore
const NEWER_SYNTAX = [
  ["a.go", 'package a\nvar x = T{A: new(1), B: new("b"), C: new(time.Now()), D: new([]int{1}), E: new(T)}\n', "T Now new"],
  ["a.ts", "mock(async (load) => ({ ...(await load<typeof import('./b')>()) }));\n", "mock load"],
  ["a.ts", "export type * from './b';\nexport interface Box<in A, out B = A, in out C> {}\n", ""],
  ["a.cs", "class A {\n  void F(params List<int> ids) {\n    if (x) {\n      all[0] = [one];\n    }\n    else {\n      G();\n    }\n  }\n}\n", "G"],
  ["a.kt", "class A {\n  val a\n    @Inner(B::class)\n    get() = f()\n\n  context(_: Scope)\n  fun b() {}\n}\n", "f"],
  ["a.swift", 'class A {\n  private nonisolated(unsafe) var a: Int\n  #error("no")\n  func b(_ c: sending @escaping () -> Void) {}\n}\n', ""],
  ["a.phtml", "<p class=\"<?= $a, f($b, ',') ?>\">\n", "f"],
];

Deno.test("valid syntax that a grammar lacks gets no note, and keeps its calls", async () => {
  for (const [path, text, calls] of NEWER_SYNTAX) {
    const facts = await extractFacts(path, text);
    assert.deepEqual([facts.flaw, facts.calls.map(({ name }) => name).join(" ")], [undefined, calls], text);
  }
});

Deno.test("a note does not blame the file for what may be valid", async () => {
  using project = new GraphProject({ "a.py": "def a(): pass\nlet x = 1\n" });
  assert.match(
    (await project.ask("outline", { path: "a.py" })).notes.join(),
    /line 2, or syntax that the parser lacks/,
  );
});

Deno.test("the imports, calls and strings after an error keep their places", async () => {
  const text = "from a import (b,\nimport os\n\ndef run():\n    os.exit('now', 1)\n";
  const { imports, calls: [call], definitions } = await extractFacts("a.py", text);
  assert.deepEqual(imports.map(({ module }) => module), ["a", "os"]);
  assert.deepEqual([definitions[call.caller].name, call.line], ["run", 5]);
  assert.equal(text.slice(call.argumentsStart, call.argumentsEnd), "('now', 1)");
  assert.equal(await maskCode("a.py", text), text.replace("now", "   "));
});

Deno.test("each of many errors is mended", async () => {
  const text = Array.from({ length: 100 }, (_, index) => `def f${index}():\n    x = g(1,\n\n`).join("");
  const { definitions, skipped } = await extractFacts("a.py", text);
  assert.deepEqual([definitions.length, definitions.at(-1).endLine, skipped], [100, 299, undefined]);
});

function filesIn(folder) {
  const url = new URL(folder, import.meta.url);
  return [...Deno.readDirSync(url)].filter(({ name, isFile }) => isFile && !name.endsWith(".facts"))
    .map(({ name }) => ({ name, text: Deno.readTextFileSync(new URL(name, url)) }))
    .sort((a, b) => a.name < b.name ? -1 : 1);
}

// Some breaks leave a file that is valid and means something else, so the property is a share and not "all".
for (const folder of ["fixtures/languages/", "../src/workspace/"]) {
  Deno.test(`a file of ${folder} that is broken at a random line keeps its later definitions`, async () => {
    const files = filesIn(folder);
    const failures = [];
    let tried = 0;
    let seed = 1;
    const random = () => seed = seed * 48271 % 2147483647;
    for (let run = 0; run < 250; run++) {
      const { name, text } = files[random() % files.length];
      const how = BREAKS[run % BREAKS.length];
      const outcome = await breakFile(name, text, how, random());
      if (outcome?.later.length > 0) tried++;
      if (outcome?.lost.length > 0) failures.push(`${name}:${outcome.line} ${how}`);
    }
    // A comment that the end of a later one closes is such a break, and source with doc comments has many.
    const unexplained = failures.filter((failure) => !failure.endsWith("comment"));
    assert.ok(tried > 100 && unexplained.length <= 0.03 * tried, `of ${tried}: ${unexplained.join(", ")}`);
  });
}

Deno.test("a note names the syntax error when the answer reaches it", async () => {
  using project = new GraphProject({ "a.py": "def early():\n    pass\nn = sum(1,\n\ndef late():\n    pay()\n" });
  const isNoted = async (operation, args) =>
    /a\.py did not parse: syntax error near line 3/.test(JSON.stringify(await project.ask(operation, args)));
  assert.equal(await isNoted("def", { name: "early" }), false);
  assert.equal(await isNoted("def", { name: "late" }), true);
  assert.equal(await isNoted("callers", { name: "pay" }), true);
  assert.equal(await isNoted("callees", { name: "late" }), true);
  assert.equal(await isNoted("outline", { path: "a.py" }), true);
  assert.equal(await isNoted("imports", { path: "a.py" }), true);
});

Deno.test("what the parser did not reach is searched as text", async () => {
  const text = `function first() { go(); }\n${"# x\n".repeat(25_000)}function last() {\n  go();\n}\n`;
  using project = new GraphProject({ "a.js": text });
  assert.deepEqual((await project.ask("def", { name: "last" })).results.map(({ startLine }) => startLine), [25_002]);
  assert.deepEqual((await project.ask("callers", { name: "go" })).results.length, 2);
});

Deno.test("a lone carriage return ends a line for the parser, and a note says that it is not counted", async () => {
  const text = "# one\ndef a():\r  f()\rdef b():\r  g()\ndef c(): pass\n";
  assert.equal(rangesOf(await extractFacts("a.py", text)), "a:2-2 b:2-2 c:3-3");
  using project = new GraphProject({ "a.py": text });
  assert.match(JSON.stringify(await project.ask("def", { name: "b" })), /a\.py mixes line ends: from line 2/);
});

// deno-fmt-ignore
const MACRO_BLOCKS = [
  ["cfg_if::cfg_if! {\n  if #[cfg(unix)] {\n    fn a() {}\n  } else {\n    fn a() {}\n  }\n}\nfn b() {}\n", "a:3-3 a:5-5 b:8-8"],
  ["impl A {\n  cfg_net! {\n    cfg_io!{ pub fn m(&self) {} }\n  }\n}\n", "A.m:3-3"],
  ["lazy_static! {\n  /// Closes.\n  pub static ref END: Regex = Regex::new(\"}\");\n}\n", "END:3-3"],
  ["thread_local!(static DEPTH: u8 = 1);\n", "DEPTH:1-1"],
  ["bitflags! {\n  struct Mode: u8 {\n    const READ = 1 << 2;\n  }\n}\n", "Mode:2-4 Mode.READ:3-3"],
  ["fn a() { quote! { fn no() {} } }\nmacro_rules! m { () => { cfg_x! { fn no() {} } } }\n", "a:1-1 m:2-2"],
];

Deno.test("the items in a Rust macro's block are definitions, unless the block is a template", async () => {
  for (const [text, ranges] of MACRO_BLOCKS) {
    const facts = await extractFacts("a.rs", text);
    assert.deepEqual([rangesOf(facts), facts.flaw], [ranges, undefined]);
  }
});

// deno-fmt-ignore
const CONFLICTS = [
  ["headers.py", "<<<<<<< HEAD\ndef a(x):\n=======\ndef a(y):\n>>>>>>> b\n    pass\n", ["def a(x)", "def a(y)"], 1],
  ["parameters.py", "def a(\n<<<<<<< HEAD\n    x,\n||||||| base\n    w,\n=======\n    y,\n>>>>>>> b\n):\n    pass\n", ["def a(x)"], 2],
  ["body.ts", "function a() {\n<<<<<<< HEAD\n  f();\n=======\n  g();\n>>>>>>> b\n}\n", ["function a()"], 2],
  ["body.c", "void a() {\n<<<<<<< HEAD\n  f();\n=======\n  g();\n>>>>>>> b\n}\n", ["void a()"], 2],
];

Deno.test("a merge conflict is named in the note, and its markers are in no signature", async () => {
  for (const [path, text, signatures, line] of CONFLICTS) {
    using project = new GraphProject({ [path]: text, [`crlf/${path}`]: text.replaceAll("\n", "\r\n") });
    for (const saved of [path, `crlf/${path}`]) {
      const { results, notes } = await project.ask("outline", { path: saved });
      assert.deepEqual(results.map(({ signature }) => signature), signatures, saved);
      assert.deepEqual(notes, [`${saved} has a merge conflict at line ${line}; the code around it was recovered`]);
    }
  }
  const quoted = await extractFacts("a.py", 'A = """\n<<<<<<< HEAD\n=======\n>>>>>>> b\n"""\nlet x = 1\n');
  assert.deepEqual(quoted.flaw, { cause: "unknown syntax", line: 6 });
});
