/** The signals that tell how likely a line is to be the one that is wanted, in the groups by which they are measured. */
import type { Evidence } from "../../rank/candidates/evidence.ts";
import { LineKind } from "../../rank/candidates/units.ts";
import { ln } from "../../rank/model/numbers.ts";
import { nearnessTo } from "../../rank/query/cited_lines.ts";
import { merged, plain, type Signal, type Signals } from "../../rank/signals/signal.ts";
import { isFunction } from "../../rank/regions/regions.ts";
import type { LineShape, Passage, PassageLine } from "./lines.ts";

type LineSignal = Signal<PassageLine, Evidence>;

/** A shorter line may stand in a query by chance. */
const MIN_QUOTED_CHARS = 12;
const FRAME_REACH = 4;

function ofPassage(valueOf: (passage: Passage) => number | boolean): LineSignal {
  return plain(({ passage }) => valueOf(passage));
}

function hasShape(shape: LineShape): LineSignal {
  return plain(({ passage, at }) => passage.shapes[at] === shape);
}

function codeLike(pattern: RegExp): LineSignal {
  return plain(({ passage, at }) => passage.shapes[at] === "code" && pattern.test(passage.texts[at]!));
}

/** The best match from `from` to `to` lines away, where lines above are negative. */
function bestAround(matches: number[], at: number, from: number, to: number): number {
  let best = 0;
  for (let other = Math.max(0, at + from); other <= at + to && other < matches.length; other++) {
    best = Math.max(best, matches[other]!);
  }
  return best;
}

/** That match, as a share of the best in the passage. */
function shareAround(from: number, to: number): LineSignal {
  return plain(({ passage, at }) => bestAround(passage.matches, at, from, to) / (passage.bestMatch + 0.05));
}

function isQuoted({ passage, at }: PassageLine, { clues: { query } }: Evidence): boolean {
  const text = passage.texts[at]?.trim() ?? "";
  return text.length >= MIN_QUOTED_CHARS && query.kind === "report" && query.text.includes(text);
}

function isInSignature({ passage: { place, firstLine }, at }: PassageLine): boolean {
  const { definition } = place.hit.unit;
  return definition !== undefined && firstLine + at >= definition.startLine &&
    firstLine + at <= definition.signatureEnd;
}

export const LINE_SIGNAL_GROUPS: Record<string, Signals<PassageLine, Evidence>> = {
  place: {
    place: ofPassage(({ place }) => ln(place.unitOdds + 1e-9) / 3),
    file: ofPassage(({ place }) => ln(place.fileOdds + 1e-9) / 3),
    length: ofPassage(({ weighed }) => ln(weighed.length) / 3),
    branches: ofPassage(({ place }) => ln(1 + place.hit.unit.branches) / 2),
    placeWords: ofPassage(({ place }) => place.hit.body),
    isFunction: ofPassage(({ place: { hit: { unit } } }) =>
      unit.definition !== undefined && isFunction(unit.definition)
    ),
    isWindow: ofPassage(({ place }) => !place.hit.unit.definition),
  },
  words: {
    match: plain(({ passage, at }) => Math.sqrt(passage.matches[at]!)),
    matchShare: shareAround(0, 0),
    justAbove: shareAround(-3, -1),
    justBelow: shareAround(1, 3),
    nearby: shareAround(-10, 10),
    furtherMatch: plain(({ passage, at }) => Math.sqrt(passage.furtherMatches[at]!)),
    furtherNearby: plain(({ passage, at }) => Math.sqrt(bestAround(passage.furtherMatches, at, -4, 3))),
  },
  quotes: {
    quoted: plain(isQuoted),
    cited: plain(({ passage: { place, firstLine }, at }) =>
      2 * nearnessTo(place.candidate.cited, firstLine + at, firstLine + at)
    ),
    nearFrame: plain(({ passage: { place, firstLine }, at }, { clues: { frames } }) =>
      frames.some(({ path, line }) => path === place.candidate.path && Math.abs(firstLine + at - line) <= FRAME_REACH)
    ),
  },
  shape: {
    isBlank: hasShape("blank"),
    isComment: hasShape("comment"),
    isDoc: plain(({ passage: { place, firstLine }, at }) =>
      (place.candidate.shape.units.kindOf[firstLine + at]! & LineKind.DOC) !== 0
    ),
    isImport: hasShape("import"),
    isSignature: plain(isInSignature),
    isCondition: codeLike(/\b(?:if|elif|unless|while|case|when|match)\b/),
    isAssignment: codeLike(/[^=!<>]=[^=>]/),
    isCall: codeLike(/\w\(/),
    hasOperator: codeLike(/ (?:[-+*/%<>]|[<>=!]=+|&&|\|\||and|or|not|in) /),
    hasString: codeLike(/["'`]/),
    position: plain(({ passage, at }) => at / passage.texts.length),
  },
};

export const LINE_SIGNALS: Signals<PassageLine, Evidence> = merged(LINE_SIGNAL_GROUPS);
