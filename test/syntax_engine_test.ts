/** The engine behind every grammar: its queries, and what it makes of bad input. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { extractFacts, maskCode, prepare } from "../src/languages/extract.ts";
import { languageOf } from "../src/languages/table.ts";
import { Parser } from "../src/syntax/parser.ts";
import { Query } from "../src/syntax/query.ts";
import { queriesOf } from "../src/syntax/syntax.ts";

const folder = new URL("fixtures/languages/", import.meta.url);
const fixtures = [...Deno.readDirSync(folder)]
  .filter(({ name }) => !name.endsWith(".facts"))
  .map(({ name }) => ({ name, text: Deno.readTextFileSync(new URL(name, folder)) }))
  .sort((a, b) => a.name < b.name ? -1 : 1);

const symbolsOf = async (path, text) => (await extractFacts(path, text)).definitions.map(({ symbol }) => symbol);

Deno.test("a language is told by the file's ending or name", () => {
  const paths = ["a.b/Main.JAVA", "types.d.ts", "app/Gemfile", "x/.bashrc", "py", "src.py/notes", "notes.txt"];
  const names = ["java", "typescript", "ruby", "bash", undefined, undefined, undefined];
  assert.deepEqual(paths.map((path) => languageOf(path)?.name), names);
});

Deno.test("no choice in a query has another choice before its last place", async () => {
  // Tree-sitter accepts `[[a b] c]`, and never matches `b`.
  for (const { name, text } of fixtures) {
    const [{ query, strings, comments }] = await prepare(languageOf(name), name, text);
    const brackets = [query, strings, comments].join("\n").replace(/;.*|"(?:[^"\\]|\\.)*"/g, "x")
      .replace(/@[\w.]+|\s/g, "");
    const open = [];
    [...brackets].forEach((character, at) => {
      if ("[(".includes(character)) open.push(character);
      if ("])".includes(character)) open.pop();
      if (character === "]" && open.at(-1) === "[") assert.equal(brackets[at + 1], "]", name);
    });
  }
});

Deno.test("every query is compiled by the build, and matches as one that is compiled now", async () => {
  const checked = new Set();
  for (const { name, text } of fixtures) {
    const [syntax, prepared] = await prepare(languageOf(name), name, text);
    if (!syntax.grammar || checked.has(syntax)) continue;
    checked.add(syntax);
    const hasRun = await new Parser(syntax.grammar).use((session) => {
      const { root } = session.parse(prepared);
      const matchesOf = (query) =>
        query.run(root).matches.map((
          { pattern, captures },
        ) => [pattern, captures.map((one) => [one.name, one.node.id])]);
      for (const source of Object.values(queriesOf(syntax))) {
        assert.ok(session.grammar.savedQueries.has(source), `${name}: run "deno task wasm"`);
        const compiled = new Query({ ...session.grammar, savedQueries: new Map() }, source);
        assert.deepEqual(matchesOf(new Query(session.grammar, source)), matchesOf(compiled), name);
      }
      return true;
    });
    assert.ok(hasRun, name);
  }
});

Deno.test("a declarator is read through any nesting", async () => {
  const { definitions } = await extractFacts("a.c", "int ***(*(*table[2])(void))[3];\nchar **(*pick(int))(void);\n");
  assert.deepEqual(definitions.map(({ name, kind }) => [name, kind]), [["table", "variable"], ["pick", "function"]]);
});

Deno.test("a block that ends in blank lines stays inside its function", async () => {
  const text = "object A {\n  def make: B =\n    new B { def run = 1 }\n\n}\n";
  assert.deepEqual(await symbolsOf("a.scala", text), ["A", "A.make", "A.make.run"]);
});

Deno.test("a query stops in a long run of unparsed tokens or a long chain, and says so", async () => {
  const chain = await extractFacts("a.py", `def first(): pass\na${".b()".repeat(300)}`);
  assert.deepEqual([chain.definitions[0].name, chain.skipped], ["first", "too deeply nested to read in full"]);
  const run = await extractFacts("a.py", `def first(): pass\n${"{(".repeat(2000)}`);
  assert.deepEqual([run.definitions[0].name, run.flaw], ["first", { cause: "syntax error", line: 2 }]);
});

Deno.test("an import or re-export may list thousands of names", async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `n${index}`).join();
  const text = `import {${names}} from "x";\nexport {${names}} from "y";\nconst {${names}} = require("z");`;
  const { imports, skipped } = await extractFacts("a.js", text);
  assert.deepEqual([imports.map(({ names }) => names.length), skipped], [[2000, 2000, 2000], undefined]);
});

Deno.test("damaged source gives well-formed facts, and a mask with the same offsets", async () => {
  const insertion = fc.string({ unit: fc.constantFrom(..."(){}<>\"'`#/*\\\n a🙂"), maxLength: 4 });
  const damage = fc.array(fc.tuple(fc.nat(5000), fc.nat(30), insertion), { maxLength: 5 });
  const property = fc.asyncProperty(fc.constantFrom(...fixtures), damage, async ({ name, text }, edits) => {
    for (const [place, length, inserted] of edits) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + length);
    }
    const lengths = text.split("\n").map((line) => line.length);
    const { definitions, calls, imports } = await extractFacts(name, text);
    definitions.forEach(({ startLine, nameLine, signatureEnd, endLine, parent }, index) => {
      const lines = [1, startLine, nameLine, signatureEnd, endLine, lengths.length];
      assert.deepEqual(lines, lines.toSorted((a, b) => a - b));
      assert.ok(parent < index);
    });
    for (const { line, caller, argumentsStart, argumentsEnd } of calls) {
      const { startLine, endLine } = definitions[caller] ?? { startLine: 1, endLine: lengths.length };
      assert.ok(startLine <= line && line <= endLine && argumentsStart <= argumentsEnd && argumentsEnd <= text.length);
    }
    for (const { startLine, endLine } of imports) assert.ok(startLine <= endLine && endLine <= lengths.length);
    assert.deepEqual((await maskCode(name, text)).split("\n").map((line) => line.length), lengths);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

Deno.test("a file with a syntax error yields what can be found", async () => {
  assert.deepEqual(await symbolsOf("a.py", "def before(): pass\n)) ?\ndef after(): pass\n"), ["before", "after"]);
});

Deno.test("a NUL does not end a comment", async () => {
  assert.deepEqual(await symbolsOf("A.java", "/* \0 class B {} */ class A {}"), ["A"]);
});

Deno.test("an unknown language has no facts, and a file over the limit says so", async () => {
  const empty = { definitions: [], imports: [], calls: [] };
  assert.deepEqual(await extractFacts("a.txt", "def f(): pass"), empty);
  const atLimit = "def f(): pass\n".padEnd(2 ** 20, "#");
  assert.deepEqual(await symbolsOf("a.py", atLimit), ["f"]);
  const skipped = "larger than the parse limit of 1 Mi characters";
  assert.deepEqual(await extractFacts("a.py", `${atLimit}#`), { ...empty, skipped });
});

Deno.test("error recovery stops at the same place each time, and keeps what came before", async () => {
  const text = "function first() {}\n" + "# x\n".repeat(25_000);
  const facts = await extractFacts("a.js", text);
  assert.match(facts.skipped, /^too full of syntax errors to parse past line \d+$/);
  assert.equal(facts.definitions[0].name, "first");
  assert.deepEqual(await extractFacts("a.js", text), facts);
});

Deno.test("deep nesting neither crashes nor makes symbols without bound", async () => {
  const { definitions, skipped } = await extractFacts(
    "a.js",
    `${"function f() {".repeat(20_000)}g()${"}".repeat(20_000)}`,
  );
  assert.deepEqual([definitions.length, skipped], [500, "too deeply nested to read in full"]);
  assert.ok(definitions.every(({ symbol }) => symbol.length < 500));
});

Deno.test("a trap in one file breaks neither the next nor one that is waiting", async () => {
  const sound = () => symbolsOf("A.java", "class A { void run() {} }");
  const [failed, waiting] = await Promise.all([extractFacts("A.java", "A_B<".repeat(25_000)), sound()]);
  assert.equal(failed.skipped, "more than the parser can take");
  assert.deepEqual(waiting, ["A", "A.run"]);
  assert.deepEqual(await sound(), ["A", "A.run"]);
});

Deno.test("5,000 parses fit in the memory that the first one took", async () => {
  const { Memory } = WebAssembly;
  const memories = [];
  WebAssembly.Memory = class extends Memory {
    constructor(limits) {
      super(limits);
      memories.push(this);
    }
  };
  const text = "class A:\n    def run(self): return [go(x) for x in self.items]\n".repeat(3);
  try {
    // The trap makes the next file start a runtime, whose memory can be watched.
    await extractFacts("A.java", "A_B<".repeat(25_000));
    await extractFacts("a.py", text);
    const [count, bytes] = [memories.length, memories.at(-1).buffer.byteLength];
    for (let round = 0; round < 5000; round++) assert.equal((await extractFacts("a.py", text)).calls.length, 3);
    assert.deepEqual([memories.length, memories.at(-1).buffer.byteLength], [count, bytes]);
  } finally {
    WebAssembly.Memory = Memory;
  }
});
