/** The parser, the flat tree and the matcher: against web-tree-sitter's own API, and on bad input. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as reference from "web-tree-sitter";
import { loadWasm } from "../src/syntax/assets.ts";
import { extractFacts, maskCode } from "../src/syntax/extract.ts";
import { languageOf, LANGUAGES } from "../src/syntax/languages.ts";
import { Matcher } from "../src/syntax/matcher.ts";
import { Parser } from "../src/syntax/parser.ts";
import { readPatterns } from "../src/syntax/pattern.ts";

const folder = new URL("fixtures/languages/", import.meta.url);
const fixtures = [...Deno.readDirSync(folder)]
  .filter(({ name }) => !name.endsWith(".facts"))
  .map(({ name }) => ({ name, text: Deno.readTextFileSync(new URL(name, folder)) }))
  .sort((a, b) => a.name < b.name ? -1 : 1);

async function referenceTree(grammar, text) {
  await reference.Parser.init();
  const language = await reference.Language.load(await loadWasm(grammar));
  return new reference.Parser().setLanguage(language).parse(text);
}

function* referenceNodes(cursor) {
  const type = cursor.nodeIsNamed ? cursor.nodeType : JSON.stringify(cursor.nodeType);
  yield [type, cursor.currentFieldName ?? "", cursor.startIndex, cursor.endIndex, cursor.currentNode.descendantCount];
  if (!cursor.gotoFirstChild()) return;
  do yield* referenceNodes(cursor); while (cursor.gotoNextSibling());
  cursor.gotoParent();
}

const symbolsOf = async (path, text) => (await extractFacts(path, text)).definitions.map(({ symbol }) => symbol);

Deno.test("every grammar has a fixture", () => {
  const covered = new Set(fixtures.map(({ name }) => languageOf(name).name));
  assert.deepEqual(LANGUAGES.filter(({ name, grammar }) => grammar && !covered.has(name)), []);
});

Deno.test("a language is told by the file's ending or name", () => {
  const paths = ["a.b/Main.JAVA", "types.d.ts", "app/Gemfile", "x/.bashrc", "py", "src.py/notes", "notes.txt"];
  const names = ["java", "typescript", "ruby", "bash", undefined, undefined, undefined];
  assert.deepEqual(paths.map((path) => languageOf(path)?.name), names);
});

Deno.test("the flat tree equals tree-sitter's own, syntax errors included", async () => {
  for (const { name: language, grammar } of LANGUAGES.filter(({ grammar }) => grammar)) {
    let source = fixtures.find(({ name }) => languageOf(name).name === language).text;
    // At a `#`, Swift's scanner reads memory that web-tree-sitter leaves uninitialised.
    if (language === "swift") source = source.replaceAll("#", "");
    const text = `${source}\n) "🙂" ${source.slice(source.length / 2)}`;
    const { tree } = (await Parser.load(grammar)).parse(text);
    const { typeNames, fieldNames } = tree.grammar;
    const nodes = Array.from({ length: tree.size }, (_, node) => {
      const names = [typeNames[tree.type[node]], fieldNames[tree.field[node]]];
      return [...names, tree.start[node], tree.end[node], tree.after[node] - node];
    });
    assert.deepEqual(nodes, [...referenceNodes((await referenceTree(grammar, text)).walk())], grammar);
  }
});

Deno.test("the matcher finds what tree-sitter's query engine finds", async () => {
  const { text } = fixtures.find(({ name }) => name === "sensor.py");
  const parser = await Parser.load("python");
  const { tree } = parser.parse(text);
  const expected = await referenceTree("python", text);
  for (
    const query of [
      "(call function: [(identifier) @a (attribute object: (_) @b)]) @c",
      "(argument_list (_) @a (_) @b)",
      "(argument_list . (_) @a .)",
      '(function_definition "async" name: (_) @a)',
      "(assignment left: (_) @a !type)",
      "(assignment left: (_) @a type: (_)? @b)",
      "(decorated_definition (decorator)+ @a definition: (_) @b)",
      "((import_statement) @a . (import_from_statement) @b)",
      '((identifier) @a (#match? @a "^s") (#not-any-of? @a "self" "super"))',
    ]
  ) {
    const ours = new Matcher(parser.grammar, readPatterns(parser.grammar, query)).matches(tree)
      .map((match) => ["a", "b", "c"].flatMap((name) => match.all(name).map((node) => name + tree.start[node])));
    const theirs = new reference.Query(expected.language, query).matches(expected.rootNode)
      .map(({ captures }) => captures.map(({ name, node }) => name + node.startIndex));
    const sorted = (matches) => matches.map((captures) => captures.sort().join()).sort();
    assert.ok(ours.length > 0, query);
    assert.deepEqual(sorted(ours), sorted(theirs), query);
  }
});

Deno.test("a query that names what the grammar lacks is refused", async () => {
  const { grammar } = await Parser.load("python");
  assert.throws(() => readPatterns(grammar, "(cal)"), /the grammar has no cal/);
  assert.throws(() => readPatterns(grammar, "(call nme: (_))"), /the grammar has no nme/);
  assert.throws(() => readPatterns(grammar, "(call"), /ends too early/);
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
  const skipped = "larger than the parse limit of 1 MiB";
  assert.deepEqual(await extractFacts("a.py", `${atLimit}#`), { ...empty, skipped });
});

Deno.test("error recovery stops at the same place each time, and keeps what came before", async () => {
  const text = "function first() {}\n" + "# x\n".repeat(25_000);
  const facts = await extractFacts("a.js", text);
  assert.match(facts.skipped, /^too many syntax errors to parse past line \d+$/);
  assert.equal(facts.definitions[0].name, "first");
  assert.deepEqual(await extractFacts("a.js", text), facts);
});

Deno.test("deep nesting neither crashes nor makes symbols without bound", async () => {
  const { definitions, calls } = await extractFacts(
    "a.js",
    `${"function f() {".repeat(20_000)}g()${"}".repeat(20_000)}`,
  );
  assert.equal(definitions.length, 20_000);
  assert.equal(calls[0].caller, 19_999);
  assert.ok(definitions.every(({ symbol }) => symbol.length < 500));
});

Deno.test("a trap in one file does not break the next", async () => {
  assert.equal((await extractFacts("A.java", "A_B<".repeat(25_000))).skipped, "the parser failed on it");
  assert.deepEqual(await symbolsOf("A.java", "class A { void run() {} }"), ["A", "A.run"]);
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
  const parser = await Parser.load("python").finally(() => WebAssembly.Memory = Memory);
  const text = "class A:\n    def run(self): return [go(x) for x in self.items]\n";
  const { size } = parser.parse(text).tree;
  const bytes = memories[0].buffer.byteLength;
  for (let count = 0; count < 5000; count++) assert.equal(parser.parse(text).tree.size, size);
  assert.equal(memories[0].buffer.byteLength, bytes);
});
