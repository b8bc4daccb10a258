/**
 * Builds the Bun binary, at the path that is named or else at `dist/fastcontext-bun`. With `--jit` it is not compiled to
 * machine code, which makes the build ten times quicker and the commands two to three times slower.
 */
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { run } from "./run.ts";

const BUN_VERSION = "1.5.0";

/** Bun's package for this system holds the program itself and needs no install script. Only this task fetches it. */
async function installBun(): Promise<string> {
  const { os, arch } = Deno.build;
  const name = `@oven/bun-${os}-${arch === "x86_64" ? "x64" : arch}`;
  const folder = `.tools/bun-${BUN_VERSION}`;
  const program = `${folder}/node_modules/${name}/bin/bun${os === "windows" ? ".exe" : ""}`;
  if (!existsSync(program)) {
    mkdirSync(folder, { recursive: true });
    const config = { nodeModulesDir: "auto", imports: { bun: `npm:${name}@${BUN_VERSION}` } };
    writeFileSync(`${folder}/deno.json`, JSON.stringify(config));
    await run(Deno.execPath(), ["install", "--quiet"], folder);
    chmodSync(program, 0o755);
  }
  return program;
}

const bun = await installBun();
// It lies in the clone, so that Bun finds the types of Node from there.
const folder = mkdtempSync(".tools/build-");
addEventListener("unload", () => rmSync(folder, { recursive: true }));
// Bun checks the source's types before it compiles them, and the source names Deno's.
writeFileSync(`${folder}/deno.d.ts`, execFileSync(Deno.execPath(), ["types"], { maxBuffer: Infinity }));
await run(bun, ["scripts/bun/build.ts", folder, ...Deno.args]);
