/** Turns a ranking into an answer that holds the code: which places to list, and which of their lines to print. */
import type { Snapshot } from "../../index/snapshot.ts";
import { LIST_SHARE } from "../../result/layout.ts";
import { COMPACT } from "../../result/formats.ts";
import { byteLength, BYTES_PER_TOKEN } from "../../result/budget.ts";
import type { Citation, Findings } from "../../result/answer.ts";
import { addTo, firstOfEach } from "../../workspace/lists.ts";
import { citePlace } from "./citation.ts";
import { MODEL, weigh } from "../../rank/model/model.ts";
import { softmax, sum } from "../../rank/model/numbers.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import type { Clues } from "../../rank/query/clues.ts";
import type { Ranking } from "../../rank/rank.ts";
import { LINE_SIGNALS } from "./line_signals.ts";
import { linesOf, type Passage, passagesOf } from "./lines.ts";
import { offerOf } from "./offer.ts";
import { planExcerpts } from "./plan.ts";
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
/** The most of the room for code that the best place may take to come whole, and that each named definition may. */
const BEST_SHARE = 0.7;
const NAMED_SHARE = 0.2;
const SURE_ODDS = 0.5;
const MAX_NAMED = 4;
/**
 * How an answer spends its room. `lowestPrice` is the least probability that a byte must hold: at 4.2e-5, a line needs
 * about one chance in 600. `hedge` is the share of the probability that goes to the best places of the first files.
 */
const SPENDING = {
  question: { lowestPrice: 4.2e-5, hedge: 0.3 },
  // Guessed identifiers make the ranking surer than it should be, and a report seldom has one clear place.
  guesses: { lowestPrice: 8e-6, hedge: 0.3 },
  report: { lowestPrice: 8e-6, hedge: 0 },
};
/** A question with this many names that are spelled as code is taken to be guessing at them. */
const GUESSED_NAMES = 3;
const HEDGED_FILES = 3;
const LEAST_HEDGED_ODDS = 0.04;
const RELATED_SHARE = 0.25;
/** Left for the notes that later layers add, and for the marks of cuts. */
const SPARE_BYTES = 100;

/** The names in the title that are spelled as code. */
function codeNamesOf({ query, of }: Clues): string[] {
  return [...query.names].filter(([, { isQuoted, concept, weights }]) =>
    weights.title > 0 && (isQuoted || (concept && of.get(concept)?.kind === "identifier"))
  ).map(([name]) => name);
}

function spendingFor(clues: Clues): typeof SPENDING.question {
  const { kind } = clues.query;
  return SPENDING[kind === "question" && codeNamesOf(clues).length >= GUESSED_NAMES ? "guesses" : kind];
}

/** The definitions that the title names as code: the best one of each name, and then the second best. */
function namedPlaces({ places, evidence: { clues } }: Ranking): RankedPlace[] {
  const named = codeNamesOf(clues).map((name) =>
    places.filter(({ candidate, hit }) =>
      hit.unit.definition?.name === name && candidate.listed.role === clues.query.role
    )
  );
  return [0, 1].flatMap((rank) => named.flatMap((namesakes) => namesakes[rank] ?? []));
}

/** Of the translations of one text, and of the overloads of one function, only the likeliest. */
function withoutCopies(places: RankedPlace[]): RankedPlace[] {
  return firstOfEach(places, (place) => {
    const { candidate: { path, listed }, hit: { unit: { definition } } } = place;
    if (listed.role === "translation") return "translation";
    return definition ? `${path} ${definition.symbol}` : place;
  });
}

/** For each passage, the probability of each of its lines. */
function oddsOfLines(passages: Passage[], { evidence }: Ranking): Map<Passage, number[]> {
  const lines = linesOf(passages);
  const odds = softmax(weigh(LINE_SIGNALS, MODEL[evidence.clues.query.kind].lines, lines, evidence).scores);
  const { hedge } = spendingFor(evidence.clues);
  const totals = new Map<Passage, number>();
  lines.forEach(({ passage }, i) => addTo(totals, passage, odds[i]!));
  // A reader opens the first places of other files whatever their odds, so each of those gets a further share.
  const leaders = firstOfEach(passages, ({ place }) => place.candidate)
    .filter(({ place }) => place.fileOdds >= LEAST_HEDGED_ODDS).slice(0, HEDGED_FILES);
  const byPassage = new Map(passages.map((passage) => [passage, passage.texts.map(() => 0)]));
  lines.forEach(({ passage, at }, i) => {
    const further = leaders.includes(passage) ? hedge / HEDGED_FILES / (totals.get(passage)! + 1e-12) : 0;
    byPassage.get(passage)![at] = odds[i]! * (1 - hedge + further);
  });
  return byPassage;
}

function sizeOf(citation: Citation): number {
  return byteLength(COMPACT.result(citation, citation.lines ?? [], false));
}

/** The first of the results that fit in `room` bytes. */
function fitting(results: Citation[], room: number): Citation[] {
  return results.filter((result) => (room -= sizeOf(result)) >= 0);
}

/** The numbers of the lines to print of each place that gets any. */
function chooseLines(
  ranking: Ranking,
  places: RankedPlace[],
  listed: Set<RankedPlace>,
  room: number,
): Map<RankedPlace, number[]> {
  const asked = [...ranking.primaries.filter(({ leadingLine }) => leadingLine), ...namedPlaces(ranking)];
  const named = asked.filter((place) => places.includes(place)).slice(0, MAX_NAMED);
  const wholeShares = new Map(named.map((place) => [place, NAMED_SHARE]));
  // The less sure the best place is, the less of the room it may claim.
  const bestShare = BEST_SHARE * Math.min(1, places[0]!.fileOdds / SURE_ODDS) - NAMED_SHARE * named.length / MAX_NAMED;
  wholeShares.set(places[0]!, Math.max(NAMED_SHARE, bestShare));
  // Beside source that matches, a test is only listed.
  const isWorthPrinting = (place: RankedPlace): boolean =>
    wholeShares.has(place) || place.candidate.listed.role !== "test" || places[0]!.candidate.listed.role !== "source";
  const passages = passagesOf(places.filter(isWorthPrinting), ranking.evidence.clues, new Set(wholeShares.keys()));
  const odds = oddsOfLines(passages, ranking);
  const offers = passages.map((passage) => {
    const { place } = passage;
    const { candidate: { path }, hit: { unit } } = place;
    const headerBytes = listed.has(place) ? 0 : path.length + (unit.definition?.symbol.length ?? 0) + 40;
    const share = wholeShares.get(place);
    return offerOf(passage, odds.get(passage)!, headerBytes, share && share * room);
  });
  const plan = planExcerpts(offers, room, spendingFor(ranking.evidence.clues).lowestPrice);
  // Passages can overlap, and a line is printed once: by the place that owns it, or else by the first that wants it.
  const wanted = passages.flatMap(({ place, firstLine }, i) => plan[i]!.map((at) => ({ place, line: firstLine + at })));
  const owns = ({ place: { candidate: { shape: { units } }, hit }, line }: typeof wanted[number]): boolean =>
    units.list[units.ownerOf[line]!] === hit.unit;
  const claims = Map.groupBy(wanted, ({ place, line }) => `${line} ${place.candidate.path}`);
  const printed = Map.groupBy(claims.values().map((rivals) => rivals.find(owns) ?? rivals[0]!), ({ place }) => place);
  return new Map([...printed].map(([place, lines]) => [place, lines.map(({ line }) => line).sort((a, b) => a - b)]));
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
  const room = budget - listBytes - sum(notes, (note) => byteLength(COMPACT.note(note))) - SPARE_BYTES;

  const linesOfPlace = chooseLines(ranking, places, listed, room);
  const results = places.flatMap((place) =>
    linesOfPlace.has(place) ? cite(place, linesOfPlace.get(place)) : headers.get(place) ?? []
  );
  return { results: [...results, ...extras.filter((extra) => !isPrintedIn(results, extra))], notes, warnings };
}
