/** Builds `fastcontext.js` and its chunks for Deno, in the folder that is named or else in `dist/`. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.ts";

const ENTRIES = ["src/main.ts", "src/sandboxed.ts", "src/worker.ts", "src/library_server.ts"];
const folder = Deno.args[0] ?? "dist";

function modules(): string[] {
  return readdirSync(folder).filter((name) => name.endsWith(".js")).map((name) => join(folder, name));
}

/**
 * At each start, and again in each thread, Deno reads every module that an `import()` of a literal string can reach.
 * Wrapping the string in a call hides it, so that a command reads only the chunks that it uses.
 */
function hideLazyImports(code: string): string {
  return code.replace(/\bimport\(("\.\/[\w.-]+\.js")\)/g, "import(String($1))");
}

/** The rewrite depends on how the minifier spells an import, so Deno itself is asked whether it still sees a lazy one. */
function checkLazyImportsAreHidden(entry: string): void {
  const info = execFileSync(Deno.execPath(), ["info", "--json", "--no-config", entry], { encoding: "utf8" });
  const graph: { modules: { dependencies?: { specifier: string; isDynamic?: boolean }[] }[] } = JSON.parse(info);
  const imports = graph.modules.flatMap(({ dependencies = [] }) => dependencies);
  const visible = imports.find(({ specifier, isDynamic }) => isDynamic && specifier.startsWith("."));
  if (visible) throw new Error(`hideLazyImports missed the import of ${visible.specifier}; has the minifier changed?`);
}

mkdirSync(folder, { recursive: true });
for (const file of modules()) rmSync(file);
await run(Deno.execPath(), ["bundle", "--quiet", "--code-splitting", "--minify", "--outdir", folder, ...ENTRIES]);
renameSync(join(folder, "main.js"), join(folder, "fastcontext.js"));
for (const file of modules()) writeFileSync(file, hideLazyImports(readFileSync(file, "utf8")));
for (const entry of ["fastcontext.js", "sandboxed.js", "worker.js"]) checkLazyImportsAreHidden(join(folder, entry));
