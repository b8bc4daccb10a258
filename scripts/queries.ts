/**
 * Compiles the queries of every language into `wasm/generated/`, one module for each grammar. `wasm.ts` runs it, once
 * the WASM files are there. The argument names the packages and the format, so that a change to them rebuilds all.
 */
import { deepStrictEqual } from "node:assert";
import { LANGUAGES } from "../src/languages/table.ts";
import { compileQuery } from "../src/syntax/query.ts";
import { compile, startRuntime } from "../src/syntax/runtime.ts";
import { LAYOUT_VERSION, restoreQuery, type SavedQuery, saveQuery } from "../src/syntax/saved_query.ts";
import { queriesOf, type Syntax } from "../src/syntax/syntax.ts";
import manifest from "../wasm/manifest.json" with { type: "json" };
import { digest, readGenerated, writeGenerated } from "./generated.ts";

async function allSyntaxes(): Promise<Set<Syntax>> {
  const syntaxes = new Set<Syntax>();
  for (const language of LANGUAGES) {
    const { syntax } = await language.syntax();
    if ("extract" in syntax) continue;
    if (typeof syntax !== "function") syntaxes.add(syntax);
    else for (const ending of language.files.split(" ")) syntaxes.add(syntax("", `empty${ending}`).syntax);
  }
  return syntaxes;
}

async function writeQueries(grammar: string, sources: string[]): Promise<void> {
  const file = `${grammar}_queries.ts`;
  const stamp = `// Made by scripts/queries.ts: ${await digest(JSON.stringify([Deno.args, sources]))}\n`;
  if (readGenerated(file).startsWith(stamp)) return;

  const runtime = await startRuntime();
  const language = runtime.library.Language.loadSync(await compile(grammar));
  const entries = sources.map((source): [string, SavedQuery] => {
    const compiled = compileQuery(runtime, language, source);
    const saved = saveQuery(runtime, language, compiled);
    const restored = restoreQuery(runtime, language, saved);
    for (const property of ["captureNames", "captureQuantifiers", "setProperties"] as const) {
      deepStrictEqual(restored[property], compiled[property], `a saved query of ${grammar} lost its ${property}`);
    }
    return [source, saved];
  });
  writeGenerated(file, `${stamp}export default ${JSON.stringify(entries)} as Entries;\n${ENTRIES_TYPE}`);
}

const ENTRIES_TYPE = "type Entries = [string, { bytes: string; pointers: number[] }][];\n";

const { version } = manifest.find(({ name }) => name === "web-tree-sitter")!;
if (version !== LAYOUT_VERSION) {
  throw new Error(`check src/syntax/saved_query.ts against web-tree-sitter ${version}, then update LAYOUT_VERSION`);
}

const byGrammar = Map.groupBy(await allSyntaxes(), ({ grammar }) => grammar);
for (const [grammar, syntaxes] of byGrammar) {
  await writeQueries(grammar, syntaxes.flatMap((syntax) => Object.values(queriesOf(syntax))));
}
const rows = [...byGrammar.keys()].map((name) => `  "${name}": () => import("./${name}_queries.ts"),\n`).join("");
writeGenerated(
  "queries.ts",
  `export const savedQueries: Record<string, () => Promise<{ default: Entries }>> = {\n${rows}};\n${ENTRIES_TYPE}`,
);
