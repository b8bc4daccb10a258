/** Compares the facts of a Designer dump of 1C:Enterprise with the counts of `metadata.py`. Usage: metadata.ts FOLDER */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { extractFacts } from "../../src/languages/extract.ts";
import type { Definition } from "../../src/syntax/facts.ts";
import { decode } from "../../src/workspace/text.ts";

const COUNTED: Record<string, (definition: Definition) => boolean> = {
  objects: ({ parent, kind, noun }) =>
    parent < 0 && (kind === "class" || kind === "module") && noun !== "configuration",
  attributes: ({ noun }) => noun === "attribute",
  subscriptions: ({ noun }) => noun === "event subscription",
  "form bindings": ({ kind, handler }) => kind === "section" && handler !== undefined,
};

const folder = Deno.args[0]!;
const script = fileURLToPath(new URL("metadata.py", import.meta.url));
const expected = JSON.parse(execFileSync("python3", [script, folder], { encoding: "utf8" }));
const definitions: Definition[] = [];
for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".xml"))) {
  definitions.push(...(await extractFacts(path, decode(readFileSync(`${folder}/${path}`)))).definitions);
}
for (const [what, isCounted] of Object.entries(COUNTED)) {
  const count = definitions.filter(isCounted).length;
  console.log(`${what}: ${count}, and by Python ${expected[what]}`);
  if (count !== expected[what]) Deno.exitCode = 1;
}
