/** Builds the Bun binary, at the path that is named or else at `dist/fastcontext-bun`. */
import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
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

await run(await installBun(), [
  "build",
  "--compile",
  "--bytecode",
  "--format=esm",
  "--splitting",
  "--minify",
  // Most commands end before compiling their code pays off. This saves them up to a third of their time,
  // and a resident process about 20 MB.
  "--compile-jit-policy=30",
  // By default the binary would run the preload of any folder that it is started in, and load that folder's `.env`.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  `--outfile=${Deno.args[0] ?? "dist/fastcontext-bun"}`,
  "src/main.ts",
  "src/worker.ts",
]);
