/** Builds the npm package's library for Node and its types, in the folder that is named or else in `dist/node/`. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { OPERATIONS } from "../src/core/table.ts";
import { Repository } from "../src/library/repository.ts";
import { run } from "./run.ts";

const folder = Deno.args[0] ?? "dist/node";
const client = `${folder}/index.js`;
mkdirSync(folder, { recursive: true });

await run(Deno.execPath(), ["bundle", "--quiet", "--output", client, "src/library/node/client.ts"]);
const names = OPERATIONS.map(({ name }) => name).filter((name) => name in Repository.prototype);
writeFileSync(client, `const OPERATION_NAMES = ${JSON.stringify(names)};\n${readFileSync(client, "utf8")}`);

// This runs without the project's configuration, so that its packages are fetched only by those who pack.
await run(Deno.execPath(), ["run", "-A", "--quiet", "--no-config", "scripts/declarations.js", `${folder}/index.d.ts`]);
