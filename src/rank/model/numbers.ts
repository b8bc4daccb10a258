/** Arithmetic that gives the same bits on every runtime. `Math.log` and `Math.exp` differ in the last, so they are rounded. */

export function ln(value: number): number {
  return Math.fround(Math.log(value));
}

export function exp(value: number): number {
  return Math.fround(Math.exp(value));
}

export function sum<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

/** The greatest value, or 0 if none is greater. */
export function most<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let best = 0;
  for (const item of items) best = Math.max(best, valueOf(item));
  return best;
}

/** Scores as probabilities that add up to 1. */
export function softmax(scores: readonly number[]): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const odds = scores.map((score) => exp(score - top));
  const total = sum(odds, (value) => value);
  return odds.map((value) => value / total);
}

/** BM25's worth of `count` uses in a text of `relativeLength` times the usual length. It is 1 for one use at that length. */
export function saturated(count: number, relativeLength: number, k: number, b: number): number {
  return count * (k + 1) / (count + k * (1 - b + b * relativeLength));
}

export function power(base: number, exponent: number): number {
  return exp(exponent * ln(base));
}
