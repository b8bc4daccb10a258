/** The fitted model, which `scripts/ranking/fit.ts` writes. Questions and reports each have their own. */
import fitted from "./fitted.json" with { type: "json" };
import type { Query } from "../query/query.ts";
import { measureAll, type Signals } from "../signals/signal.ts";

/** A leaf, or a test of one signal, by its position, against a threshold. */
export type Tree = number | [signal: number, threshold: number, atMost: Tree, above: Tree];

/** A weight for each of the named signals, and small trees that add what those signals mean together. */
export interface Scorer {
  signals: string[];
  weights: number[];
  trees: Tree[];
}

export type Level = "files" | "units" | "lines";
export type Model = Record<Query["kind"], Record<Level, Scorer>>;

export const MODEL = fitted as unknown as Model;

export function leafOf(tree: Tree, values: readonly number[]): number {
  while (typeof tree !== "number") tree = values[tree[0]]! <= tree[1] ? tree[2] : tree[3];
  return tree;
}

export function scoreOf({ weights, trees }: Omit<Scorer, "signals">, values: readonly number[]): number {
  let score = 0;
  for (let i = 0; i < weights.length; i++) score += weights[i]! * values[i]!;
  for (const tree of trees) score += leafOf(tree, values);
  return score;
}

export interface Weighed {
  scores: number[];
  /** What each signal added to one subject's score, compared with its rivals' mean, the largest first. */
  explain(position: number): Record<string, number>;
}

const EXPLAINED = 6;

export function weigh<Subject, Context>(
  signals: Signals<Subject, Context>,
  scorer: Scorer,
  subjects: readonly Subject[],
  context: Context,
): Weighed {
  const rows = measureAll(signals, scorer.signals, subjects, context);
  const scores = rows.map((row) => scoreOf(scorer, row));
  return {
    scores,
    explain(position) {
      const parts = scorer.signals.map((name, i): [string, number] => {
        const mean = rows.reduce((total, row) => total + row[i]!, 0) / rows.length;
        return [name, Math.round(100 * (scores[position]! - scoreOf(scorer, rows[position]!.with(i, mean)))) / 100];
      });
      const telling = parts.filter(([, part]) => part !== 0).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
      return Object.fromEntries(telling.slice(0, EXPLAINED));
    },
  };
}
