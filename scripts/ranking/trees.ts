/** Gradient boosting of shallow trees on top of linear weights, with the same loss. */
import { leafOf, scoreOf, type Tree } from "../../src/rank/model/model.ts";
import { softmax } from "../../src/rank/model/numbers.ts";
import type { Example } from "./example.ts";

const ROUNDS = 160;
const DEPTH = 3;
const RATE = 0.08;
const PENALTY = 8;
/** The least curvature that a leaf may rest on: about this many doubtful queries, times four. */
const MIN_CURVATURE = 3;
/** The share of the queries and of the signals that each tree sees. */
const QUERY_SHARE = 0.7;
const SIGNAL_SHARE = 0.3;
const THRESHOLDS = 14;
/** A wrong rival that is less likely than this teaches nothing. */
const MIN_ODDS = 0.002;

interface Row {
  values: number[];
  /** For each signal, how many thresholds its value is above. */
  bins: Uint8Array;
  score: number;
  gradient: number;
  curvature: number;
}

/** Values to split at, closer together near the top, where rankings are decided. */
function thresholdsOf(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const above = sorted.filter((value) => value > sorted[0]!);
  const shares = Array.from({ length: THRESHOLDS }, (_, i) => 1 - ((THRESHOLDS - i) / (THRESHOLDS + 1)) ** 1.6);
  const picks = [sorted[0]!, ...shares.flatMap((share) => above[Math.floor(share * above.length)] ?? [])];
  // The cached values are rounded, so a threshold lies a little above the one that it stands for.
  return [...new Set(picks.map((value) => Math.ceil(value * 1000 + 0.1) / 1000))];
}

function grow(rows: Row[], signals: number[], thresholds: number[][], depth: number): Tree {
  const gradient = rows.reduce((total, row) => total + row.gradient, 0);
  const curvature = rows.reduce((total, row) => total + row.curvature, 0);
  const worthOf = (gradient: number, curvature: number): number => gradient * gradient / (curvature + PENALTY);
  let best = { worth: worthOf(gradient, curvature), signal: -1, bin: 0 };
  for (const signal of depth > 0 ? signals : []) {
    const [gradients, curvatures] = [new Float64Array(THRESHOLDS + 2), new Float64Array(THRESHOLDS + 2)];
    for (const row of rows) {
      gradients[row.bins[signal]!]! += row.gradient;
      curvatures[row.bins[signal]!]! += row.curvature;
    }
    for (let bin = 0, lowGradient = 0, lowCurvature = 0; bin < thresholds[signal]!.length; bin++) {
      lowGradient += gradients[bin]!;
      lowCurvature += curvatures[bin]!;
      const worth = worthOf(lowGradient, lowCurvature) + worthOf(gradient - lowGradient, curvature - lowCurvature);
      const isSupported = Math.min(lowCurvature, curvature - lowCurvature) >= MIN_CURVATURE;
      if (isSupported && worth > best.worth) best = { worth, signal, bin };
    }
  }
  const { signal, bin } = best;
  if (signal < 0) return Math.round(1000 * RATE * gradient / (curvature + PENALTY)) / 1000;
  const branch = (isLow: boolean): Tree =>
    grow(rows.filter(({ bins }) => (bins[signal]! <= bin) === isLow), signals, thresholds, depth - 1);
  return [signal, thresholds[signal]![bin]!, branch(true), branch(false)];
}

export function fitTrees(examples: Example[], weights: number[]): Tree[] {
  let seed = 1;
  const random = (): number => (seed = seed * 48271 % 2147483647) / 2147483647;
  const thresholds = weights.map((_, i) =>
    thresholdsOf(examples.flatMap(({ rows }) => rows.map((values) => values[i]!)))
  );
  const groups = examples.map(({ rows }) =>
    rows.map((values): Row => ({
      values,
      bins: Uint8Array.from(thresholds, (own, i) => own.findLastIndex((threshold) => values[i]! > threshold) + 1),
      score: scoreOf({ weights, trees: [] }, values),
      gradient: 0,
      curvature: 0,
    }))
  );
  return Array.from({ length: ROUNDS }, () => {
    const sample = examples.flatMap((example, i) => {
      if (random() > QUERY_SHARE) return [];
      const odds = softmax(groups[i]!.map(({ score }) => score));
      return groups[i]!.filter((row, k) => {
        row.gradient = example.weight * (Number(k === 0) - odds[k]!);
        row.curvature = example.weight * odds[k]! * (1 - odds[k]!);
        return k === 0 || odds[k]! > MIN_ODDS;
      });
    });
    const tree = grow(sample, [...weights.keys()].filter(() => random() < SIGNAL_SHARE), thresholds, DEPTH);
    for (const rows of groups) for (const row of rows) row.score += leafOf(tree, row.values);
    return tree;
  });
}
