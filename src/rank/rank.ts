/** The ranked search, for any question or bug report: files first, then the units in them. */
import type { Snapshot } from "../index/snapshot.ts";
import { type Evidence, gatherEvidence } from "./candidates/evidence.ts";
import { FILE_SIGNALS } from "./signals/files.ts";
import { MODEL, weigh } from "./model/model.ts";
import { softmax } from "./model/numbers.ts";
import { inOrder, primariesOf } from "./order.ts";
import { placesOf, type RankedPlace } from "./candidates/places.ts";
import { recurringPlaces } from "./recurring.ts";
import { UNIT_SIGNALS } from "./signals/units.ts";
import { isOnTopic, isWeak, readClues, unknownWordsNote } from "./unknown_words.ts";

export interface SearchOptions {
  /** Rank these files above source. By default the question's own words decide. */
  prefer?: "test" | "docs";
}

export interface Ranking {
  evidence: Evidence;
  /** The best first. Empty if nothing is on the topic of the query. */
  places: RankedPlace[];
  /** The places to bet on. */
  primaries: RankedPlace[];
  isWeak: boolean;
  notes: string[];
  /** The notes that put the ranking in doubt. */
  warnings: string[];
  /** About the probability that the place is a right one. */
  likelihoodOf(place: RankedPlace): number;
  /** From 0 to 1. It never rises along `places`. */
  scoreOf(place: RankedPlace): number;
  /** What each signal added to the place's score. */
  explain(place: RankedPlace): Record<string, number>;
}

export async function rank(snapshot: Snapshot, text: string, options: SearchOptions = {}): Promise<Ranking> {
  const { clues, notes: corrections } = readClues(snapshot, text, options.prefer);
  const { kind } = clues.query;
  const evidence = await gatherEvidence(snapshot, clues);
  const { candidates } = evidence;
  const files = weigh(FILE_SIGNALS, MODEL[kind].files, candidates, evidence);
  const unranked = placesOf(evidence, files.scores);
  const units = weigh(UNIT_SIGNALS, MODEL[kind].units, unranked, evidence);
  const odds = softmax(units.scores);
  const weighed = unranked.map((place, i) => ({ ...place, file: place.candidate, unitOdds: odds[i]! }));
  const recurring: RankedPlace[] = recurringPlaces(weighed, evidence);
  const ordered = [...new Set([...recurring, ...inOrder(weighed, kind)])] as typeof weighed;
  const places = ordered[0] && isOnTopic(evidence, ordered[0]) ? ordered : [];
  const best = places[0];

  const weak = best !== undefined && isWeak(evidence, best);
  const warnings = [...weak ? ["weak match: no file stands out for this query"] : [], ...corrections];
  const notes = [...warnings, ...unknownWordsNote(snapshot, clues)];
  const skipped = best?.candidate.outline.skipped;
  if (skipped) notes.push(`${best.candidate.path} was searched as text: ${skipped}`);
  if (!best && notes.length === 0) notes.push("nothing matches");

  const likelihoodOf = (place: RankedPlace): number =>
    recurring.includes(place) ? 1 / recurring.length : place.fileOdds * Math.min(1, place.unitOdds / best!.unitOdds);
  let score = 1;
  const scores = new Map<RankedPlace, number>(
    places.map((place) => [place, score = Math.min(score, Math.sqrt(likelihoodOf(place)))]),
  );
  const hasBet = best !== undefined && !(weak && kind === "question");
  return {
    evidence,
    places,
    primaries: !hasBet ? [] : recurring.length > 0 ? recurring : primariesOf(places),
    isWeak: weak,
    notes,
    warnings,
    likelihoodOf,
    scoreOf: (place) => scores.get(place)!,
    explain: (place) => ({
      ...files.explain(candidates.indexOf(place.candidate)),
      ...units.explain(unranked.findIndex(({ hit }) => hit === place.hit)),
    }),
  };
}
