/** The fitted weights, which `scripts/ranking/fit.ts` writes. Questions and reports each have their own. */
import type { Query } from "./query.ts";
import { measureAll, type Signals } from "./signals.ts";
import fitted from "./weights.json" with { type: "json" };

export type Weights = Record<string, number>;
/** `files` finds the file that is wanted most, `companions` the others that go with it, and `units` the places in them. */
export type Level = "files" | "companions" | "units";
export type Model = Record<Query["kind"], Record<Level, Weights>>;

export const MODEL: Model = fitted;

export interface Weighed {
  scores: number[];
  /** What each signal added to one subject's score, compared with its rivals' mean, the largest first. */
  explain(position: number): Record<string, number>;
}

const EXPLAINED = 6;

export function weigh<Subject, Context>(
  signals: Signals<Subject, Context>,
  weights: Weights,
  subjects: readonly Subject[],
  context: Context,
): Weighed {
  const names = Object.keys(weights);
  const factors = Object.values(weights);
  const rows = measureAll(signals, names, subjects, context);
  return {
    scores: rows.map((row) => row.reduce((score, value, i) => score + value * factors[i]!, 0)),
    explain(position) {
      const parts = names.map((name, i): [string, number] => {
        const mean = rows.reduce((total, row) => total + row[i]!, 0) / rows.length;
        return [name, Math.round(100 * factors[i]! * (rows[position]![i]! - mean)) / 100];
      });
      const telling = parts.filter(([, part]) => part !== 0).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
      return Object.fromEntries(telling.slice(0, EXPLAINED));
    },
  };
}
