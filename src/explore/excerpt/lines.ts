/** Lists the lines of the likeliest places, with what the line signals need to know of each. */
import { IMPORT_LINE } from "../../rank/candidates/file_shape.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../../rank/query/clues.ts";
import { cluesIn } from "../../rank/query/name_match.ts";
import { ln, most } from "../../rank/model/numbers.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import { sortedBy } from "../../workspace/lists.ts";

/** How many places get their lines weighed, and how many lines one of them may bring. */
const MAX_PLACES = 24;
const MAX_LINES_OF_PLACE = 400;
/** A place that is less likely than this share of the likeliest is not read. */
const MIN_ODDS_SHARE = 0.002;
/** A window of lines has no natural edges, so it is read with this many lines on each side. */
const WINDOW_MARGIN = 2;
/** Only the start of a longer line is looked at. */
const MAX_EXAMINED_CHARS = 300;

export type LineShape = "blank" | "comment" | "import" | "punctuation" | "code";

/** The lines of one place. Each array has an item for each line, from `firstLine` on. */
export interface Passage {
  place: RankedPlace;
  firstLine: number;
  texts: string[];
  shapes: LineShape[];
  /** The weight of the query's words on the line. A word that stands on many lines of the file counts for less. */
  matches: number[];
  /** The same, without the words of the file's path and the place's name, which stand all over it. */
  furtherMatches: number[];
  bestMatch: number;
  /** The lines that the place owns and that are weighed. A class does not own the lines of its methods. */
  weighed: number[];
}

/** One line of a passage. `at` is its position in the passage's arrays. */
export interface PassageLine {
  passage: Passage;
  at: number;
}

const COMMENT = /^(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s|<!--|\{\/\*)/;

function shapeOf(text: string, line: number, { hit: { unit } }: RankedPlace): LineShape {
  const trimmed = text.trim();
  const doc = unit.definition?.doc;
  if (trimmed === "") return "blank";
  if (COMMENT.test(trimmed) || (doc && doc[0] <= line && line <= doc[1])) return "comment";
  if (!/[\w\xc0-\uffff]/.test(trimmed)) return "punctuation";
  return !unit.definition && IMPORT_LINE.test(trimmed) ? "import" : "code";
}

function matchesOf(
  { candidate }: RankedPlace,
  firstLine: number,
  count: number,
  { scale }: Clues,
  isCounted: (clue: Clue) => boolean,
): number[] {
  const matches = new Array<number>(count).fill(0);
  for (const [clue, spellings] of candidate.matches) {
    if (!isCounted(clue)) continue;
    const strengths = new Map<number, number>();
    let linesInFile = 0;
    for (const { lines, weight } of spellings) {
      if (weight >= CLOSE_SPELLING) linesInFile += lines.length;
      for (const line of lines) {
        if (line >= firstLine + count) break;
        if (line >= firstLine) strengths.set(line, Math.max(strengths.get(line) ?? 0, weight));
      }
    }
    const worth = clue.rarity * clue.weights.all / scale.all / (1 + ln(Math.max(1, linesInFile)) / 2);
    for (const [line, strength] of strengths) matches[line - firstLine]! += strength * worth;
  }
  return matches;
}

/** Of a huge place, the lines around its best matches. */
function nearMatches(owned: number[], matches: number[]): number[] {
  if (owned.length <= MAX_LINES_OF_PLACE) return owned;
  const nearness = [...matches];
  for (let at = 1; at < nearness.length; at++) nearness[at] = Math.max(nearness[at]!, 0.95 * nearness[at - 1]!);
  for (let at = nearness.length - 2; at >= 0; at--) nearness[at] = Math.max(nearness[at]!, 0.9 * nearness[at + 1]!);
  return sortedBy(owned, (at) => -nearness[at]!).slice(0, MAX_LINES_OF_PLACE)
    .sort((a, b) => a - b);
}

function passageOf(place: RankedPlace, clues: Clues): Passage {
  const { candidate: { shape: { source, units } }, hit: { unit } } = place;
  const margin = unit.definition ? 0 : WINDOW_MARGIN;
  const firstLine = Math.max(1, Math.min(unit.startLine - margin, unit.definition?.doc?.[0] ?? Infinity));
  const count = Math.min(unit.endLine + margin, source.lineCount) - firstLine + 1;
  const texts = source.lines(firstLine, firstLine + count - 1).map((text) => text.slice(0, MAX_EXAMINED_CHARS));
  const shapes = texts.map((text, at) => shapeOf(text, firstLine + at, place));
  const matches = matchesOf(place, firstLine, count, clues, () => true);
  const inName = cluesIn(clues, unit.definition?.name ?? "");
  const isFurther = (clue: Clue): boolean => !place.candidate.inPath.has(clue) && !inName.has(clue);
  const furtherMatches = matchesOf(place, firstLine, count, clues, isFurther);
  const owned = [...texts.keys()].filter((at) => {
    const owner = units.list[units.ownerOf[firstLine + at]!];
    return owner === undefined || owner === unit;
  });
  const bestMatch = most(owned, (at) => matches[at]!);
  const weighed = nearMatches(owned, matches);
  return { place, firstLine, texts, shapes, matches, furtherMatches, bestMatch, weighed };
}

/** A file that matches only by its path is cited from its start, and nothing says that those lines are worth printing. */
function matchesOnlyByPath({ candidate, hit }: RankedPlace): boolean {
  return candidate.matches.size === 0 && hit.frame === 0 && hit.cited === 0;
}

/** The passages of the likeliest places and of those that are `required`, in the order of `places`. */
export function passagesOf(
  places: RankedPlace[],
  clues: Clues,
  required: Set<RankedPlace>,
): Passage[] {
  const leastOdds = MIN_ODDS_SHARE * most(places, ({ unitOdds }) => unitOdds);
  const likeliest = new Set(places.toSorted((a, b) => b.unitOdds - a.unitOdds).slice(0, MAX_PLACES));
  const isWorthReading = (place: RankedPlace): boolean =>
    likeliest.has(place) && place.unitOdds >= leastOdds && !matchesOnlyByPath(place);
  return places.filter((place) => required.has(place) || isWorthReading(place)).map((place) => passageOf(place, clues));
}

export function linesOf(passages: Passage[]): PassageLine[] {
  return passages.flatMap((passage) => passage.weighed.map((at) => ({ passage, at })));
}
