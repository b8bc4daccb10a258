/** The ranked search, for any question or bug report: files first, then the units in them. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Findings } from "../../workspace/answer.ts";
import { citePlace } from "./citation.ts";
import { gatherEvidence } from "./evidence.ts";
import { FILE_SIGNALS } from "./file_signals.ts";
import { MODEL, weigh } from "./model.ts";
import { softmax } from "./numbers.ts";
import { inOrder, primariesOf } from "./order.ts";
import { placesOf } from "./places.ts";
import { recurringPlaces } from "./recurring.ts";
import { UNIT_SIGNALS } from "./unit_signals.ts";
import { isOnTopic, isWeak, readClues, unknownWordsNote } from "./unknown.ts";

export interface SearchOptions {
  maxResults: number;
  verbose?: boolean;
  /** Rank these files above source. By default the question's own words decide. */
  prefer?: "test" | "docs";
}

export async function rankedSearch(snapshot: Snapshot, text: string, options: SearchOptions): Promise<Findings> {
  const { clues, notes } = readClues(snapshot, text, options.prefer);
  const { kind } = clues.query;
  notes.push(...unknownWordsNote(snapshot, clues));

  const evidence = await gatherEvidence(snapshot, clues);
  const { candidates } = evidence;
  const files = weigh(FILE_SIGNALS, MODEL[kind].files, candidates, evidence);
  const unranked = placesOf(evidence, files.scores);
  const units = weigh(UNIT_SIGNALS, MODEL[kind].units, unranked, evidence);
  const odds = softmax(units.scores);
  const places = unranked.map((place, position) => ({
    ...place,
    position,
    file: place.candidate,
    unitOdds: odds[position]!,
  }));
  const recurring = recurringPlaces(places, evidence);
  const ordered = [...new Set([...recurring, ...inOrder(places, kind)])];
  const best = ordered[0];
  if (!best || !isOnTopic(evidence, best)) {
    return { results: [], notes: notes.length > 0 ? notes : ["nothing matches"] };
  }

  const weak = isWeak(evidence, best);
  if (weak) notes.push("weak match: no file stands out for this query");
  const { path, outline: { skipped } } = best.candidate;
  if (skipped) notes.push(`${path} was searched as text: ${skipped}`);
  const primaries = weak && kind === "question" ? [] : recurring.length > 0 ? recurring : primariesOf(ordered);
  let score = 1;
  const results = ordered.slice(0, options.maxResults).map((place) => {
    const likelihood = place.fileOdds * Math.min(1, place.unitOdds / best.unitOdds);
    score = Math.min(score, Math.sqrt(recurring.includes(place) ? 1 / recurring.length : likelihood));
    const citation = citePlace(snapshot, evidence, place, score, primaries.includes(place));
    if (!options.verbose) return citation;
    const signals = { ...files.explain(candidates.indexOf(place.candidate)), ...units.explain(place.position) };
    return { ...citation, signals };
  });
  return { results, notes };
}
