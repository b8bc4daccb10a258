/** Turns the probabilities of files and of their units into one list, and chooses what to bet on. */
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
/** Betting on a second file pays, by F1, if it is at least half as likely as the first. */
const PRIMARY_SHARE = 0.5;
const MAX_PRIMARY_FILES = 3;
const MAX_PRIMARY = 4;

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

/** What to bet on, of places that are in order: the best unit of each likely file, and units nearly as likely. */
export function primariesOf<Place extends Odds>(ordered: Place[]): Place[] {
  const best = ordered[0]!;
  const likely = ordered.filter(({ fileOdds }) => fileOdds >= PRIMARY_SHARE * best.fileOdds);
  const files = [...Map.groupBy(likely, ({ file }) => file).values()].slice(0, MAX_PRIMARY_FILES);
  const close = files.flatMap((units) => units.slice(1)).filter(({ unitOdds }) =>
    unitOdds >= PRIMARY_SHARE * best.unitOdds
  );
  return [...files.map((units) => units[0]!), ...close].slice(0, MAX_PRIMARY);
}
