/** Long base64 and hex cost the index nothing, and grep still finds what is in them. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import * as fc from "fast-check";
import { answerOf, openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";
import { searcherOf } from "./support/search.ts";

const noise = (seed, encoding, outputLength) => createHash("shake256", { outputLength }).update(seed).digest(encoding);
const wrapped = (text, width) => text.match(new RegExp(`.{1,${width}}`, "g"));

function filesWithData(bytes) {
  const data = {
    "plot.ipynb": JSON.stringify({ "image/png": noise("a", "base64", bytes) }),
    "escaped.ipynb": JSON.stringify(wrapped(noise("b", "base64", bytes), 76).join("\r\n")),
    "lines.ipynb": JSON.stringify(wrapped(noise("c", "base64", bytes), 76).map((line) => `${line}\n`), null, 8),
    "mail.txt": wrapped(noise("d", "base64", bytes), 64).join("\r\n"),
    "token.py": `KEY = "é${noise("e", "base64url", bytes)}语"`,
    "firmware.txt": noise("f", "hex", bytes),
    "dump.txt": wrapped(noise("g", "hex", bytes), 60).join("\n"),
  };
  return Object.fromEntries(Object.entries(data).map(([path, text]) => [path, `before\n${text}\nplot_totals()\n`]));
}

Deno.test("encoded data leaves the index small, and the words around it are found on their lines", async () => {
  const files = filesWithData(150_000);
  using project = new Project(files);
  using index = openIndex(project);
  const mentions = await index.use((snapshot) => snapshot.mentions("plot_totals"));
  assert.equal(mentions.length, Object.keys(files).length);
  assert.ok(statSync(index.file).size < 100_000, `${statSync(index.file).size} bytes`);
  assert.match(await answerOf(index, "explore", { query: files["dump.txt"].split("\n")[9] }), /only grep searches/);
});

Deno.test("grep finds any stretch of encoded data, and of its edges", async () => {
  const files = filesWithData(6000);
  using project = new Project({ ...files, "other.py": "before\n" });
  const search = await searcherOf(project);
  const offset = fc.oneof(fc.integer({ min: -60, max: 40 }), fc.nat(8000));
  const path = fc.constantFrom(...Object.keys(files));
  await fc.assert(
    fc.asyncProperty(path, offset, fc.integer({ min: 3, max: 150 }), async (path, offset, length) => {
      const pattern = files[path].slice(offset).slice(0, length).trim().split(/[\r\n]/)[0];
      fc.pre(pattern !== "");
      const holders = Object.entries({ ...files, "other.py": "before" }).filter(([, text]) => text.includes(pattern));
      const { stdout } = await search("grep", "-lF", "-e", pattern);
      assert.deepEqual(stdout.trim().split("\n").sort(), holders.map(([path]) => path).sort());
    }),
    runs(150),
  );
});

Deno.test("long code without spaces, and lists of long names or of named hashes, stay indexed", async () => {
  const many = (make) => Array.from({ length: 200 }, (_, i) => make(i));
  using project = new Project({
    "sum.js": many((i) => `term${i}`).join("+"),
    "names.ts": many((i) => `DescribeReservedInstancesModificationsRequestPaginatorOptions${i}`).join(",\n"),
    "sums.txt": many((i) => `${noise(`${i}`, "hex", 32)}  file${i}`).join("\n"),
  });
  using index = openIndex(project, { cache: false });
  const names = ["term70", "DescribeReservedInstancesModificationsRequestPaginatorOptions70", noise("70", "hex", 32)];
  const holders = await index.use((snapshot) => names.map((name) => snapshot.mentions(name)[0]?.path));
  assert.deepEqual(holders, ["sum.js", "names.ts", "sums.txt"]);
});
