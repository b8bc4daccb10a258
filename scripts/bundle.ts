/** Builds `fastcontext.js` and its chunks for Deno, in the folder that is named or else in `dist/`. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.ts";

const ENTRIES = ["src/main.ts", "src/sandboxed.ts", "src/worker.ts"];
const folder = Deno.args[0] ?? "dist";

function modules(): string[] {
  return readdirSync(folder).filter((name) => name.endsWith(".js")).map((name) => join(folder, name));
}

/** At each start, and again in each thread, Deno reads every module that a literal `import()` could come to. */
function hideLazyImports(code: string): string {
  return code.replace(/\bimport\(("\.\/[\w.-]+\.js")\)/g, "import(String($1))");
}

mkdirSync(folder, { recursive: true });
for (const file of modules()) rmSync(file);
await run(Deno.execPath(), ["bundle", "--quiet", "--code-splitting", "--minify", "--outdir", folder, ...ENTRIES]);
renameSync(join(folder, "main.js"), join(folder, "fastcontext.js"));
for (const file of modules()) writeFileSync(file, hideLazyImports(readFileSync(file, "utf8")));
