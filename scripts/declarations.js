/** Writes the types of `src/mod.ts` as one declaration file, at the path that is named. It needs no other types. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// These are not the project's packages, so their names are kept where `deno check` does not look for imports.
const PACKAGES = ["typescript@5.9.3", "rollup@4.52.5", "rollup-plugin-dts@6.2.3"];
const loaded = [];
for (const name of PACKAGES) loaded.push(await import(`npm:${name}`));
const [{ default: ts }, { rollup }, { dts }] = loaded;

const outDir = mkdtempSync(join(tmpdir(), "fastcontext-types-"));
try {
  // Deno checks the types. Here they are only written down, which needs neither Deno's types nor the libraries'.
  ts.createProgram(["src/mod.ts"], {
    outDir,
    rootDir: ".",
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    strict: true,
    types: [],
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
  }).emit();
  // No public type refers to a package or a generated module, so those imports are left unresolved and then dropped.
  const external = (specifier) => /^[@a-z](?!:[\\/])|\/wasm\/generated\//i.test(specifier);
  const input = join(outDir, "src/mod.d.ts");
  const treeshake = { moduleSideEffects: false };
  const bundle = await rollup({ input, plugins: [dts()], external, treeshake, logLevel: "silent" });
  const { output: [{ code }] } = await bundle.generate({ format: "es" });
  writeFileSync(Deno.args[0], `/// <reference lib="esnext.disposable" />\n${code}`);
} finally {
  rmSync(outDir, { recursive: true });
}
