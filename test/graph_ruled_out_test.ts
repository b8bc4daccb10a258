/** A call is left out only when it is shown to belong to another definition. */
import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

// deno-fmt-ignore
const WITHOUT_DEFINITION = [
  ["a renamed method", "Job.start", { "job.py": "class Job:\n    def begin(self): pass\ndef retry(last):\n    last.start()\n" }, ["job.py:4?"]],
  ["a renamed function", "job.start", { "job.ts": "export function begin() {}\n", "main.ts": "import { start } from './job';\nstart();\n" }, ["main.ts:2?"]],
  ["a generated getter", "Box.getSize", { "Box.java": "@lombok.Data class Box { int size; }\n", "Shelf.java": "class Shelf { int of(Box b) { return b.getSize(); } }\n" }, ["Shelf.java:1?"]],
  ["a Ruby method made at run time", "Box#open", { "box.rb": "class Box\n  define_method(NAME) {}\nend\ndef use(it)\n  it.open(1)\nend\n" }, ["box.rb:5?"]],
];

for (const [kind, name, files, calls] of WITHOUT_DEFINITION) {
  Deno.test(`callers lists the calls of ${kind}`, async () => {
    using project = new GraphProject(files);
    assert.deepEqual(await project.callers(name), calls);
    assert.doesNotMatch(await project.text("callers", { name }), /left out/);
  });
}

Deno.test("without a definition, calls that are known to go elsewhere are still left out", async () => {
  using project = new GraphProject({
    "a.py":
      "import thread\nclass Timer:\n    def start(self): self.start()\nthread.start()\nlast.start()\njob.start()\n",
  });
  assert.deepEqual(await project.callers("Job.start"), ["a.py:6?", "a.py:5?"]);
  assert.match(await project.text("callers", { name: "Job.start" }), /left out 2 uses/);
});

Deno.test("an import by a bundler's alias is not taken for an outside package", async () => {
  using project = new GraphProject({
    "src/utils/date.ts": "export function format() {}\n",
    "src/main.ts": "import { format } from '@utils/date';\nformat();\n",
  });
  assert.deepEqual(await project.callers("format"), ["src/main.ts:2?"]);
});

Deno.test("an import of a renamed module or class is not taken for an outside package", async () => {
  using project = new GraphProject({
    "shop/__init__.py": "",
    "shop/fees.py": "def due(): pass\n",
    "main.py": "from shop.tax import due\ndue()\n",
    "other.py": "from bank.tax import due\ndue()\n",
    "Fees.java": "package com.shop; class Fees { static void owed() {} }\n",
    "Main.java": "import com.shop.Tax;\nclass Main { void run() { Tax.owed(); } }\n",
    "Other.java": "import com.bank.Tax;\nclass Other { void run() { Tax.owed(); } }\n",
  });
  assert.deepEqual(await project.callers("due"), ["main.py:2?"]);
  assert.deepEqual(await project.callers("owed"), ["Main.java:2?"]);
});

Deno.test("PHP ignores the case of functions, methods and classes, but keeps them apart", async () => {
  using project = new GraphProject({
    "user.php": "<?php\nclass User {\n  const LOGIN = 1;\n  static function logIn() { self::LOGIN(); }\n}\n",
    "helpers.php": "<?php\nfunction user() {\n  return new User();\n}\n",
    "main.php": "<?php\nnew USER();\nUSER();\nuser::login();\n$guard->user();\n$any->LogIn();\n",
  });
  assert.deepEqual((await project.callers("User")).sort(), ["helpers.php:3", "main.php:2"]);
  assert.deepEqual(await project.callers("user"), ["main.php:3", "main.php:5?"]);
  for (const name of ["User::logIn", "user::login"]) {
    assert.deepEqual(await project.callers(name), ["main.php:4", "user.php:4", "main.php:6?"]);
  }
  assert.equal((await project.files("def", { name: "User" })).length, 1);
});
