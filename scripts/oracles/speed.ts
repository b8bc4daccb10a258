/**
 * Measures the extraction of facts from a folder's files on one thread, under Deno or Bun.
 *
 *     deno run -A scripts/oracles/speed.ts FOLDER LANGUAGE…
 */

import process from "node:process";
import { extractFacts } from "../../src/syntax/extract.ts";
import { readSource, sourceFiles } from "./score.ts";

const [folder, ...languages] = process.argv.slice(2);
const paths = sourceFiles(folder!, languages);

const loadStart = performance.now();
await extractFacts(paths[0]!, "\n");
console.log(`loading the runtime, a grammar and its query: ${(performance.now() - loadStart).toFixed(0)} ms`);

const before = process.cpuUsage();
let characters = 0;
for (const path of paths) {
  const text = readSource(path);
  characters += text.length;
  const { skipped } = await extractFacts(path, text);
  if (skipped) console.log(`skipped ${path}: ${skipped}`);
}
const { user, system } = process.cpuUsage(before);
const peak = process.resourceUsage().maxRSS / 1024;
const size = `${paths.length} files, ${(characters / 1e6).toFixed(1)} MB`;
console.log(`${size}: ${((user + system) / 1e6).toFixed(2)} s of CPU, ${peak.toFixed(0)} MB at most`);
