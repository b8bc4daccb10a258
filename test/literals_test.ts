/** Telling code from strings and comments without a parser, as `refs` does. */
import assert from "node:assert/strict";
import { rulesOf } from "../src/languages/table.ts";
import { regionReader } from "../src/resolve/files/regions.ts";
import { GraphProject } from "./support/graph.ts";

/** In each sample, the words `code`, `string` and `comment` stand in a region of that kind. */
// deno-fmt-ignore
const SAMPLES = [
  ["a.rb", "run(<<~SQL, code)\n  it's string # string #{code(\"string\")}\n  SQL string\nSQL\ncode # comment"],
  ["a.rb", "a = <<-'A'\n#{string}\nA\ncode << B\ncode \"<<A\"\ncode # <<A\ncode 'string\nstring' code"],
  ["a.rb", "code %w[string] %(string #{code}) =~ /string'/ code\n=begin\ncomment\n=end\ncode"],
  ["a.php", "<?php f(<<<A\n it's string // string {$a->code('string')} $code\n A, code);\n<<<'B'\n$string\nB;\ncode"],
  ["a.php", "it's string <a href=\"<?= code('string\nstring') // comment ?> string\">{{ code }} @if (code) string"],
  ["a.sh", "cat <<A | code\nit's string # string $code $(code \"string\")\nA\ncat <<'B'\n$string\nB\ncode $((a << b))\ncode"],
  ["a.sh", "a=\"$(code \"string\" && code) string\nstring\" 'string\nstring' code"],
  ["a.lua", "code [==[ string ]] -- string\nstring ]==] code"],
  ["a.cpp", "code(R\"x(string )\" // string\nstring)x\", 1'000, code);"],
  ["a.zig", "code =\n  \\\\ it's string\n; code"],
  ["a.ex", "code ~r/string/ ?\" code ~S\"\"\"\n#{string}\n\"\"\" \"string\n#{code}\" code"],
  ["a.py", "f\"\"\"string\n{code('string')} {{string}} {a:#x} string\"\"\" code # comment"],
  ["a.ts", "`string ${code({ a: `string ${code}` }, code)} // string` code"],
  ["a.tsx", "code(<p a={code}>it's string {code} string</p>, '</p>', code)"],
  ["a.kt", "\"${f(\"string\").code} $code string\" \"\"\"\\\"\"\" code"],
  ["a.scala", "s\"${code} string\" \"${string}\" code"],
  ["a.cs", "$\"{code[\"string\"]} {{string}}\" @\"string\"\"\nstring\\\" code"],
  ["a.swift", "\"\\(f().code) string\" #\"\\(string) \" string\"# code"],
  ["a.dart", "'${f('string').code} $code' r'$string' code"],
];

for (const [path, text] of SAMPLES) {
  Deno.test(`the regions of ${path}: ${JSON.stringify(text)}`, () => {
    const regionAt = regionReader(text, rulesOf(path));
    const words = [...text.matchAll(/code|string|comment/g)];
    assert.deepEqual(words.map(({ index }) => regionAt(index)), words.map(([word]) => word));
  });
}

Deno.test("a name in a heredoc is a string, and what looks like a comment there is not ruled out", async () => {
  using project = new GraphProject({
    "a.php": "<?php\nfunction due() {}\n$a = <<<A\n  due()\n  # due\n  A;\ndue();\n",
  });
  const { results } = await project.ask("refs", { name: "due" });
  assert.deepEqual(
    results.map(({ startLine, kind, confidence }) => `${startLine} ${kind} ${confidence}`).sort(),
    ["2 definition resolved", "4 string name", "5 string name", "7 call resolved"],
  );
});
