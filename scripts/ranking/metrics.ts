/** The usual measures of a ranking, each from 0 to 1. */
import type { Gold } from "./cases.ts";
import type { Features, Rival } from "./features.ts";

/** Whether the first `k` hold every wanted item, or `k` of them if there are more. */
function accuracy(hits: number, wanted: number, k: number): number {
  return Number(hits >= Math.min(wanted, k));
}

function gain(rank: number): number {
  return 1 / Math.log2(rank + 2);
}

/** For short questions, of files in ranked order. */
export function questionMetrics(gold: Gold[], ranked: Rival[]): Record<string, number> {
  const found = ranked.slice(0, 10).reduce((sum, { isGold }, rank) => sum + (isGold ? gain(rank) : 0), 0);
  return { "ndcg@10": found / gold.slice(0, 10).reduce((sum, _, rank) => sum + gain(rank), 0) };
}

/** For bug reports, of files in ranked order. */
export function fileMetrics(gold: Gold[], ranked: Rival[]): Record<string, number> {
  const at = (k: number): number => accuracy(ranked.slice(0, k).filter(({ isGold }) => isGold).length, gold.length, k);
  return { "file@1": at(1), "file@5": at(5), "file@10": at(10) };
}

/** For bug reports that name the functions that were changed, of units in ranked order. */
export function functionMetrics(gold: Gold[], ranked: Features["units"]): Record<string, number> {
  const functions = gold.flatMap(({ path, functions = [] }) => functions.map(({ lines }) => ({ path, lines })));
  const cited = functions.filter(({ path, lines: [first, last] }) =>
    ranked.slice(0, 10).some((unit) => {
      const middle = (unit.span[0] + unit.span[1]) >> 1;
      return unit.path === path && first <= middle && middle <= last;
    })
  );
  return functions.length > 0 ? { "function@10": accuracy(cited.length, functions.length, 10) } : {};
}

/** The share of a case's lines that an answer has room for, about. */
const PRINTED_SHARE = 0.1;

/** Whether a changed line is among the likeliest tenth. It leaves out the cases whose changed lines were not weighed. */
export function lineMetrics(lines: Rival[], odds: number[]): Record<string, number> {
  const best = Math.max(...odds.filter((_, i) => lines[i]!.isGold));
  if (best === -Infinity) return {};
  return { "line@10%": Number(odds.filter((other) => other > best).length < PRINTED_SHARE * lines.length) };
}
