/**
 * Compiles the bundle in `dist/` with `deno compile`, so that the binary holds the very modules that the tests ran.
 * Without an argument it makes `dist/fastcontext`; with targets, or `all`, `dist/fastcontext-TARGET` for each.
 */
import { readdirSync } from "node:fs";
import { DENO_FLAGS } from "../src/host/program.ts";
import { run } from "./run.ts";

const TARGETS = ["x86_64", "aarch64"].flatMap((cpu) =>
  ["unknown-linux-gnu", "apple-darwin", "pc-windows-msvc"].map((system) => `${cpu}-${system}`)
);

function compile(options: string[]): Promise<void> {
  // The bundle hides its lazy imports from Deno, so every module is named.
  const included = readdirSync("dist").filter((name) => name.endsWith(".js")).map((name) => `--include=dist/${name}`);
  // With a code cache, the binary would run compiled code from a file with a fixed name in the shared temporary folder.
  const alone = ["--quiet", "--no-check", "--no-config", "--no-npm", "--no-code-cache"];
  return run(Deno.execPath(), ["compile", ...DENO_FLAGS, ...alone, ...included, ...options, "dist/fastcontext.js"]);
}

const targets = Deno.args.includes("all") ? TARGETS : Deno.args;
const unknown = targets.find((target) => !TARGETS.includes(target));
if (unknown !== undefined) {
  console.error(`unknown target "${unknown}"; give all, or some of ${TARGETS.join(", ")}`);
  Deno.exit(2);
}
if (targets.length === 0) await compile(["--output=dist/fastcontext"]);
for (const target of targets) await compile([`--target=${target}`, `--output=dist/fastcontext-${target}`]);
