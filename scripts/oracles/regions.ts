/**
 * Compares the regions that ranking finds without a parser with the parser's functions and types, by language.
 *
 *     deno run -A scripts/oracles/regions.ts [--misses] FOLDER…
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { isFunction, regionsOf } from "../../src/rank/regions/regions.ts";
import { extractFacts } from "../../src/languages/extract.ts";
import type { Definition } from "../../src/syntax/facts.ts";
import { languageOf } from "../../src/languages/table.ts";
import { roleOfPath } from "../../src/workspace/roles.ts";
import { decode } from "../../src/workspace/text.ts";

const FILES_PER_LANGUAGE = 40;
const SHOWN_MISSES = 6;

const showsMisses = process.argv.includes("--misses");
const paths = process.argv.slice(2).filter((word) => word !== "--misses").flatMap((folder) =>
  (readdirSync(folder, { recursive: true }) as string[])
    .filter((path) => languageOf(path) && roleOfPath(path) === "source").map((path) => join(folder, path))
);
for (const [language, all] of Map.groupBy(paths, (path) => languageOf(path)!.name)) {
  const sample = all.filter((_, i) => i % Math.ceil(all.length / FILES_PER_LANGUAGE) === 0);
  const counts = { wanted: 0, named: 0, ranged: 0, found: 0, real: 0 };
  const misses: string[] = [];
  for (const path of sample) {
    const text = decode(readFileSync(path));
    const { definitions } = await extractFacts(path, text);
    const regions = regionsOf(text);
    const isSame = (a: Definition, b: Definition): boolean =>
      a.name === b.name && Math.abs(a.nameLine - b.nameLine) <= 2;
    const isOuter = ({ parent }: Definition): boolean => parent < 0 || !isFunction(definitions[parent]!);
    for (const wanted of definitions.filter((one) => (isFunction(one) || one.kind === "class") && !one.declaration)) {
      if (!isOuter(wanted)) continue;
      const region = regions.find((other) => isSame(wanted, other));
      counts.wanted++;
      if (region) counts.named++;
      if (region?.endLine === wanted.endLine) counts.ranged++;
      else {misses.push(
          `${region ? `ends at ${region.endLine}, not ${wanted.endLine}` : "lacks"} ${path}:${wanted.nameLine} ${
            text.split("\n")[wanted.nameLine - 1]!.slice(0, 110)
          }`,
        );}
    }
    for (const region of regions.filter(isFunction)) {
      counts.found++;
      if (definitions.some((other) => isSame(region, other))) counts.real++;
      else {misses.push(
          `adds ${region.name} ${path}:${region.nameLine} ${text.split("\n")[region.nameLine - 1]!.slice(0, 110)}`,
        );}
    }
  }
  const share = (part: number, whole: number): string => `${(100 * part / whole).toFixed(1)}%`;
  console.log(
    `${language}: of ${counts.wanted}, ${share(counts.named, counts.wanted)} by name and ` +
      `${share(counts.ranged, counts.wanted)} with their last line; precision ${share(counts.real, counts.found)}`,
  );
  const shown = misses.filter((_, i) => showsMisses && i % Math.ceil(misses.length / SHOWN_MISSES) === 0);
  for (const miss of shown) console.log(`  ${miss}`);
}
