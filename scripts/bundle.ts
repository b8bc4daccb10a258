/** Builds `fastcontext.js` and its chunks for Deno, in the folder that is named or else in `dist/`. */
import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.ts";

const folder = Deno.args[0] ?? "dist";
mkdirSync(folder, { recursive: true });
for (const name of readdirSync(folder)) if (name.endsWith(".js")) rmSync(join(folder, name));
const options = ["--quiet", "--code-splitting", "--minify", "--outdir", folder];
await run(Deno.execPath(), ["bundle", ...options, "src/main.ts", "src/worker.ts"]);
renameSync(join(folder, "main.js"), join(folder, "fastcontext.js"));
