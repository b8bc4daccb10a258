/** Turns the probabilities of files and of their units into one list. */
import { exp, ln, softmax, sum } from "./model/numbers.ts";
import type { Query } from "./query/query.ts";

export interface Odds {
  /** Anything that is the same for the units of one file. */
  file: unknown;
  fileOdds: number;
  unitOdds: number;
}

/** A file's probability is softened by this exponent, and how well its units score in all counts by the second. */
const FILE_EXPONENT = 0.93;
const UNITS_EXPONENT = 0.25;

/** The probability of each place among all, from its file's and from a score that compares it with that file's units. */
export function oddsOfUnits(places: { file: unknown; fileOdds: number; score: number }[]): number[] {
  const totals = new Map(
    [...Map.groupBy(places, ({ file }) => file)].map((
      [file, units],
    ) => [file, ln(sum(units, ({ score }) => exp(score)))]),
  );
  return softmax(
    places.map(({ file, fileOdds, score }) =>
      FILE_EXPONENT * ln(fileOdds + 1e-9) + score - (1 - UNITS_EXPONENT) * totals.get(file)!
    ),
  );
}

/** A question is served best by several files, and a report by the likeliest functions, wherever they are. */
const REPEAT_FACTOR: Record<Query["kind"], number> = { question: 0.02, report: 1 };
/** If none of this many places is right, the file is more likely wrong, so the other files come next. */
const LIKELIEST = 10;

/** Files first appear in their own order, each with its best unit. `places` are grouped in that order. */
export function inOrder<Place extends Odds>(places: Place[], kind: Query["kind"]): Place[] {
  const files = [...Map.groupBy(places, ({ file }) => file).values()];
  let floor = 0;
  const keyed = files.reverse().flatMap((units) => {
    units.sort((a, b) => b.unitOdds - a.unitOdds);
    floor = Math.max(floor, kind === "question" ? units[0]!.fileOdds : units[0]!.unitOdds);
    return units.map((place, i) => ({ place, key: i === 0 ? floor : place.unitOdds * REPEAT_FACTOR[kind] })).reverse();
  });
  const ordered = keyed.reverse().sort((a, b) => b.key - a.key).map(({ place }) => place);
  const leaders = new Set(files.map((units) => units[0]));
  const rest = ordered.splice(LIKELIEST);
  return [...ordered, ...rest.filter((place) => leaders.has(place)), ...rest.filter((place) => !leaders.has(place))];
}
