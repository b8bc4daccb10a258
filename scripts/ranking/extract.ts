/**
 * Measures every signal for the cases of case files, and caches the values for `fit.ts`.
 *
 *     deno run -A scripts/ranking/extract.ts CLONES WORK CASES.jsonl… [--lines]
 *
 * `--lines` also measures the signals of lines, which depend on the fitted models of files and units.
 * WORK keeps a tree and an index for each case, so that a later run, with a new signal, parses nothing again.
 */
import { appendFileSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { LINE_SIGNALS } from "../../src/explore/excerpt/line_signals.ts";
import { linesOf, type PassageLine, passagesOf } from "../../src/explore/excerpt/lines.ts";
import { IMPORT_LINE } from "../../src/rank/candidates/file_shape.ts";
import { FILE_SIGNALS } from "../../src/rank/signals/files.ts";
import { rank } from "../../src/rank/rank.ts";
import { measureAll } from "../../src/rank/signals/signal.ts";
import { UNIT_SIGNALS } from "../../src/rank/signals/units.ts";
import { Index } from "../../src/index/index.ts";
import type { Snapshot } from "../../src/index/snapshot.ts";
import { withPlainLineEnds } from "../../src/workspace/text.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { type Case, checkOut, type Gold, readCases, type Span, treeOf } from "./cases.ts";
import { featurePath, type Features, type SignalNames } from "./features.ts";

const signals: SignalNames = {
  files: Object.keys(FILE_SIGNALS),
  units: Object.keys(UNIT_SIGNALS),
  lines: Object.keys(LINE_SIGNALS),
};
/** A case has hundreds of lines, and an even sample of them fits the same weights. */
const SAMPLED_LINES = { right: 4, wrong: 80 };

/** A changed function holds the unit's middle; without functions, the unit's own lines hold a changed one. */
function isGoldUnit(gold: Gold | undefined, [first, last]: Span, owns: (line: number) => boolean): boolean {
  const middle = (first + last) >> 1;
  if (gold?.functions?.length) return gold.functions.some(({ lines }) => lines[0] <= middle && middle <= lines[1]);
  return gold?.lines?.some(([from, to]) => owns(from) || owns(to)) ?? false;
}

function evenSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.floor((i + 0.5) * items.length / count)]!);
}

async function measure(snapshot: Snapshot, item: Case, query: string, set: string): Promise<Features> {
  const gold = item.gold.map((entry) => ({ ...entry, path: relative(item.root ?? "", entry.path) }));
  // A changed import is a consequence of a fix, and not the place to look for.
  const edits = gold.map(({ path, lines, ...rest }) => {
    const isImport = ([first]: Span): boolean =>
      snapshot.has(path) && IMPORT_LINE.test(snapshot.source(path).line(first) ?? "");
    return { ...rest, path, lines: lines?.filter((span) => !isImport(span)) };
  });
  const goldOf = (path: string): Gold | undefined => edits.find((entry) => entry.path === path);
  const rounded = (row: number[]): number[] => row.map((value) => Math.round(value * 1e3) / 1e3);
  const { evidence, places } = await rank(snapshot, query);
  const { candidates, clues } = evidence;
  const files = measureAll(FILE_SIGNALS, signals.files, candidates, evidence).map((row, i) => {
    const { path } = candidates[i]!;
    return { path, isGold: goldOf(path) !== undefined, values: rounded(row) };
  });
  const units = measureAll(UNIT_SIGNALS, signals.units, places, evidence).map((row, i) => {
    const { candidate: { path, shape: { units } }, hit: { unit }, fileOdds } = places[i]!;
    const span: Span = [unit.startLine, unit.endLine];
    const isGold = isGoldUnit(goldOf(path), span, (line) => units.list[units.ownerOf[line]!] === unit);
    return { path, span, fileOdds, isGold, values: rounded(row) };
  });
  const isChanged = ({ passage: { place, firstLine }, at }: PassageLine): boolean =>
    (goldOf(place.candidate.path)?.lines ?? []).some(([from, to]) => from <= firstLine + at && firstLine + at <= to);
  const allLines = item.category || !options.lines
    ? []
    : linesOf(passagesOf(places, clues, new Set(places.slice(0, 1))));
  const sample = [
    ...evenSample(allLines.filter(isChanged), SAMPLED_LINES.right),
    ...evenSample(allLines.filter((line) => !isChanged(line)), SAMPLED_LINES.wrong),
  ];
  const lines = measureAll(LINE_SIGNALS, signals.lines, sample, evidence)
    .map((row, i) => ({ path: "", isGold: isChanged(sample[i]!), values: rounded(row) }));
  const { kind } = clues.query;
  return {
    id: item.id,
    repo: item.repo,
    set,
    isDerived: item.isDerived === true,
    isQuestion: item.category !== undefined,
    kind,
    gold,
    files,
    units,
    lines,
  };
}

const { values: options, positionals: [clones, work, ...caseFiles] } = parseArgs({
  args: process.argv.slice(2),
  allowPositionals: true,
  options: { lines: { type: "boolean" } },
});
if (!clones || !work || caseFiles.length === 0) throw new Error("usage: extract.ts CLONES WORK CASES.jsonl… [--lines]");
// A new hard link changes the stamp of a file in every tree, so all trees are made before any is indexed.
for (const item of caseFiles.flatMap(readCases)) checkOut(work, clones, item);
const settings = { cacheDir: join(work, "indexes"), cacheLimitMiB: Infinity, gitConfigs: [] };
for (const caseFile of caseFiles) {
  const set = basename(caseFile, ".jsonl");
  const file = featurePath(work, set);
  writeFileSync(file, `${JSON.stringify(signals)}\n`);
  for (const [root, items] of Map.groupBy(readCases(caseFile), (item) => join(treeOf(work, item), item.root ?? ""))) {
    const index = new Index(Workspace.open(root), { settings });
    const measured = await index.use(async (snapshot) => {
      const cases: Features[] = [];
      for (const item of items) {
        const query = withPlainLineEnds(item.query).trim();
        cases.push(await measure(snapshot, item, query, set));
        if (!query.includes("\n") || item.isDerived) continue;
        cases.push(await measure(snapshot, item, query.split("\n")[0]!, `${set}-titles`));
      }
      return cases;
    });
    index.close();
    appendFileSync(file, measured.map((features) => `${JSON.stringify(features)}\n`).join(""));
  }
  console.log(`${set}: done`);
}
