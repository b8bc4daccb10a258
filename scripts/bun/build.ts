/**
 * Compiles the program and its WASM to machine code, so that a command need not wait for a JIT to warm up.
 * `scripts/compile_bun.ts` runs this under Bun, with a folder for temporary files and then its own arguments.
 */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { loadWasm } from "../../src/syntax/assets.ts";
import { assets } from "../../wasm/generated/index.ts";

declare const Bun: { build(options: object): Promise<unknown> };

const { values, positionals } = parseArgs({ options: { jit: { type: "boolean" } }, allowPositionals: true });
const [folder, outfile = "dist/fastcontext-bun"] = positionals as [string, string?];

/** Bun compiles only the WASM files that a module imports. Such an import gives the path of the embedded file. */
async function writeWasmFiles(): Promise<string> {
  const names = Object.keys(assets);
  for (const name of names) writeFileSync(`${folder}/${name}.wasm`, await loadWasm(name));
  const imports = names.map((name, i) => `import path${i} from "./${name}.wasm";\n`);
  const rows = names.map((name, i) => `"${name}": path${i}`);
  writeFileSync(`${folder}/paths.js`, `${imports.join("")}export const paths = { ${rows.join(", ")} };\n`);
  writeFileSync(`${folder}/paths.d.ts`, "export const paths: Record<string, string>;\n");
  return resolve(folder, "paths.js");
}

/** What takes the place of `src/syntax/assets.ts`. */
const ASSETS_MODULE = `
  import { paths } from ${JSON.stringify(await writeWasmFiles())};
  export async function loadWasmOnDemand(name: string): Promise<() => Uint8Array<ArrayBuffer>> {
    return () => process.getBuiltinModule("node:fs").readFileSync(paths[name]!);
  }
  export async function loadWasm(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return (await loadWasmOnDemand(name))();
  }
`;

const compilerOptions = { strict: true, lib: ["esnext"], types: ["node"], skipLibCheck: true };
writeFileSync(`${folder}/tsconfig.json`, JSON.stringify({ compilerOptions, include: ["deno.d.ts", resolve("src")] }));

await Bun.build({
  entrypoints: ["src/main.ts", "src/worker.ts"],
  files: { [resolve("src/syntax/assets.ts")]: ASSETS_MODULE },
  tsconfig: `${folder}/tsconfig.json`,
  ...values.jit && { format: "esm", bytecode: true, splitting: true, minify: true },
  // The binary must never run the preload of a folder that it is started in, nor load that folder's `.env`.
  compile: { outfile, aot: !values.jit, autoloadDotenv: false, autoloadBunfig: false },
});
