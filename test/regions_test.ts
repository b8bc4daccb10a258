/** The regions that ranking finds by indentation, with the parser as their oracle. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { extractFacts } from "../src/languages/extract.ts";
import { isFunction, regionsOf } from "../src/rank/regions/regions.ts";
import { runs } from "./support/runs.ts";

const describe = ({ symbol, startLine, endLine }) => `${symbol} ${startLine}-${endLine}`;

Deno.test("nearly every function of this project is a region, with the parser's name and range", async () => {
  const folder = new URL("../src/index/", import.meta.url);
  const wanted = [];
  const missed = [];
  for (const path of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const text = readFileSync(new URL(path, folder), "utf8");
    const { definitions } = await extractFacts(path, text);
    const found = new Set(regionsOf(text).map(describe));
    const outer = definitions.filter((one) =>
      isFunction(one) && !one.declaration && (one.parent < 0 || definitions[one.parent].kind === "class")
    ).map(describe);
    wanted.push(...outer);
    missed.push(...outer.filter((one) => !found.has(one)));
  }
  assert.ok(wanted.length > 100 && missed.length < 0.03 * wanted.length, missed.join("\n"));
});

const SAMPLES = [
  ['class A:\n    @cached\n    def b(self):\n        return """\nnot code\n"""\n', "A 1-6", "A.b 2-6"],
  ["func (s *Store) Get(\n\tid int,\n) error {\n\treturn nil\n}\n", "Store.Get 1-5"],
  ["impl<T> Walk for Tree<T> {\n    #[inline]\n    pub fn next(&self) {\n    }\n}\n", "Tree.next 2-4"],
  ["static int\narm(void)\n{\n#if A\n\tgo();\n#endif\nout:\n\treturn 1;\n}\n", "arm 2-9"],
  ["class A\n{\n    public Task<T> Load<T>(int id)\n    {\n    }\n}\n", "A 1-6", "A.Load 3-5"],
  ["module A\n  def self.b?\n    1\n  rescue\n    2\n  end\nend\n", "A 1-7", "A.b? 2-6"],
  ["<script>\nconst save = async (a) => {\n  go()\n}\n</script>\n", "save 2-4"],
  ["def a\n  b = <<~SQL\nselect 1\n  SQL\n  b\nend\ndef c=(v)\n  1\nend\n", "a 1-6", "c= 7-9"],
  ["set-up() {\n  cat <<'EOF'\nhello\nEOF\n  go\n}\n", "set-up 1-6"],
  ["int a() {\n  return 1 <<BITS;\n}\nint b() {\n  return\n  BITS + 1;\n}\n", "a 1-3", "b 4-7"],
  ["class A {\n  fun `adds two`() {\n  }\n}\n", "A 1-4", "A.adds two 2-3"],
  ["class A\n{\n  public Task<(int, string)> B(int c)\n  {\n  }\n}\n", "A 1-6", "A.B 3-5"],
  ["class A\n{\n  public int Total\n  {\n    get { return 1; }\n  }\n}\n", "A 1-7", "A.Total 3-6"],
  ["struct A: View {\n  var body: some View {\n    go()\n  }\n}\n", "A 1-5", "A.body 2-4"],
  ["T Box<T>::get() const {\n}\nbool operator==(A a, A b) {\n}\n", "Box::get 1-2", "operator== 3-4"],
  ["macro_rules! shout {\n  () => {};\n}\n", "shout 1-3"],
  ["@a(1)  \n@b  # noqa\ndef c():  \n    pass \n", "c 1-4"],
  ['router.post("pages.move", auth(), async (ctx) => {\n  go();\n});\n', "pages.move 1-3"],
];

Deno.test("the usual ways to lay out a definition are regions", () => {
  for (const [text, ...expected] of SAMPLES) assert.deepEqual(regionsOf(text).map(describe), expected);
});

Deno.test("in any text, regions lie inside the file and inside their parents", () => {
  const line = fc.tuple(fc.nat(3), fc.constantFrom(...SAMPLES.flatMap(([text]) => text.split("\n")), "/*", "`"));
  const property = fc.property(fc.array(line, { maxLength: 60, size: "max" }), (lines) => {
    const regions = regionsOf(lines.map(([indent, text]) => "  ".repeat(indent) + text).join("\n"));
    for (const { startLine, nameLine, endLine, parent } of regions) {
      assert.ok(1 <= startLine && startLine <= nameLine && nameLine <= endLine && endLine <= lines.length);
      assert.ok(parent < 0 || (regions[parent].startLine <= startLine && endLine <= regions[parent].endLine));
    }
  });
  fc.assert(property, runs(300));
});
