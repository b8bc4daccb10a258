/**
 * Measures the extraction of facts from a folder's files on one thread, under Deno or Bun.
 *
 *     deno run -A scripts/oracles/speed.ts FOLDER LANGUAGE…
 */

import process from "node:process";
import { extractFacts } from "../../src/languages/extract.ts";
import { languageOf } from "../../src/languages/table.ts";
import { readSource, sourceFiles } from "./score.ts";

const [folder, ...languages] = process.argv.slice(2);
const paths = sourceFiles(folder!, languages);

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// The first language also pays for starting the runtime.
for (const language of languages) {
  const start = cpuMilliseconds();
  await extractFacts(paths.find((path) => languageOf(path)!.name === language)!, "\n");
  console.log(`loading ${language}: ${(cpuMilliseconds() - start).toFixed(0)} ms of CPU`);
}

const before = cpuMilliseconds();
let characters = 0;
for (const path of paths) {
  const text = readSource(path);
  characters += text.length;
  const { skipped } = await extractFacts(path, text);
  if (skipped) console.log(`skipped ${path}: ${skipped}`);
}
const seconds = (cpuMilliseconds() - before) / 1000;
const peak = process.resourceUsage().maxRSS / 1024;
const size = `${paths.length} files, ${(characters / 1e6).toFixed(1)} MB`;
console.log(`${size}: ${seconds.toFixed(2)} s of CPU, ${peak.toFixed(0)} MB at most`);
