/**
 * Fits the ranking weights to the features that `extract.ts` cached, and reports figures cross-validated by repository.
 *
 *     deno run -A scripts/ranking/fit.ts WORK SET… [--ablate] [--hold-out FOLD] [--write]
 *
 * `--ablate` also reports each group of signals removed. `--write` stores the weights. `--hold-out` leaves one fold's
 * repositories out of them and names those, so that a build can be scored from outside on cases that it never saw.
 * Which units are measured depends on the file weights, so after those change, extract and fit once more.
 */
import { writeFileSync } from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";
import { FILE_SIGNAL_GROUPS } from "../../src/explore/rank/file_signals.ts";
import type { Level, Model, Weights } from "../../src/explore/rank/model.ts";
import { softmax } from "../../src/explore/rank/numbers.ts";
import { fileOrder, inOrder } from "../../src/explore/rank/order.ts";
import { UNIT_SIGNAL_GROUPS } from "../../src/explore/rank/unit_signals.ts";
import { type Features, readFeatures } from "./features.ts";
import { fileMetrics, functionMetrics, questionMetrics } from "./metrics.ts";
import { type Example, fitWeights, scoresOf } from "./softmax_fit.ts";

type Fitted = Record<Features["kind"], Record<Level, number[]>>;

const FOLDS = 4;
const PENALTY = 4;
/** A repository with more cases than this counts less than in proportion. */
const CASES_PER_REPOSITORY = 15;
/** A report's title is only like a question. */
const TITLE_WEIGHT = 0.4;
const MIN_WEIGHT = 0.02;

const { values: options, positionals: [work, ...sets] } = parseArgs({
  args: process.argv.slice(2),
  allowPositionals: true,
  options: { ablate: { type: "boolean" }, write: { type: "boolean" }, "hold-out": { type: "string" } },
});
if (!work || sets.length === 0) throw new Error("usage: fit.ts WORK SET… [--ablate] [--hold-out FOLD] [--write]");
const { signals, cases } = readFeatures(work, sets);
const asked = cases.filter(({ set }) => sets.includes(set));
const byRepository = Map.groupBy(asked, ({ repo }) => repo);
const repositories = [...byRepository.keys()].sort((a, b) => byRepository.get(b)!.length - byRepository.get(a)!.length);

function foldOf(repo: string): number {
  return repositories.indexOf(repo) % FOLDS;
}

/** A fix that touched many files says little about each of them. */
function weightOf({ repo, set, gold }: Features): number {
  const share = Math.min(1, CASES_PER_REPOSITORY / byRepository.get(repo)!.length) / Math.max(1, gold.length / 2);
  return Math.sqrt(share) * (sets.includes(set) ? 1 : TITLE_WEIGHT);
}

/** One example for each wanted file but the likeliest, against the files that are not wanted. */
function companionExamples(item: Features, fileWeights: number[]): Example[] {
  const scores = scoresOf(item.files, fileWeights);
  const wanted = [...scores.keys()].filter((i) => item.files[i]!.isGold).sort((a, b) => scores[b]! - scores[a]!);
  return wanted.slice(1).map((companion) => ({
    rows: item.files.filter(({ isGold }, i) => i === companion || !isGold),
    weight: weightOf(item) / Math.sqrt(wanted.length - 1),
  }));
}

function fitKind(kind: Features["kind"], heldOut: number, removed: string[]): Record<Level, number[]> {
  const known = cases.filter((item) => item.kind === kind && foldOf(item.repo) !== heldOut);
  const fitTo = (names: string[], examples: Example[]): number[] =>
    fitWeights(examples, [...names.keys()].filter((i) => !removed.includes(names[i]!)), names.length, PENALTY);
  const files = fitTo(signals.files, known.map((item) => ({ rows: item.files, weight: weightOf(item) })));
  return {
    files,
    companions: fitTo(signals.files, kind === "report" ? known.flatMap((item) => companionExamples(item, files)) : []),
    units: fitTo(signals.units, known.map((item) => ({ rows: item.units, weight: weightOf(item) }))),
  };
}

function fit(heldOut: number, removed: string[] = []): Fitted {
  return { question: fitKind("question", heldOut, removed), report: fitKind("report", heldOut, removed) };
}

function metricsOf(item: Features, fitted: Fitted): Record<string, number> {
  const { kind, gold, files, units } = item;
  const weights = fitted[kind];
  const order = fileOrder(softmax(scoresOf(files, weights.files)), scoresOf(files, weights.companions), kind);
  const ranked = order.map((i) => files[i]!);
  if (item.isQuestion) return questionMetrics(gold, ranked);
  const odds = softmax(scoresOf(units, weights.units));
  const places = units.map((unit, i) => ({ ...unit, file: unit.path, fileOdds: 0, unitOdds: odds[i]! }));
  return { ...fileMetrics(gold, ranked), ...functionMetrics(gold, inOrder(places, kind)) };
}

function crossValidate(removed?: string[]): string {
  const folds = Array.from({ length: FOLDS }, (_, fold) => fit(fold, removed));
  const figures = asked.flatMap((item) =>
    Object.entries(metricsOf(item, folds[foldOf(item.repo)]!))
      .map(([metric, value]) => ({ label: `${item.set} ${metric}`, value }))
  );
  return [...Map.groupBy(figures, ({ label }) => label)].filter(([, all]) => all.length > 1)
    .map(([label, all]) => `${label} ${(100 * all.reduce((sum, { value }) => sum + value, 0) / all.length).toFixed(1)}`)
    .join(", ");
}

function named(names: string[], weights: number[]): Weights {
  const entries = names.map((name, i): [string, number] => [name, Math.round(weights[i]! * 1000) / 1000]);
  return Object.fromEntries(entries.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT));
}

const heldOut = Number(options["hold-out"] ?? -1);
if (heldOut >= 0) console.log(repositories.filter((repo) => foldOf(repo) === heldOut).join(" "));
else {
  console.log(`all signals: ${crossValidate()}`);
  for (
    const [level, groups] of options.ablate ? [["file", FILE_SIGNAL_GROUPS], ["unit", UNIT_SIGNAL_GROUPS]] as const : []
  ) {
    for (const [group, members] of Object.entries(groups)) {
      console.log(`without the ${level} group ${group}: ${crossValidate(Object.keys(members))}`);
    }
  }
}
if (options.write) {
  const fitted = fit(heldOut);
  const weightsFor = (kind: Features["kind"]): Model["report"] => ({
    files: named(signals.files, fitted[kind].files),
    companions: named(signals.files, fitted[kind].companions),
    units: named(signals.units, fitted[kind].units),
  });
  const model: Model = { question: weightsFor("question"), report: weightsFor("report") };
  writeFileSync(new URL("../../src/explore/rank/weights.json", import.meta.url), `${JSON.stringify(model, null, 2)}\n`);
}
