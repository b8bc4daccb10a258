/** What a scorer is fitted to: the rivals for one query, of which at least one is right. */
import { softmax, sum } from "../../src/explore/rank/numbers.ts";

export interface Example {
  rows: { values: number[]; isGold: boolean }[];
  weight: number;
}

/**
 * The probability that the scores give each rival, and the one that they should give. Where several are right, half of
 * the credit is shared equally and half goes by their present odds, since one may be the cause and the others follow.
 */
export function creditsOf({ rows }: Example, scores: number[]): { odds: number[]; credits: number[] } {
  const odds = softmax(scores);
  const right = odds.filter((_, i) => rows[i]!.isGold);
  const total = sum(right, Number) + 1e-300;
  return { odds, credits: odds.map((own, i) => rows[i]!.isGold ? 0.5 / right.length + 0.5 * own / total : 0) };
}
