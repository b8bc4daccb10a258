/** Turns the probabilities of files and of their units into one list. */
import type { Query } from "./query/query.ts";

export interface Odds {
  /** Anything that is the same for the units of one file. */
  file: unknown;
  fileOdds: number;
  unitOdds: number;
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
