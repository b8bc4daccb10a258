/** A question about patterns asks for what is done again and again: one function that several files each define. */
import type { Evidence } from "./candidates/evidence.ts";
import { sum } from "./model/numbers.ts";
import type { Place } from "./candidates/places.ts";
import { isFunction } from "./regions/regions.ts";

const MIN_FILES = 3;

/** The places of the best-matching function whose name holds a word of the question and recurs. Often there are none. */
export function recurringPlaces<P extends Place>(places: P[], { clues: { query } }: Evidence): P[] {
  if (!query.asksForPatterns) return [];
  const functions = places.filter(({ candidate, hit: { name, unit: { definition } } }) =>
    candidate.listed.role === query.role && name.title > 0 && definition && isFunction(definition)
  );
  const worthOf = ({ hit }: Place): number => hit.body + hit.phrases.titlePair;
  const groups = [...Map.groupBy(functions, ({ hit }) => hit.unit.definition!.name).values()]
    .filter((group) => new Set(group.map(({ candidate }) => candidate)).size >= MIN_FILES)
    .sort((a, b) => sum(b, worthOf) - sum(a, worthOf));
  return groups[0]?.sort((a, b) => worthOf(b) - worthOf(a)) ?? [];
}
