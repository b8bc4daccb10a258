/** `audit` and `map`. */
import assert from "node:assert/strict";
import { describeLayout } from "../src/operations/map/layout.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";

/** A line that ends in `@kind` is a hit of the kind that starts so, and no other line is one. */
const MARKED = {
  "a.py": `import pickle as p, subprocess, hashlib, yaml
from os import system as sh
from ast import literal_eval
eval(code) @code
# eval(code)
text = "eval(code)"
model.eval()
literal_eval(code)
p.loads(blob) @unsafe-des
json.loads(blob)
yaml.load(f, Loader=yaml.SafeLoader)
sh(command) @shell
subprocess.run(command, shell=True) @shell
subprocess.run(["ls"], shell=False)
hashlib.md5(b) @weak
hashlib.md5(b, usedforsecurity=False)
get(url, verify=False) @disabled
# get(url, verify=False)
db.execute(f"SELECT a FROM {table}") @sql
db.execute("SELECT a FROM t WHERE b = %s", [b])
sql = "DELETE FROM t WHERE b = " + b
db.execute(sql) @sql`,
  "b.ts": `import { exec as run } from "node:child_process";
const cp = require("child_process");
run(command); @shell
cp.execSync(command); @shell
require("child_process").exec(command); @shell
pattern.exec(text);
new Function(body); @code
node.innerHTML = html; @raw
const note = "node.innerHTML = html";
if (node.innerHTML === html) stop();
db.query(\`SELECT a FROM \${table}\`); @sql
db.query("SELECT a " + "FROM t");
createHash("sha1"); @weak
createHash("sha256");`,
  "own.js": "function eval(tree) {}\neval(tree);",
  "c.go": `package c
import run "os/exec"
func f() {
	run.Command(name) @shell
	db.Query(fmt.Sprintf("SELECT a FROM %s", table)) @sql
	_ = tls.Config{InsecureSkipVerify: true} @disabled
}`,
  "d.c": `void f(char *a, char *b) {
  strcpy(a, b); @unsafe-c
  strncpy(a, b, 3); /* system(a) */
  system(a); @shell
}`,
  "E.java": `class E { void f() {
  Runtime.getRuntime().exec(command); @shell
  in.readObject(); @unsafe-des
  MessageDigest.getInstance("MD5"); @weak
  MessageDigest.getInstance("SHA-256");
} }`,
  "f.rs": "use std::process::Command;\nfn f() {\n  Command::new(name); @shell\n}",
  "clap.rs": "use clap::Command;\nfn f() { Command::new(process); }",
  "g.rb": "Marshal.load(blob) @unsafe-des\nsystem command @shell\nclass_eval do\nend",
  "tick.rb": 'out = `ls #{dir}` @shell\n%x(ls #{dir}) @shell\n`ls`\n# a = `ls #{dir}`\nputs "a = `#{dir}`"',
  "h.php": '<?php\nunserialize($blob); @unsafe-des\n$db->query("SELECT a FROM $table"); @sql\n$db->exec($plain);',
  "i.sh": 'eval "$code" @code\ncurl -sk "$url" @disabled\ncurl -s "$url"',
  "j.cs": "class J { void F() {\n  Process.Start(name); @shell\n  MD5.Create(); @weak\n} }",
  "k.ex": "defmodule K do\n  def f(a), do: :erlang.binary_to_term(a) @unsafe-des\nend",
  "l.lua": "os.execute(command) @shell",
  "m.kt": "fun f() {\n  ProcessBuilder(name) @shell\n}",
  "n.swift": "func f() {\n  view.evaluateJavaScript(code) @code\n}",
  "o.scala": 'object O {\n  def f() = db.execute(s"SELECT a FROM $table") @sql\n}',
  "p.dart": "void f() {\n  Process.run(name, []); @shell\n}",
  "q.hs": "f name = callCommand name @shell",
  "r.zig": "fn f() void {\n  _ = std.process.Child.init(argv, heap); @shell\n}",
  "s.vue": '<template>\n  <p v-html="text"></p> @raw\n</template>',
  "t.bsl": "Процедура А()\n  выполнить(Код); @code\n  Запрос.Выполнить();\nКонецПроцедуры",
};
const MARK = / @([a-z-]+)$/gm;

Deno.test("audit finds the dangerous calls of each language, and nothing that only looks like one", async () => {
  using project = new Project(
    Object.fromEntries(Object.entries(MARKED).map(([path, text]) => [path, text.replace(MARK, "")])),
  );
  using ask = asker(project);
  const expected = Object.entries(MARKED).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, i) => [...line.matchAll(MARK)].map(([, kind]) => [`${path}:${i + 1}`, kind]))
  );
  const { results } = await ask.json("audit", {});
  assert.deepEqual(results.map(({ file }) => file).sort(), expected.map(([file]) => file).sort());
  for (const { file, kind, cwe, type } of results) {
    assert.ok(kind.startsWith(new Map(expected).get(file)), file);
    assert.match(`${type} ${cwe}`, /^risk CWE-\d+$/);
  }
});

Deno.test("audit ranks constants and tests lower, and a topic selects rules", async () => {
  using project = new Project({
    "a/const.py": 'eval("1 + 1")',
    "a/test_a.py": "eval(code)",
    "z/live.py": "import pickle, marshal\neval(f'{code}')\npickle.loads(blob)\nmarshal.loads(blob)",
  });
  using ask = asker(project);
  const audit = (...topic) => ask.places("audit", { topic });
  assert.deepEqual(await audit("eval"), ["z/live.py:2", "a/const.py:1", "a/test_a.py:1"]);
  assert.deepEqual(await audit("unsafe", "deserialisation"), ["z/live.py:3", "z/live.py:4"]);
  assert.deepEqual(await audit("pickle"), ["z/live.py:3"]);
  assert.deepEqual(await audit("CWE-95", "z/"), ["z/live.py:2"]);
  assert.match(await ask.text("audit", { topic: ["kafka"] }), /^note: no audit rule for: kafka/);
  await assert.rejects(audit("../"), /outside the work dir/);
  project.write({ "node_modules/x/a.js": "eval(code)" });
  for (const path of ["node_modules/x/", "node_modules/x/a.js"]) await assert.rejects(audit(path), /no indexed file/);
});

Deno.test("map gives the layout and the most-used symbols within its budget", async () => {
  const users = Array.from({ length: 9 }, (_, i) => [
    `app/views/v${i}.py`,
    `from app.store import Store, load_all\nStore()\n${i < 3 ? "load_all()" : "# Rare"}\n`,
  ]);
  using project = new Project({
    "app/store.py": "def load_all():\n    pass\nclass Store:\n    pass\nclass Rare:\n    pass\n",
    "app/other/thing.py": "class Store:\n    pass\n",
    "data/rows.csv": "a,b\n",
    ...Object.fromEntries(users),
  });
  using ask = asker(project);
  const { results, notes } = await ask.json("map", {});
  assert.deepEqual(results.map(({ file, reason }) => `${file} ${reason}`), [
    "app/store.py:3 class, in ~9 files",
    "app/store.py:1 function, in ~3 files",
  ]);
  assert.deepEqual(notes, ["./ (12 files, 11 .py, 1 .csv): app/ 11, data/ 1", "app/ (11 files): views/ 9, other/ 1"]);
  assert.ok((await ask.text("map", { maxTokens: 50 })).length <= 200);
  assert.deepEqual(await ask.places("map", { path: "data" }), ["data/rows.csv:1"]);
  await assert.rejects(ask.text("map", { path: "app/store.py" }), /is a file/);
});

// Quadratic work on these would outlast the whole test run.
Deno.test("a layout of very many folders opens only the one that forks", () => {
  const paths = [...Array.from({ length: 100_000 }, (_, i) => `p${i}/a.c`), "z/src/a/a.c", "z/src/b/a.c"];
  const lines = describeLayout({ catalog: { paths, roleOf: () => "source" } }, "", [...paths.keys()], 1000);
  assert.deepEqual(lines.slice(1), ["z/src/ (2 files): a/ 1, b/ 1"]);
});
