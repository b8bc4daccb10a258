/** A receiver is resolved through the types that are written in the source. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { decodeTypings, encodeTypings } from "../src/index/facts/facts_format.ts";
import { extractFacts } from "../src/languages/extract.ts";
import { rulesOf } from "../src/languages/table.ts";
import { readExpression, receiverBefore } from "../src/resolve/types/expressions.ts";
import { readType } from "../src/resolve/types/written_types.ts";
import { GraphProject } from "./support/graph.ts";

/**
 * Each file in `fixtures/types/` has a method `Disk.save`, and a comment after each call of `save` that says how
 * `callers` treats it.
 */
const folder = new URL("fixtures/types/", import.meta.url);
const MARK = /(?:\/\/|#) (resolved|through|by name|ruled out)$/;

for (const name of readdirSync(folder).sort()) {
  const text = readFileSync(new URL(name, folder), "utf8");

  Deno.test(`the types of receivers in ${name}`, async () => {
    using project = new GraphProject({ [name]: text });
    const { results } = await project.ask("callers", { name: "Disk.save" });
    const verdictAt = (line) => {
      const result = results.find(({ startLine }) => startLine === line);
      if (!result) return "ruled out";
      return result.confidence === "resolved"
        ? "resolved"
        : /^through \w+\W+save/.test(result.reason)
        ? "through"
        : "by name";
    };
    const marked = text.split("\n").map((code, i) => ({ code, verdict: verdictAt(i + 1) })).filter(({ code }) =>
      MARK.test(code)
    );
    assert.ok(marked.length > 5);
    const wrong = marked.filter(({ code, verdict }) => MARK.exec(code)[1] !== verdict);
    assert.deepEqual(wrong.map(({ code, verdict }) => `${code.trim()}, but is ${verdict}`), []);
  });

  Deno.test(`the typings of ${name} are stored without loss`, async () => {
    const { typings } = await extractFacts(name, text);
    assert.deepEqual(decodeTypings(encodeTypings(typings)), typings);
  });
}

Deno.test("types are followed through imports, and a call in another language is ruled out", async () => {
  using project = new GraphProject({
    "disk.ts": "export class Disk { save() {} }\nexport class Tape { save() {} }\n",
    "index.ts": "export { Disk as Drive, Tape } from './disk';\n",
    "open.ts": "import { Drive } from './index';\nexport async function open(): Promise<Drive> {}\n",
    "main.ts":
      "import { open } from './open';\nimport { Tape } from '.';\n(await open()).save();\nnew Tape().save();\n",
    "other.py": "def keep(disk):\n    disk.save()\n",
  });
  assert.deepEqual(await project.callers("Disk.save"), ["main.ts:3"]);
});

Deno.test("a type that is imported by an alias which cannot be followed rules nothing out", async () => {
  using project = new GraphProject({
    "lib/disk.ts": "export class Disk { save() {} }\n",
    "main.ts": "import { Disk } from '@storage';\nexport const keep = (disk: Disk) => disk.save();\n",
  });
  assert.deepEqual(await project.callers("Disk.save"), ["main.ts:2?"]);
});

Deno.test("a call through an outside interface, or after a test of the type, is not ruled out", async () => {
  using project = new GraphProject({
    "go.mod": "module example.test/m\n",
    "m.go":
      'package m\nimport ("bytes"; "io")\ntype Tape struct{}\nfunc (t *Tape) Write(b []byte) (n int, err error) {}\n' +
      "func send(w io.Writer) { w.Write(nil) }\nfunc fill(b *bytes.Buffer) { b.Write(nil) }\n",
    "a.ts": "class Late { retry() {} }\n" +
      "function f(e: Error) { if (e instanceof Late) e.retry(); }\nfunction g(other: Error) { other.retry(); }\n",
  });
  const callersOf = async (name) => (await project.ask("callers", { name })).results.map(({ file }) => file);
  assert.deepEqual(await callersOf("Tape.Write"), ["m.go:5"]);
  assert.deepEqual(await callersOf("Late.retry"), ["a.ts:2"]);
});

Deno.test("a Go call is listed if an outside interface could lead it to the method", async () => {
  const calls = {
    "sink.Close()": true,
    "queue.Open().Close()": true,
    "response.Body.Close()": true,
    "wrapper.Close()": true,
    "conn.Close()": true,
    "router.Close(); router.Route()": true,
    "client.Close()": false,
    "queue.Client{}.Close()": false,
    "sink.Close(1)": false,
    "file.Close()": false,
  };
  using project = new GraphProject({
    "go.mod": "module example.test/m\n",
    "tape.go": `package m
import ("io"; "other.test/queue")
type Tape struct{ queue.Base }
type Wrapper struct{ io.Closer }
func (t *Tape) Read(b []byte) (int, error) { return 0, nil }
func (t *Tape) Close() error { return nil }
type Lid struct{}
func (Lid) Close() error { return nil }
func (Lid) Error() error { return nil }
func (t *Tape) Copy(other *Tape) {}
`,
    "use.go": `package m
import ("net"; "net/http"; "os"; "other.test/queue")
func use(sink queue.Sink, client *queue.Client, response *http.Response, wrapper Wrapper, conn net.Conn, router queue.Router) {
file, _ := os.Open("a")
${Object.keys(calls).join("\n")}
os.Remove("a").Error()
var other queue.Copier
other.Copy(nil)
}
`,
  });
  const expected = Object.values(calls).flatMap((isListed, i) => isListed ? [`use.go:${i + 5}?`] : []);
  assert.deepEqual((await project.callers("Tape.Close")).sort(), expected.sort());
  assert.deepEqual(await project.callers("Tape.Copy"), []);
  assert.deepEqual(await project.callers("Lid.Error"), []);
  // It lacks the other methods of `Router`, `net.Conn` and a response's body, and has nothing to do with the library.
  assert.deepEqual((await project.callers("Lid.Close")).sort(), ["use.go:5?", "use.go:8?"]);
});

Deno.test("an override is reached through what its outside base extends", async () => {
  using project = new GraphProject({
    "Ring.java": `import java.util.*;
class Ring extends AbstractList<String> {
  @Override public int size() { return 0; }
  @Override public String toString() { return ""; }
  int use(Collection<String> all, Object any, Date date) {
    any.toString();
    date.toString();
    return all.size();
  }
}
`,
  });
  assert.deepEqual(await project.callers("Ring.size"), ["Ring.java:8?"]);
  assert.deepEqual(await project.callers("Ring.toString"), ["Ring.java:6?"]);
});

Deno.test("a path and an outer class do not also name the methods of its inner classes", async () => {
  using project = new GraphProject({
    "Watch.java":
      "class Watch {\n void stop() {}\n class Lap { void stop() {} }\n void run(Lap lap) { lap.stop(); }\n}\n",
  });
  assert.deepEqual(await project.callers("Watch.java:Watch.stop"), []);
});

Deno.test("a call that has not caught up with a new parameter is still found", async () => {
  using project = new GraphProject({
    "Disk.java": "class Disk { void save(int a, int b) {} }\nclass Use { void run(Disk disk) { disk.save(1); } }\n",
  });
  assert.deepEqual(await project.callers("Disk.save"), ["Disk.java:2"]);
});

Deno.test("a C++ constructor is called by a plain declaration and by the makers of smart pointers", async () => {
  const uses = [
    "Gate g;",
    "Gate g{};",
    "Gate g(1);",
    "auto g = std::make_shared<Gate>(1);",
    "Gate *g;",
    "Gate &g = h;",
  ];
  using project = new GraphProject({
    "gate.cpp": `struct Gate { Gate(int width = 0) {} };\n${
      uses.map((use, i) => `void f${i}() { ${use} }\n`).join("")
    }`,
  });
  const { results } = await project.ask("callers", { name: "Gate::Gate" });
  assert.deepEqual(results.filter(({ type }) => type === "call").map(({ startLine }) => startLine), [2, 3, 4, 5]);
});

Deno.test("declarations that lead back to themselves end", async () => {
  using project = new GraphProject({
    "a.ts": "class Disk { save() {} }\ntype A = B | A[];\ntype B = A;\nfunction f() { return f(); }\n" +
      "const x = y, y = x;\nexport const g = (a: A) => a.save();\nf().save();\nx.save();\n",
  });
  assert.deepEqual(await project.callers("Disk.save"), ["a.ts:6?", "a.ts:7?", "a.ts:8?"]);
});

Deno.test("the readers of types and expressions end on any text, and stay within it", () => {
  const pieces = [..."()[]{}<>.,?!*&|:'\"`\n ", "a", "B", "->", "::", "new ", " as ", "map", "func", "//", "await "];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
  const property = fc.property(texts, fc.constantFrom("a.ts", "a.go", "a.java", "a.php", "a.cpp"), (text, path) => {
    const { typing } = rulesOf(path);
    readType(text, [0, text.length], typing);
    readExpression(text, [0, text.length], typing);
    const [start, end] = receiverBefore(text, text.length, typing) ?? [0, 0];
    return 0 <= start && start <= end && end <= text.length;
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

Deno.test("a global interface is taken for the platform's, but the calls of its own methods stay listed", async () => {
  using project = new GraphProject({
    "global.d.ts": "interface Canvas { blur(): void }\n",
    "disk.ts": "export class Disk { save() {} }\n",
    "main.ts": "export function draw(canvas: Canvas) {\n  canvas.save();\n  canvas.blur();\n}\n",
  });
  assert.deepEqual(await project.callers("Disk.save"), []);
  assert.deepEqual(await project.callers("Canvas.blur"), ["main.ts:3?"]);
});
