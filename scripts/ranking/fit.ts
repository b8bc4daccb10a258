/**
 * Fits the ranking model to the features that `extract.ts` cached, and reports figures cross-validated by repository.
 *
 *     deno run -A scripts/ranking/fit.ts WORK SET… [--ablate] [--hold-out OWNER/NAME]… [--write LEVEL]…
 *
 * `--ablate` also reports each group of signals removed, all without the trees, which take most of the time.
 * `--write` stores the model of `files`, `units` or `lines`. `--hold-out` leaves repositories out of it, so that a build
 * can be scored from outside on cases that it never saw.
 * What is measured of lines depends on the other two models, so after those change, extract and fit the lines again.
 */
import { writeFileSync } from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";
import { LINE_SIGNAL_GROUPS } from "../../src/explore/excerpt/line_signals.ts";
import { FILE_SIGNAL_GROUPS } from "../../src/rank/signals/files.ts";
import { type Level, MODEL, scoreOf, type Scorer } from "../../src/rank/model/model.ts";
import { softmax } from "../../src/rank/model/numbers.ts";
import { inOrder, oddsOfUnits } from "../../src/rank/order.ts";
import { merged } from "../../src/rank/signals/signal.ts";
import { UNIT_SIGNAL_GROUPS } from "../../src/rank/signals/units.ts";
import { examplesOf } from "./example.ts";
import { type Features, readFeatures, type Rival } from "./features.ts";
import { fitWeights } from "./linear.ts";
import { fileMetrics, functionMetrics, lineMetrics, questionMetrics } from "./metrics.ts";
import { fitTrees } from "./trees.ts";

type Kind = Features["kind"];

const GROUPS = { files: FILE_SIGNAL_GROUPS, units: UNIT_SIGNAL_GROUPS, lines: LINE_SIGNAL_GROUPS };
const FOLDS = 4;
const PENALTY = 4;
/** The trees start from weights that are this much less sure than the best linear ones. */
const ROOM_FOR_TREES = 0.7;
/** A repository with more cases in one set than this counts less than in proportion. */
const CASES_PER_REPOSITORY = 15;
/** A report's title is only like a question. */
const TITLE_WEIGHT = 0.3;
/** A commit's message is written after the fix, and there are ten times as many of them as of real cases. */
const DERIVED_WEIGHT = 0.5;
/** Labelled questions are easier than real fixes, and would otherwise outweigh them. */
const LABELLED_WEIGHT = 0.5;
/**
 * The units of questions are fitted on where fixes fell, and fixes fall in long functions. These signals soak that up
 * in the fit, and then keep only part of their weight, since a question does not want the longest function.
 */
const SIZE_SIGNALS = ["bodyLines", "ownWords", "ownBranches"];
const SIZE_SHARE = 0.35;
const MIN_WEIGHT = 0.03;

const { values: options, positionals: [work, ...sets] } = parseArgs({
  args: process.argv.slice(2),
  allowPositionals: true,
  options: {
    ablate: { type: "boolean" },
    write: { type: "string", multiple: true },
    "hold-out": { type: "string", multiple: true },
  },
});
if (!work || sets.length === 0) {
  throw new Error("usage: fit.ts WORK SET… [--ablate] [--hold-out OWNER/NAME]… [--write LEVEL]…");
}
const { signals, cases } = await readFeatures(work, sets);
const asked = cases.filter(({ set }) => sets.includes(set));
const peers = Map.groupBy(cases, ({ set, repo }) => `${set} ${repo}`);
/** Dealt out set by set, the largest first, so that every fold gets its share of each set. */
const repositories = [
  ...new Set(sets.flatMap((set) => {
    const groups = [...peers.values()].filter((group) => group[0]!.set === set);
    return groups.sort((a, b) => b.length - a.length).map((group) => group[0]!.repo);
  })),
];

function foldOf(repo: string): number {
  return repositories.indexOf(repo) % FOLDS;
}

function repositoriesOf(fold: number): string[] {
  return repositories.filter((repo) => foldOf(repo) === fold);
}

function weightOf({ repo, set, isQuestion, isDerived }: Features): number {
  const share = Math.min(1, CASES_PER_REPOSITORY / peers.get(`${set} ${repo}`)!.length);
  const ofSource = isDerived ? DERIVED_WEIGHT : isQuestion ? LABELLED_WEIGHT : sets.includes(set) ? 1 : TITLE_WEIGHT;
  return Math.sqrt(share) * ofSource;
}

/** The groups within which rivals compete. Units compete only within a file that has a right one. */
function contestsOf(item: Features, level: Level): Rival[][] {
  const groups = level === "units" ? [...Map.groupBy(item.units, ({ path }) => path).values()] : [item[level]];
  return groups.filter((rivals) => rivals.some(({ isGold }) => isGold));
}

function valuesFor(names: string[], level: Level): (rival: Rival) => number[] {
  const lacking = names.filter((name) => !signals[level].includes(name));
  if (lacking.length > 0) throw new Error(`extract again, since the features lack ${lacking.join(", ")}`);
  const positions = names.map((name) => signals[level].indexOf(name));
  return ({ values }) => positions.map((position) => values[position]!);
}

/** Only files get trees: elsewhere they gained nothing. */
function fit(kind: Kind, level: Level, heldOut: string[], removed: string[] = []): Scorer {
  const names = Object.keys(merged<never, never>(GROUPS[level])).filter((name) => !removed.includes(name));
  const valuesOf = valuesFor(names, level);
  const examples = cases.filter((item) => item.kind === kind && !heldOut.includes(item.repo)).flatMap((item) => {
    const contests = contestsOf(item, level);
    return contests.flatMap((rivals) => {
      const rowsOf = (isRight: boolean): number[][] => rivals.filter(({ isGold }) => isGold === isRight).map(valuesOf);
      return examplesOf(rowsOf(true), rowsOf(false), weightOf(item) / contests.length);
    });
  });
  const hasTrees = level === "files" && !options.ablate;
  const shareOf = (name: string): number =>
    hasTrees ? ROOM_FOR_TREES : kind === "question" && SIZE_SIGNALS.includes(name) ? SIZE_SHARE : 1;
  const weights = fitWeights(examples, names.length, PENALTY)
    .map((weight, i) => Math.round(1000 * weight * shareOf(names[i]!)) / 1000);
  if (hasTrees) return { signals: names, weights, trees: fitTrees(examples, weights) };
  const isKept = (_: unknown, i: number): boolean => Math.abs(weights[i]!) >= MIN_WEIGHT;
  return { signals: names.filter(isKept), weights: weights.filter(isKept), trees: [] };
}

function metricsOf(item: Features, level: Level, scorer: Scorer): Record<string, number> {
  const valuesOf = valuesFor(scorer.signals, level);
  const scores = item[level].map((rival) => scoreOf(scorer, valuesOf(rival)));
  if (level === "units") {
    const scored = item.units.map((unit, i) => ({ ...unit, file: unit.path, score: scores[i]! }));
    const places = oddsOfUnits(scored).map((unitOdds, i) => ({ ...scored[i]!, unitOdds }));
    return functionMetrics(item.gold, inOrder(places, item.kind));
  }
  const odds = softmax(scores);
  if (level === "lines") return lineMetrics(item.lines, odds);
  const ranked = [...odds.keys()].sort((a, b) => odds[b]! - odds[a]!).map((i) => item.files[i]!);
  return item.isQuestion ? questionMetrics(item.gold, ranked) : fileMetrics(item.gold, ranked);
}

function crossValidate(level: Level, removed?: string[]): string {
  const folds = Array.from({ length: FOLDS }, (_, fold) => ({
    question: fit("question", level, repositoriesOf(fold), removed),
    report: fit("report", level, repositoriesOf(fold), removed),
  }));
  const figures = asked.flatMap((item) =>
    Object.entries(metricsOf(item, level, folds[foldOf(item.repo)]![item.kind]))
      .map(([metric, value]) => ({ label: `${item.set} ${metric}`, value }))
  );
  return [...Map.groupBy(figures, ({ label }) => label)].filter(([, all]) => all.length > 1)
    .map(([label, all]) => `${label} ${(100 * all.reduce((sum, { value }) => sum + value, 0) / all.length).toFixed(1)}`)
    .join(", ");
}

const heldOut = options["hold-out"] ?? [];
if (options.write) {
  const scorersFor = (kind: Kind): Record<Level, Scorer> => ({
    ...MODEL[kind],
    ...Object.fromEntries(options.write!.map((level) => [level, fit(kind, level as Level, heldOut)])),
  });
  const model = JSON.stringify({ question: scorersFor("question"), report: scorersFor("report") });
  const file = new URL("../../src/rank/model/fitted.json", import.meta.url);
  writeFileSync(file, `${model.replace(/"(?:question|report|files|units|lines|weights|trees)":/g, "\n$&")}\n`);
} else {
  const levels = (["files", "units", "lines"] as const).filter((level) => cases.some((item) => item[level].length > 0));
  for (const level of levels) {
    console.log(`${level}: ${crossValidate(level)}`);
    for (const [group, members] of options.ablate ? Object.entries(GROUPS[level]) : []) {
      console.log(`${level} without ${group}: ${crossValidate(level, Object.keys(members))}`);
    }
  }
}
