/** Fits linear weights so that, among each query's rivals, the right one gets the most probability. */

import { scoreOf } from "../../src/rank/model/model.ts";
import { softmax, sum } from "../../src/rank/model/numbers.ts";
import type { Example } from "./example.ts";

const STEPS = 20;
const MIN_STEP_SHARE = 0.01;
/** A less likely rival is left out of the curvature, which changes the steps a little and not where they lead. */
const MIN_ODDS = 0.001;

/** Solves `matrix * x = vector` for a positive definite matrix, of which only the lower half is read. */
function solve(matrix: Float64Array[], vector: Float64Array): Float64Array {
  const size = vector.length;
  const lower = matrix.map((row) => row.slice());
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      for (let k = 0; k < j; k++) lower[i]![j]! -= lower[i]![k]! * lower[j]![k]!;
      lower[i]![j] = i === j ? Math.sqrt(lower[i]![j]!) : lower[i]![j]! / lower[j]![j]!;
    }
  }
  const x = vector.slice();
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) x[i]! -= lower[i]![k]! * x[k]!;
    x[i]! /= lower[i]![i]!;
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i]! -= lower[k]![i]! * x[k]!;
    x[i]! /= lower[i]![i]!;
  }
  return x;
}

function lossOf(examples: Example[], weights: number[], penalty: number): number {
  const surprise = ({ rows, weight }: Example): number =>
    -weight * Math.log(softmax(rows.map((values) => scoreOf({ weights, trees: [] }, values)))[0]! + 1e-30);
  return sum(examples, surprise) + sum(weights, (weight) => penalty * weight * weight / 2);
}

/** Newton's method on the cross-entropy, with an L2 penalty. */
export function fitWeights(examples: Example[], size: number, penalty: number): number[] {
  let weights = new Array<number>(size).fill(0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = Float64Array.from(weights, (weight) => -penalty * weight);
    const hessian = weights.map((_, i) => new Float64Array(size).fill(penalty, i, i + 1));
    for (const { rows, weight } of examples) {
      const odds = softmax(rows.map((values) => scoreOf({ weights, trees: [] }, values)));
      const mean = Float64Array.from(
        weights,
        (_, i) => rows.reduce((total, values, row) => total + odds[row]! * values[i]!, 0),
      );
      const centred = new Float64Array(size);
      rows.forEach((values, row) => {
        if (row > 0 && odds[row]! < MIN_ODDS) return;
        for (let i = 0; i < size; i++) {
          centred[i] = values[i]! - mean[i]!;
          if (row === 0) gradient[i]! += weight * centred[i]!;
          const [line, factor] = [hessian[i]!, weight * odds[row]! * centred[i]!];
          for (let j = 0; j <= i; j++) line[j]! += factor * centred[j]!;
        }
      });
    }
    const change = solve(hessian, gradient);
    // Far from the optimum a whole step overshoots, so it is halved until it lowers the loss.
    const loss = lossOf(examples, weights, penalty);
    const after = (share: number): number[] => weights.map((weight, i) => weight + share * change[i]!);
    let share = 1;
    while (share > MIN_STEP_SHARE && lossOf(examples, after(share), penalty) > loss) share /= 2;
    weights = after(share);
    if (change.every((value) => Math.abs(share * value) < 0.02)) break;
  }
  return weights;
}
