/** What questions are read as, and how stack traces are read. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { discoverQueryType, MAX_QUERY_CHARS, readQuestion } from "../src/explore/question/question.ts";
import { readFailure } from "../src/explore/question/failure.ts";
import { parseFrames } from "../src/rank/query/traceback.ts";

const SEEDED = { seed: 7, numRuns: 200 };

/** Each line: question => type, then the route and its subject, target and owner if it has an exact answer. */
const CASES = String.raw`
find DB connection patterns => PATTERN
queue usage patterns => PATTERN
find async patterns => PATTERN
where is the latest release computed => PATTERN
important classification specifics => PATTERN
dependency injection container => PATTERN
The app crashes when I import a CSV file => PATTERN
the test runner should not hang => PATTERN
memory usage => PATTERN
file upload => PATTERN
setting headers => PATTERN
how does caching work => PATTERN
where is JWT expiry checked => PATTERN
how are SQL queries hashed => PATTERN
test client => TESTS
how does the test client send requests => TESTS
circular imports => IMPORTS
hash function => FUNCTION
security middleware => SECURITY
audit log rotation => SECURITY
find all imports in main.py => IMPORTS imports main.py
What does src/a.ts depend on? => IMPORTS imports src/a.ts
dependencies of shop.cart => IMPORTS imports shop.cart
import pathlib => IMPORTS importers pathlib
from os import path => IMPORTS importers path os
import { a, b } from "./util" => IMPORTS importers ./util
require('fs') => IMPORTS importers fs
#include <linux/list.h> => IMPORTS importers linux/list.h
who imports django/middleware/csrf.py => IMPORTS importers django/middleware/csrf.py
which files include config.h => IMPORTS importers config.h
where is lodash imported => IMPORTS importers lodash
understand function: calibrate() => FUNCTION understand calibrate
understand function: test_import => FUNCTION understand test_import
explain the parse method in Lexer => FUNCTION understand parse Lexer
how does get_or_create work? => FUNCTION understand get_or_create
what does seal do => FUNCTION understand seal
class FastContext => FUNCTION definition FastContext
def load(path, mode) => FUNCTION definition load
the Ring class => FUNCTION definition Ring
Where is "Box::seal" defined? => FUNCTION definition Box::seal
show me the implementation of save => FUNCTION definition save
who calls Store.load => FUNCTION callers Store.load
please find all callers of find in this repo => FUNCTION callers find
where is flush called from => FUNCTION callers flush
which functions call расчётНалога => FUNCTION callers расчётНалога
what does main call => FUNCTION callees main
functions called by main => FUNCTION callees main
how does main reach save => FUNCTION trace main save
call chain from main to save => FUNCTION trace main save
main -> save => FUNCTION trace main save
outline of src/a.py => FUNCTION outline src/a.py
what functions are in a.py => FUNCTION outline a.py
where are the tests? => TESTS suite
how do I run the tests => TESTS suite
find unit tests => TESTS suite
which tests cover get_or_create => TESTS tests get_or_create
tests for function eval => TESTS tests eval
is parse_date tested? => TESTS tests parse_date
specs for lib/cart.rb => TESTS tests lib/cart.rb
audit security: eval, exec, shell => SECURITY audit
find unsafe deserialization => SECURITY audit
are there any SQL injection vulnerabilities? => SECURITY audit
find malicious code => SECURITY audit
where is eval used => SECURITY audit
what is the default of MAX_AGE and where is it read => PATTERN setting MAX_AGE
where is the env var HOME_DIR read => PATTERN setting HOME_DIR
usages of Cart => PATTERN uses Cart
give me an overview of this repository => PATTERN overview
how is the project organized => PATTERN overview
QuerySet => PATTERN symbol QuerySet
unsafe_load => PATTERN symbol unsafe_load
where is Cart => PATTERN symbol Cart
give me an overview of the project structure => PATTERN overview
List all subclasses of BaseCache => FUNCTION subtypes BaseCache
which classes inherit from Base => FUNCTION subtypes Base
which classes implement the Router interface => FUNCTION subtypes Router
which extensions override Расчет.Сумма => FUNCTION subtypes Расчет.Сумма
list the methods of Paginator => FUNCTION outline Paginator
what would break if I change save => PATTERN impact save
find files named apps.py => PATTERN files apps.py
find all *.html templates in shop/web => PATTERN files *.html
src/**/*.ts => PATTERN files src/**/*.ts
read a.py lines 10-30 => PATTERN lines a.py lines 10-30
find all TODO comments => PATTERN marks TODO
FIXMEs in src/ => PATTERN marks FIXMEs
todo list => PATTERN
Where is make_hash defined and who calls it? => FUNCTION definition make_hash + callers make_hash
Find where the function make_hash is defined and all its callers => FUNCTION definition make_hash + callers make_hash
Find the class Pager and its methods => FUNCTION outline Pager
Locate the file that defines the Pager class => FUNCTION definition Pager
what arguments does make_hash take => FUNCTION definition make_hash
Find all places where db.atomic is called => FUNCTION callers db.atomic
is make_hash used anywhere => PATTERN uses make_hash
find all uses of @cached => PATTERN uses cached
who imports @scope/name => IMPORTS importers @scope/name
where is KeyError caught => PATTERN uses KeyError catch
what are the project's dependencies => IMPORTS dependencies
where are raw SQL queries built from strings => SECURITY audit
кто вызывает Сумма(а, б) => FUNCTION callers Сумма
кто вызывает Сумма => FUNCTION callers Сумма
где определена функция Сумма => FUNCTION definition Сумма
`.trim().split("\n").map((line) => line.split(" => "));

function reading(query) {
  const parts = readQuestion(query).intents.map(({ route, subject, target, owner }) =>
    [route, route !== "audit" && subject, target, owner].filter(Boolean).join(" ")
  );
  return `${discoverQueryType(query)} ${parts.join(" + ")}`.trim();
}

Deno.test("a question's words and form give its type and route", () => {
  assert.deepEqual(CASES.map(([query]) => [query, reading(query)]), CASES);
});

Deno.test("a report is PATTERN, whatever words it holds", () => {
  assert.equal(reading("Import of tests fails\n\nThe class has a security function."), "PATTERN");
});

Deno.test("how a query was saved changes nothing", () => {
  for (const [query, expected] of CASES) {
    const saved = `\ufeff${query.normalize("NFD").replace(/"(.*)"/, "“$1”").replaceAll("'", "’")}\r\n`;
    assert.equal(reading(saved), expected);
  }
});

Deno.test("an empty or huge query is refused", () => {
  assert.throws(() => discoverQueryType("\ufeff \r\n"), { name: "InputError", message: /empty/ });
  assert.throws(() => discoverQueryType("x".repeat(MAX_QUERY_CHARS + 1)), { name: "InputError", message: /longer/ });
});

/** Each writes frames, given innermost first, as its runtime does. */
const WRITERS = {
  python: (frames) => frames.toReversed().map((f) => `  File "${f.path}", line ${f.line}, in ${f.name}\n    go(a.py)`),
  ipython: (frames) =>
    frames.toReversed().map((f) => `File ${f.path}:${f.line}, in A.${f.name}(self)\n--> ${f.line} go()`),
  node: (frames) => frames.map((f) => `    at async Foo.${f.name} (${f.path}:${f.line}:7)`),
  firefox: (frames) => frames.map((f) => `${f.name}@${f.path}:${f.line}:7`),
  go: (frames) => frames.map((f) => `main.(*T).${f.name}(0xc000, {0x1, 0x2})\n\t${f.path}:${f.line} +0x1d`),
  rust: (frames) => frames.map((f, i) => `   ${i}: app::m::${f.name}\n             at ${f.path}:${f.line}:5`),
  gdb: (frames) => frames.map((f, i) => `#${i}  0x00005555 in ${f.name} (a=1) at ${f.path}:${f.line}`),
  pytest: (frames) => frames.toReversed().map((f) => `${f.path}:${f.line}: in ${f.name}\n    go()`),
  dotnet: (frames) => frames.map((f) => `   at Shop.Cart.${f.name}(Int32 id) in ${f.path}:line ${f.line}`),
  ruby: (frames) => frames.map((f) => `\tfrom ${f.path}:${f.line}:in 'Cart#${f.name}'`),
};

Deno.test("frames that a runtime writes are read back, innermost first", async () => {
  const word = fc.stringMatching(/^[a-z]{2,8}_[a-z]{1,4}$/);
  const path = fc.tuple(fc.constantFrom("/srv/", "./", "C:\\app\\", "file:///a/"), word)
    .map(([folder, name]) => `${folder}${name}.py`);
  const frames = fc.array(fc.record({ path, line: fc.integer({ min: 1, max: 99999 }), name: word }), { maxLength: 6 });
  await fc.assert(
    fc.property(frames, fc.constantFrom(...Object.keys(WRITERS)), (written, runtime) => {
      const read = parseFrames(WRITERS[runtime](written).join("\n"));
      assert.deepEqual(read.map((f) => [f.path, f.line, f.name]), written.map((f) => [f.path, f.line, f.name]));
    }),
    SEEDED,
  );
});

Deno.test("Java's root cause, pytest and old IPython are read; a host's port is no line", () => {
  const java = "E: x\n\tat a.b.Top.run(Top.java:3)\nCaused by: F\n\tat app//a.b.Low$In.lambda$go$0(Low.java:9)";
  assert.deepEqual(parseFrames(java), [
    { path: "a/b/Low.java", line: 9, name: "go" },
    { path: "a/b/Top.java", line: 3, name: "run" },
  ]);
  assert.deepEqual(parseFrames("t/a.py:4: in test_a\n    go()\nb.py:8: KeyError").map(({ line }) => line), [8, 4]);
  assert.deepEqual(parseFrames("~/a.py in go(x)\n     6 a\n----> 7 b()"), [{
    path: "~/a.py",
    line: 7,
    name: "go",
    code: "b()",
  }]);
  assert.deepEqual(parseFrames("see http://example.com:8080/a"), []);
});

Deno.test("only a query that is essentially an error is a failure", () => {
  const trace = 'Traceback (most recent call last):\n  File "a.py", line 3, in go\n    x()\na.b.Missing: no key 7';
  assert.equal(readFailure(`Why?\n${trace}`).message, "no key 7");
  assert.equal(readFailure("thread 'main' panicked at src/a.rs:2:5:\nno key 7").message, "no key 7");
  assert.equal(readFailure('where does the error "no such key" come from').message, "no such key");
  assert.equal(
    readFailure(`Saving is broken\nI saved a cart with two items and expected it to be stored.\n${trace}`),
    undefined,
  );
  assert.equal(readFailure("connection pooling and retry logic"), undefined);
});

/** What the patterns of questions, frames and messages look for. */
const SIGNS = [
  ..."\n \t\"'`()[]<>.,:;/\\@#$*-_=aA1я",
  ...'File "|", line 1|, in |at |from |.py|.js:1|:1|#1 |0x1 |--> |Error: |panicked at |Caused by|://|E '.split("|"),
];
const WORDS = CASES.flatMap(([query]) => query.split(" ").map((word) => `${word} `));
const PIECE = fc.oneof(
  fc.constantFrom(...SIGNS),
  fc.constantFrom(...WORDS),
  fc.string({ unit: "binary", maxLength: 2 }),
);

function assertIsRead(query) {
  const { text, intents } = readQuestion(query);
  assert.match(discoverQueryType(query), /^(?:IMPORTS|FUNCTION|TESTS|PATTERN|SECURITY)$/);
  if (intents.length > 0) assert.ok(!text.includes("\n"));
  for (const { path, line } of readFailure(text)?.frames ?? []) assert.ok(path !== "" && Number.isInteger(line));
}

Deno.test("any text is read without an error", async () => {
  await fc.assert(
    fc.property(fc.array(PIECE, { maxLength: 20 }), (pieces) => assertIsRead(`${pieces.join("")}x`)),
    { ...SEEDED, numRuns: 1000 },
  );
});

// The patterns see only lines up to these lengths. One that backtracks exponentially would never get through them.
Deno.test("repetitive lines just within each bound are read", async () => {
  const run = fc.array(PIECE, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.property(run, run, run, fc.constantFrom(240, 400, 600, 2000), (start, unit, end, length) => {
      const line = `${start.padEnd(length - end.length - 1, unit)}x${end}`;
      assertIsRead(line);
      assertIsRead(`File "a.py", line 1\n${line}`);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

// Quadratic work on these would outlast the whole test run.
Deno.test("long repetitive text is read", async () => {
  for (const unit of ["a", "a.", " ", "(", 'File "', "at a(", "a:", "\n", `${"a.b".repeat(190)}\n`, "Error: '"]) {
    const text = `x${unit.repeat(300_000 / unit.length)}x`;
    assert.equal(discoverQueryType(text), "PATTERN");
    assert.deepEqual(readFailure(text)?.frames ?? [], []);
  }

  for (const pieces of await fc.sample(fc.array(PIECE, { minLength: 1, maxLength: 4 }), { ...SEEDED, numRuns: 30 })) {
    assertIsRead(`${"x".padEnd(300_000, pieces.join(""))}x`);
  }
});
