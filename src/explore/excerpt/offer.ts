/** Describes a passage to the planner: what its lines are worth and cost, and which of them a reader needs anyway. */
import { MAX_LINE_CHARS } from "../../result/answer.ts";
import { isFunction } from "../../rank/regions/regions.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import type { Passage } from "./lines.ts";
import type { Offer } from "./plan.ts";

/** A longer signature is cut, as a long docstring is. */
const MAX_SIGNATURE_LINES = 4;
const MAX_DOC_LINES = 6;
const REQUIRED_CONTEXT = 4;
const MAX_MEMBERS = 25;
const MAX_WHOLE_LINES = 110;

/** The size of a line as `N|text`. Text outside ASCII takes more, which the layout's own budget then corrects. */
export function sizeOfLine(text: string, line: number): number {
  return Math.min(text.length, MAX_LINE_CHARS + 3) + String(line).length + 2;
}

function signatureOf({ place, firstLine }: Passage): number[] {
  const { definition } = place.hit.unit;
  if (!definition) return [];
  return lineNumbers(definition.nameLine - firstLine, definition.signatureEnd - firstLine, MAX_SIGNATURE_LINES);
}

/** All lines but the bulk of a long doc comment. */
function wholeOf({ place, firstLine, texts }: Passage): number[] {
  const [docStart, docEnd] = place.hit.unit.definition?.doc ?? [0, 0];
  const isLongDoc = docEnd - docStart >= MAX_DOC_LINES;
  return [...texts.keys()].filter((at) => !isLongDoc || firstLine + at < docStart || firstLine + at > docEnd);
}

/** The first line of each member of a type. */
function membersOf({ place: { candidate: { shape: { definitions } }, hit: { unit } }, firstLine }: Passage): number[] {
  if (!unit.definition || isFunction(unit.definition)) return [];
  return definitions.filter(({ parent }) => definitions[parent] === unit.definition)
    .slice(0, MAX_MEMBERS).map(({ nameLine }) => nameLine - firstLine);
}

/** A line with a few lines on each side, of the `count` lines that there are. */
function around(at: number, count: number): number[] {
  return lineNumbers(Math.max(0, at - REQUIRED_CONTEXT), Math.min(count - 1, at + REQUIRED_CONTEXT));
}

/**
 * `odds` has the probability of each line. With `wholeBytes` the passage must be shown: whole if it takes no more than
 * that, and otherwise by its members and its likeliest line.
 */
export function offerOf(passage: Passage, odds: number[], openingBytes: number, wholeBytes?: number): Offer {
  const bytes = passage.texts.map((text, at) => sizeOfLine(text, passage.firstLine + at));
  const offer = { odds, bytes, heading: signatureOf(passage), required: [], openingBytes };
  if (wholeBytes === undefined) return offer;
  const fits = (positions: number[]): boolean => positions.reduce((sum, at) => sum + bytes[at]!, 0) <= wholeBytes;
  const whole = wholeOf(passage);
  if (whole.length <= MAX_WHOLE_LINES && fits(whole)) return { ...offer, required: whole };
  const likeliest = odds.reduce((best, probability, at) => probability > odds[best]! ? at : best, 0);
  const { place: { leadingLine }, firstLine } = passage;
  const members = membersOf(passage);
  return {
    ...offer,
    required: [
      ...around(leadingLine ? leadingLine - firstLine : likeliest, odds.length),
      ...fits(members) ? members : [],
    ],
  };
}
