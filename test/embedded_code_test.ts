/** Code in scripts without an ending, notebooks and templates, and the definitions of schemas. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { extractFacts } from "../src/languages/extract.ts";
import { languageOf } from "../src/languages/table.ts";
import { GraphProject } from "./support/graph.ts";
import { openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";

Deno.test("a file with no ending is read in the language of its shebang", async () => {
  using project = new GraphProject({
    "backup.py": "def dump():\n    pass\n",
    "nightly": "#!/usr/bin/env -S python3.12 -u\nfrom backup import dump\ndef run():\n    dump()\n",
    "bin/serve": "#!/usr/bin/node\nfunction listen() {}\nlisten();\n",
    "bin/deploy": "#! /bin/sh\r\nupload() { :; }\r\nupload\r\n",
    "NOTES": "def prose():\n    pass\n",
  });
  assert.deepEqual(await project.callers("dump"), ["nightly:4"]);
  assert.deepEqual(await project.callers("listen"), ["bin/serve:3"]);
  assert.deepEqual(await project.files("outline", { path: "bin/deploy" }), ["bin/deploy:2"]);
  assert.deepEqual(await project.files("outline", { path: "NOTES" }), []);
});

Deno.test("queries that overlap each read the shebang in their own work dir", async () => {
  using python = new Project({ "run": "#!/usr/bin/python3\n" });
  using ruby = new Project({ "run": "#!/usr/bin/ruby\n" });
  using empty = new Project({ "other.txt": "" });
  const projects = [python, ruby, empty];
  const allStarted = Promise.withResolvers();
  let started = 0;
  const languages = await Promise.all(projects.map(async (project) => {
    using index = openIndex(project);
    return await index.use(async () => {
      if (++started === projects.length) allStarted.resolve();
      await allStarted.promise;
      return languageOf("run");
    });
  }));
  assert.deepEqual(languages, [languageOf("a.py"), languageOf("a.rb"), undefined]);
});

Deno.test("calls and components in templates are resolved", async () => {
  using project = new GraphProject({
    "text.ts": "export function shorten(text: string) { return text; }\n",
    "Card.vue": `<template>
  <li v-for="(row, i) in shorten(rows)" :key="i">{{ shorten(row) }}</li>
  <Tip :style="{ width: shorten(a), height: 1 }" title="shorten(this)" />
</template>
<script setup>
import { shorten } from "./text";
</script>
`,
    "Card.svelte": `<script>import { shorten } from "./text";</script>
{#each shorten(rows) as row (row.id)}
  <!-- {shorten(old)} -->
  <p>It's {shorten(row)}</p>
{/each}
`,
    "Card.astro": '---\nimport { shorten } from "./text";\n---\n<h1>{shorten(title)}</h1>\n',
  });
  const resolved = (await project.ask("callers", { name: "shorten" })).results.filter((one) =>
    one.confidence === "resolved"
  );
  assert.deepEqual([...new Set(resolved.map(({ file }) => file))].sort(), [
    "Card.astro:4",
    "Card.svelte:2",
    "Card.svelte:4",
    "Card.vue:2",
    "Card.vue:3",
  ]);
});

Deno.test("def finds what a schema declares, and not where it is used", async () => {
  using project = new GraphProject({
    "db/stock.sql": "EXEC [store].[CountStock];\nGO\nCREATE PROC [store].[CountStock]\nAS SELECT 1;\nGO\n",
    "api/stock.proto": "service Stock {\n  rpc Reserve(Item) returns (Item);\n}\n",
    "api/stock.graphql": "type Shelf {\n  depth: Int\n}\n",
    "infra/main.tf": 'variable "zone" {}\noutput "where" { value = var.zone }\n',
  });
  const places = {
    "store.countstock": "db/stock.sql:3",
    "Stock.Reserve": "api/stock.proto:2",
    "Shelf.depth": "api/stock.graphql:2",
    "var.zone": "infra/main.tf:1",
  };
  for (const [name, place] of Object.entries(places)) assert.deepEqual(await project.files("def", { name }), [place]);
});

Deno.test("a notebook has the definitions and calls of its code as a Python file, however the JSON is laid out", async () => {
  const statements = [
    "a = f(\"x\", 'y')\n",
    'def g(n):\n    """One "two"\n    three."""\n    return h(n)\n',
    'b = f"{k(1)}\\n" + \\\n    m("\\\\")\n',
    "class C:\n\tdef n(self):  # it's é\n\t\tp()\n",
    "\n",
  ];
  const summary = (
    { definitions, calls },
  ) => [definitions.map(({ symbol }) => symbol), calls.map(({ name, caller }) => [name, caller])];
  const cells = fc.array(fc.array(fc.constantFrom(...statements), { maxLength: 3 }).map((lines) => lines.join("")), {
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(cells, fc.constantFrom(0, 1, 2), fc.boolean(), async (codes, indent, isSplit) => {
      const written = codes.map((code) => ({ cell_type: "code", source: isSplit ? code.split(/(?<=\n)/) : code }));
      const facts = await extractFacts("a.ipynb", JSON.stringify({ cells: written }, null, indent));
      assert.deepEqual(summary(facts), summary(await extractFacts("a.py", codes.join(""))));
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a service of a schema is not compared with an interface of the code that is generated from it", async () => {
  using project = new GraphProject({
    "go.mod": "module example.test/stock\n",
    "stock.proto": "service Stock {\n  rpc Reserve(Item) returns (Item);\n}\n",
    "stock.go":
      "package stock\ntype Client interface {\n\tReserve(item Item) Item\n}\nfunc buy(c Client) { c.Reserve(Item{}) }\n",
  });
  assert.ok((await project.files("callers", { name: "Reserve" })).includes("stock.go:5"));
  await assert.doesNotReject(project.ask("callers", { name: "Stock.Reserve" }));
});
