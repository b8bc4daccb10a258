/** Turns a ranking into an answer that holds the code: which places to list, and which of their lines to print. */
import type { Snapshot } from "../../index/snapshot.ts";
import { LIST_SHARE } from "../../result/layout.ts";
import { COMPACT } from "../../result/formats.ts";
import { byteLength, BYTES_PER_TOKEN } from "../../result/budget.ts";
import type { Citation, Findings } from "../../result/answer.ts";
import { firstOfEach } from "../../workspace/lists.ts";
import { lineChooser } from "./choose_lines.ts";
import { citePlace } from "./citation.ts";
import { sum } from "../../rank/model/numbers.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import type { Ranking } from "../../rank/rank.ts";
import { relatedTo } from "./related.ts";
import { wordNotes } from "../../result/notes.ts";

interface AnswerOptions {
  /** Without a finite number, the answer lists as many places as are likely. */
  maxResults: number;
  maxTokens: number;
  verbose?: boolean;
}

/** At most this many places are listed without being asked for, and none that is far less likely than the best. */
const LISTED_PLACES = 5;
const LEAST_LISTED_SHARE = 0.02;
const RELATED_SHARE = 0.25;
/** Left for the notes that later layers add. */
const SPARE_BYTES = 100;

/** Of the translations of one text, and of the overloads of one function, only the likeliest. */
function withoutCopies(places: RankedPlace[]): RankedPlace[] {
  return firstOfEach(places, (place) => {
    const { candidate: { path, listed }, hit: { unit: { definition } } } = place;
    if (listed.role === "translation") return "translation";
    return definition ? `${path} ${definition.symbol}` : place;
  });
}

function sizeOf(citation: Citation): number {
  return byteLength(COMPACT.result(citation, citation.lines ?? [], false));
}

/** The first of the results that fit in `room` bytes. */
function fitting(results: Citation[], room: number): Citation[] {
  return results.filter((result) => (room -= sizeOf(result)) >= 0);
}

function isPrintedIn(results: Citation[], { path, startLine }: Citation): boolean {
  return results.some((result) => result.path === path && result.lines?.some(({ line }) => line === startLine));
}

export async function answerWithCode(snapshot: Snapshot, ranking: Ranking, options: AnswerOptions): Promise<Findings> {
  const { evidence, warnings } = ranking;
  const { maxResults, maxTokens } = options;
  const hasCount = Number.isFinite(maxResults);
  const places = hasCount ? ranking.places.slice(0, maxResults) : withoutCopies(ranking.places);
  const best = places[0];
  if (!best) return { results: [], notes: ranking.notes };
  const isLikely = (place: RankedPlace): boolean => ranking.likelihoodOf(place) >= LEAST_LISTED_SHARE * best.fileOdds;
  const listed = new Set(hasCount ? places : places.filter(isLikely).slice(0, LISTED_PLACES));
  // A score never rises along the list.
  let score = 1;
  const scores = new Map(
    places.map((place) => [place, score = Math.min(score, Math.sqrt(ranking.likelihoodOf(place)))]),
  );
  const cite = (place: RankedPlace, lines?: number[]): Citation => ({
    ...citePlace(snapshot, evidence, place, {
      score: scores.get(place)!,
      primary: ranking.primaries.includes(place),
      lines,
    }),
    ...options.verbose && { signals: ranking.explain(place) },
  });

  const budget = maxTokens * BYTES_PER_TOKEN;
  const isListFull = hasCount && places.length === maxResults;
  const related = isListFull ? { results: [], notes: [] } : await relatedTo(snapshot, ranking);
  const extras = fitting(related.results, RELATED_SHARE * budget);
  const notes = wordNotes([...ranking.notes, ...extras.length > 0 ? related.notes : []]);
  const headers = new Map([...listed].map((place) => [place, cite(place)]));
  const listBytes = Math.min(LIST_SHARE * budget, sum([...headers.values(), ...extras], sizeOf));
  const limit = budget - sum(notes, (note) => byteLength(COMPACT.note(note))) - SPARE_BYTES;
  const room = limit - listBytes;

  const chooseLines = lineChooser(ranking, places, listed, room);
  const resultsFor = (room: number): Citation[] => {
    const { linesOfPlace, withWholeFile } = chooseLines(room);
    // Unless a number of places was asked for, those inside a file that is printed whole need no header.
    const needsHeader = (place: RankedPlace): boolean =>
      hasCount || !withWholeFile.some(({ candidate }) => candidate === place.candidate);
    const results = places.flatMap((place) => {
      if (!linesOfPlace.has(place)) return needsHeader(place) ? headers.get(place) ?? [] : [];
      const citation = cite(place, linesOfPlace.get(place));
      return withWholeFile.includes(place) ? { ...citation, reason: `${citation.reason}; whole file` } : citation;
    });
    return [...results, ...extras.filter((extra) => !isPrintedIn(results, extra))];
  };
  // Room was kept for lines that turn out to be printed anyway, so a second choice can spend what is left.
  const first = resultsFor(room);
  const second = resultsFor(room + limit - sum(first, sizeOf));
  return { results: sum(second, sizeOf) <= limit ? second : first, notes, warnings };
}
