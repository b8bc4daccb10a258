/** The ranked search, for any question or bug report: files first, then the units in them. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Findings } from "../../workspace/answer.ts";
import { citePlace } from "./citation.ts";
import { gatherEvidence } from "./evidence.ts";
import { FILE_SIGNALS } from "./file_signals.ts";
import { MODEL, weigh } from "./model.ts";
import { softmax } from "./numbers.ts";
import { inOrder, primaryFiles } from "./order.ts";
import { placesOf, UNIT_SIGNALS } from "./unit_signals.ts";
import { isOnTopic, isWeak, readClues, unknownWordsNote } from "./unknown.ts";

export interface SearchOptions {
  maxResults: number;
  verbose?: boolean;
  /** Rank these files above source. By default the question's own words decide. */
  prefer?: "test" | "docs";
}

/** A second unit of a primary file is primary too if it is at least this likely, compared with the best. */
const PRIMARY_UNIT_SHARE = 0.5;
const MAX_PRIMARY = 4;

export async function rankedSearch(snapshot: Snapshot, text: string, options: SearchOptions): Promise<Findings> {
  const { clues, notes } = readClues(snapshot, text, options.prefer);
  const { query } = clues;
  notes.push(...unknownWordsNote(clues));

  const evidence = await gatherEvidence(snapshot, clues);
  const { candidates } = evidence;
  const files = weigh(FILE_SIGNALS, MODEL[query.kind].files, candidates, evidence);
  const places = placesOf(evidence, files.scores);
  const units = weigh(UNIT_SIGNALS, MODEL[query.kind].units, places, evidence);
  const unitOdds = softmax(units.scores);
  const ordered = inOrder(
    places.map((place, i) => ({ ...place, file: place.candidate, unitOdds: unitOdds[i]!, i })),
    query.kind,
  );
  const best = ordered[0];
  if (!best || !isOnTopic(evidence, best)) {
    return { results: [], notes: notes.length > 0 ? notes : ["nothing matches"] };
  }

  const weak = isWeak(evidence, best);
  if (weak) notes.push("weak match: no file stands out for this query");
  const unclaimed = weak && query.kind === "question" ? new Set() : primaryFiles(ordered);
  const claimed = new Set<unknown>();
  let primaries = 0;
  let score = 1;
  const results = ordered.slice(0, options.maxResults).map((place) => {
    const isFirstOfFile = unclaimed.delete(place.file);
    if (isFirstOfFile) claimed.add(place.file);
    const isClose = claimed.has(place.file) && place.unitOdds >= PRIMARY_UNIT_SHARE * best.unitOdds;
    const primary = (isClose && primaries < MAX_PRIMARY) || isFirstOfFile;
    if (primary) primaries++;
    score = Math.min(score, Math.sqrt(place.fileOdds * Math.min(1, place.unitOdds / best.unitOdds)));
    const citation = citePlace(snapshot, evidence, place, score, primary);
    if (!options.verbose) return citation;
    return {
      ...citation,
      signals: { ...files.explain(candidates.indexOf(place.candidate)), ...units.explain(place.i) },
    };
  });
  return { results, notes };
}
