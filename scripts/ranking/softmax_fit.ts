/** Fits linear weights so that, among each query's rivals, the right ones get the most probability. */

export interface Example {
  rows: { values: number[]; isGold: boolean }[];
  weight: number;
}

const STEPS = 12;

export function scoresOf(rows: Example["rows"], weights: readonly number[]): number[] {
  return rows.map(({ values }) => weights.reduce((score, weight, i) => score + weight * values[i]!, 0));
}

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

/**
 * Newton's method on the cross-entropy with an L2 penalty. Only the signals at `used` get a weight. Where several
 * rivals are right, half of the credit is shared equally and half goes by their present odds, since one may be the
 * cause and the others only follow from it.
 */
export function fitWeights(examples: Example[], used: number[], signalCount: number, penalty: number): number[] {
  const weights = new Array<number>(signalCount).fill(0);
  const answerable = examples.filter(({ rows }) => rows.some(({ isGold }) => isGold));
  for (let step = 0; step < STEPS; step++) {
    const gradient = Float64Array.from(used, (signal) => -penalty * weights[signal]!);
    const hessian = used.map((_, i) => new Float64Array(used.length).fill(penalty, i, i + 1));
    for (const { rows, weight } of answerable) {
      const scores = scoresOf(rows, weights);
      const top = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - top));
      const total = odds.reduce((a, b) => a + b);
      const goldOdds = odds.filter((_, i) => rows[i]!.isGold);
      const goldTotal = goldOdds.reduce((a, b) => a + b) + 1e-300;
      const mean = Float64Array.from(
        used,
        (signal) => rows.reduce((sum, row, i) => sum + odds[i]! * row.values[signal]!, 0) / total,
      );
      const centred = new Float64Array(used.length);
      rows.forEach(({ values, isGold }, row) => {
        const credit = isGold ? weight * (0.5 / goldOdds.length + 0.5 * odds[row]! / goldTotal) : 0;
        const share = weight * odds[row]! / total;
        if (credit === 0 && share < 1e-4) return;
        for (let i = 0; i < used.length; i++) {
          const value = centred[i] = values[used[i]!]! - mean[i]!;
          gradient[i]! += credit * value;
          const line = hessian[i]!;
          for (let j = 0; j <= i; j++) line[j]! += share * value * centred[j]!;
        }
      });
    }
    const change = solve(hessian, gradient);
    // The first steps start far from the optimum, where a whole one overshoots.
    used.forEach((signal, i) => weights[signal]! += change[i]! * (step < 3 ? 0.5 : 1));
    if (change.every((value) => Math.abs(value) < 0.02)) break;
  }
  return weights;
}
