/** The ranked search, for any question or bug report: files first, then the units in them. */
import type { Snapshot } from "../index/snapshot.ts";
import { languageOf, parseLimitOf } from "../languages/table.ts";
import { type Evidence, gatherEvidence } from "./candidates/evidence.ts";
import { bestSpelled, findSpelledNames } from "./candidates/spelled_names.ts";
import { type Place, placesOf, type RankedPlace } from "./candidates/places.ts";
import { isOnTopic, isWeak, primariesOf } from "./confidence.ts";
import { MODEL, weigh } from "./model/model.ts";
import { most } from "./model/numbers.ts";
import { inOrder, oddsOfUnits } from "./order.ts";
import type { Query } from "./query/query.ts";
import { recurringPlaces } from "./recurring.ts";
import { FILE_SIGNALS } from "./signals/files.ts";
import { UNIT_SIGNALS } from "./signals/units.ts";
import { readClues, unknownWordsNote } from "./unknown_words.ts";

export interface SearchOptions {
  /** Rank these files above source. By default the question's own words decide. */
  prefer?: "test" | "docs";
  /** Whether a file may be in the answer. */
  allows?: (path: string) => boolean;
  /** Lines of indexed files that are known to answer the query. Their units come first, in this order. */
  leading?: { path: string; line: number; reason?: string }[];
}

export interface Ranking {
  evidence: Evidence;
  /** The best first. Empty if nothing is on the topic of the query. */
  places: RankedPlace[];
  /** The places to bet on. */
  primaries: RankedPlace[];
  notes: string[];
  /** The notes that put the ranking in doubt. */
  warnings: string[];
  /** About the probability that the place is a right one. */
  likelihoodOf(place: RankedPlace): number;
  /** What each signal added to the place's score. */
  explain(place: RankedPlace): Record<string, number>;
}

/** A test in a source file repeats the words of the code above it, so it is taken to be about seven times less likely. */
const INLINE_TEST_PENALTY = 2;

function isInlineTest({ candidate, hit }: Place, { role }: Query): boolean {
  return role === "source" && candidate.listed.role === "source" && hit.unit.definition?.kind === "test";
}

/** The places that hold the lines, each as likely as the best of `weighed` would be without rivals. */
function leadingPlaces(
  lines: NonNullable<SearchOptions["leading"]>,
  { candidates }: Evidence,
  weighed: RankedPlace[],
): RankedPlace[] {
  const unitOdds = Math.max(1 / lines.length, most(weighed, (place) => place.unitOdds));
  return lines.flatMap(({ path, line, reason }) => {
    const candidate = candidates.find((other) => other.path === path)!;
    const hit = candidate.hitOnLine(line);
    return hit ? { candidate, hit, rivals: [], fileOdds: 1, unitOdds, leadingLine: line, leadingReason: reason } : [];
  });
}

export async function rank(snapshot: Snapshot, text: string, options: SearchOptions = {}): Promise<Ranking> {
  const { prefer, allows, leading = [] } = options;
  const read = readClues(snapshot, text, prefer);
  const clues = { ...read.clues, allows };
  const { kind } = clues.query;
  const spelled = leading.length > 0 ? [] : findSpelledNames(snapshot, clues);
  const required = [...leading.map(({ path }) => path), ...spelled.flatMap(({ paths }) => paths)];
  const evidence = await gatherEvidence(snapshot, clues, required);
  const files = weigh(FILE_SIGNALS, MODEL[kind].files, evidence.candidates, evidence);
  const unweighed = placesOf(evidence, files.scores);
  const units = weigh(UNIT_SIGNALS, MODEL[kind].units, unweighed, evidence);
  const scored = unweighed.map((place, i) => {
    const penalty = isInlineTest(place, clues.query) ? INLINE_TEST_PENALTY : 0;
    return { ...place, file: place.candidate, score: units.scores[i]! - penalty };
  });
  const odds = oddsOfUnits(scored);
  const weighed = scored.map((place, i) => ({ ...place, unitOdds: odds[i]! }));

  const named = leadingPlaces(spelled.length > 0 ? bestSpelled(snapshot, evidence) : [], evidence, weighed)
    .map((place) => ({ ...place, leadingLine: undefined }));
  const certain = [...leadingPlaces(leading, evidence, weighed), ...named, ...recurringPlaces(weighed, evidence)];
  const byUnit = Map.groupBy([...certain, ...inOrder(weighed, kind)], ({ hit }) => hit);
  const ordered = [...byUnit.values()].map(([first]) => first!);
  const places = ordered[0] && (certain.length > 0 || isOnTopic(evidence, ordered[0])) ? ordered : [];
  const [best] = places;

  const weak = best !== undefined && certain.length === 0 && isWeak(evidence, best);
  const warnings = [...weak ? ["weak match: no file stands out for this query"] : [], ...read.notes];
  const notes = [...warnings, ...unknownWordsNote(snapshot, clues)];
  const language = best && languageOf(best.candidate.path);
  if (language && best.candidate.shape.source.text.length > parseLimitOf(language)) {
    notes.push(`${best.candidate.path} is over the parse limit, so it was searched as text`);
  }
  if (!best && notes.length === 0) notes.push("nothing matches");
  const hasBet = best !== undefined && !(weak && kind === "question");
  return {
    evidence,
    places,
    primaries: certain.length > 0 ? certain : hasBet ? primariesOf(places) : [],
    notes,
    warnings,
    likelihoodOf: (place) =>
      certain.includes(place) ? 1 / certain.length : place.fileOdds * Math.min(1, place.unitOdds / best!.unitOdds),
    explain(place) {
      const position = unweighed.findIndex(({ hit }) => hit === place.hit);
      const ofFile = files.explain(evidence.candidates.indexOf(place.candidate));
      return position < 0 ? ofFile : { ...ofFile, ...units.explain(position) };
    },
  };
}
