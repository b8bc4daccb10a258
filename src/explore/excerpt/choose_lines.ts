/** Chooses the lines to print of the ranked places. */
import type { RankedPlace } from "../../rank/candidates/places.ts";
import { MODEL, weigh } from "../../rank/model/model.ts";
import { softmax, sum } from "../../rank/model/numbers.ts";
import type { Clues } from "../../rank/query/clues.ts";
import type { Ranking } from "../../rank/rank.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { addTo, firstOfEach } from "../../workspace/lists.ts";
import { LINE_SIGNALS } from "./line_signals.ts";
import { linesOf, type Passage, passagesOf } from "./lines.ts";
import { offerOf } from "./offer.ts";
import { type Offer, planExcerpts } from "./plan.ts";
import { wholeFilesAmong } from "./whole_files.ts";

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
  question: { lowestPrice: 4.2e-5, hedge: 0.3, printsWholeFiles: false },
  // Guessed identifiers make the ranking surer than it should be, and whoever guesses them is about to edit.
  guesses: { lowestPrice: 2e-6, hedge: 0.3, printsWholeFiles: true },
  // A report seldom has one clear place.
  report: { lowestPrice: 8e-6, hedge: 0, printsWholeFiles: false },
};
/** A question is taken to be guessing if it spells this many names as code, or if a sentence is followed by a list. */
const GUESSED_NAMES = 3;
const SENTENCE_AND_LIST = /^(?:[^\s:]+ ){2}[^:]+: \S+ \S+ \S/;
const HEDGED_FILES = 3;
const LEAST_HEDGED_ODDS = 0.04;

/** The names in the title that are spelled as code. */
function codeNamesOf({ query, of }: Clues): string[] {
  return [...query.names].filter(([, { isQuoted, concept, weights }]) =>
    weights.title > 0 && (isQuoted || (concept && of.get(concept)?.kind === "identifier"))
  ).map(([name]) => name);
}

function spendingFor(clues: Clues): typeof SPENDING.question {
  const { kind, text } = clues.query;
  const isGuessing = codeNamesOf(clues).length >= GUESSED_NAMES || SENTENCE_AND_LIST.test(text);
  return SPENDING[kind === "question" && isGuessing ? "guesses" : kind];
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

/** What the planner may print of each passage. A `listed` place has its header in the answer anyway. */
function offersOf(
  ranking: Ranking,
  places: RankedPlace[],
  listed: Set<RankedPlace>,
  room: number,
): [Passage, Offer][] {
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
  return passages.map((passage) => {
    const { place } = passage;
    const { candidate: { path }, hit: { unit } } = place;
    const headerBytes = listed.has(place) ? 0 : path.length + (unit.definition?.symbol.length ?? 0) + 40;
    const share = wholeShares.get(place);
    return [passage, offerOf(passage, odds.get(passage)!, headerBytes, share && share * room)];
  });
}

/** The numbers of the lines to print of each place that gets any, in the order of the offers. */
function planPieces(offers: [Passage, Offer][], room: number, lowestPrice: number): Map<RankedPlace, number[]> {
  const plan = planExcerpts(offers.map(([, offer]) => offer), room, lowestPrice);
  // Passages can overlap, and a line is printed once: by the place that owns it, or else by the first that wants it.
  const wanted = offers.flatMap(([{ place, firstLine }], i) => plan[i]!.map((at) => ({ place, line: firstLine + at })));
  const owns = ({ place: { candidate: { shape: { units } }, hit }, line }: typeof wanted[number]): boolean =>
    units.list[units.ownerOf[line]!] === hit.unit;
  const claims = Map.groupBy(wanted, ({ place, line }) => `${line} ${place.candidate.path}`);
  const printed = Map.groupBy(claims.values().map((rivals) => rivals.find(owns) ?? rivals[0]!), ({ place }) => place);
  return new Map([...printed].map(([place, lines]) => [place, lines.map(({ line }) => line).sort((a, b) => a - b)]));
}

export interface ChosenLines {
  linesOfPlace: Map<RankedPlace, number[]>;
  /** The best place of each file that is printed whole. Its lines are all of that file. */
  withWholeFile: RankedPlace[];
}

/** Weighs the lines of `places`, for about `usualRoom` bytes. The result chooses the lines for an exact room. */
export function lineChooser(
  ranking: Ranking,
  places: RankedPlace[],
  listed: Set<RankedPlace>,
  usualRoom: number,
): (room: number) => ChosenLines {
  const offers = offersOf(ranking, places, listed, usualRoom);
  const { lowestPrice, printsWholeFiles } = spendingFor(ranking.evidence.clues);
  return (room) => {
    const pieces = planPieces(offers, room, lowestPrice);
    const wholeFiles = printsWholeFiles ? wholeFilesAmong(pieces, room) : undefined;
    if (!wholeFiles?.size) return { linesOfPlace: pieces, withWholeFile: [] };
    const others = offers.filter(([{ place }]) => !wholeFiles.has(place.candidate));
    const linesOfPlace = planPieces(others, room - sum(wholeFiles.values(), (bytes) => bytes), lowestPrice);
    const withWholeFile = [...wholeFiles.keys()].map((file) => places.find(({ candidate }) => candidate === file)!);
    for (const place of withWholeFile) linesOfPlace.set(place, lineNumbers(1, place.candidate.shape.source.lineCount));
    return { linesOfPlace, withWholeFile };
  };
}
