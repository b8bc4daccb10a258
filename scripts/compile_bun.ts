/** Builds the Bun binary, at the path that is named or else at `dist/fastcontext-bun`. */
import { run } from "./run.ts";

await run("bun", [
  "build",
  "--compile",
  "--bytecode",
  "--format=esm",
  "--splitting",
  "--minify",
  // By default the binary would run the preload of any folder that it is started in, and load that folder's `.env`.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  `--outfile=${Deno.args[0] ?? "dist/fastcontext-bun"}`,
  "src/main.ts",
  "src/worker.ts",
]);
