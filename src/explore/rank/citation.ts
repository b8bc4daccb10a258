/** Cites a ranked unit: its range, the lines that decided, and why. */
import type { Snapshot } from "../../index/snapshot.ts";
import { type Citation, cite } from "../../workspace/answer.ts";
import type { Clue } from "./clues.ts";
import type { Evidence } from "./evidence.ts";
import { most } from "./numbers.ts";
import type { Place } from "./places.ts";

const MAX_QUOTED = 14;
/** A line that adds less than this share of what the most telling one did is not worth its tokens. */
const MIN_GAIN_SHARE = 0.15;
const MAX_REASON_WORDS = 4;

/** The clues on each of the unit's own lines. */
function cluesByLine({ candidate, hit }: Place): Map<number, Clue[]> {
  const { list, ownerOf } = candidate.units;
  const byLine = new Map<number, Clue[]>();
  for (const [clue, forms] of candidate.found) {
    for (const { lines } of forms) {
      for (const line of lines) {
        if (line > hit.unit.endLine) break;
        if (line < hit.unit.startLine || list[ownerOf[line]!] !== hit.unit) continue;
        const clues = byLine.get(line) ?? [];
        if (!clues.includes(clue)) byLine.set(line, [...clues, clue]);
      }
    }
  }
  return byLine;
}

/** The heading, then the lines that each add most to what is already shown, then the rest of a short unit. */
function decisiveLines({ hit: { unit } }: Place, byLine: Map<number, Clue[]>, count: number): number[] {
  const shown = new Map<Clue, number>();
  const chosen = new Set<number>();
  const choose = (line: number): void => {
    chosen.add(line);
    for (const clue of byLine.get(line) ?? []) shown.set(clue, (shown.get(clue) ?? 0) + 1);
  };
  const gainOf = (clues: Clue[]): number =>
    clues.reduce((gain, clue) => gain + clue.rarity * clue.weights.all / (1 + 2 * (shown.get(clue) ?? 0)), 0);
  if (unit.definition) choose(unit.definition.nameLine);
  const leastGain = MIN_GAIN_SHARE * most(byLine.values(), gainOf);
  while (chosen.size < count) {
    let best = { line: 0, gain: 0 };
    for (const [line, clues] of byLine) {
      const gain = chosen.has(line) ? 0 : gainOf(clues);
      if (gain > best.gain || (gain === best.gain && line < best.line)) best = { line, gain };
    }
    if (best.gain <= leastGain) break;
    choose(best.line);
  }
  if (count > 1 && unit.endLine - unit.startLine < MAX_QUOTED) {
    for (let line = unit.startLine; line <= unit.endLine; line++) chosen.add(line);
  }
  return [...chosen];
}

function reasonOf({ candidate, hit }: Place, { named }: Evidence, clues: Clue[]): string {
  const { definition } = hit.unit;
  if (hit.frame > 0) return "in the traceback";
  if (hit.phrases.message > 0) return "holds the message";
  if (named.get(candidate)?.some((entry) => entry.definition === definition)) return `defines ${definition!.name}`;
  const words = clues.filter(({ kind }) => kind !== "pair").slice(0, MAX_REASON_WORDS).map(({ word }) => word);
  return words.length > 0 ? words.join(", ") : "path matches";
}

export function citePlace(
  snapshot: Snapshot,
  evidence: Evidence,
  place: Place,
  score: number,
  primary: boolean,
): Citation {
  const { startLine, endLine, definition } = place.hit.unit;
  const byLine = cluesByLine(place);
  const clues = [...new Set([...byLine.values()].flat())]
    .sort((a, b) => b.rarity * b.weights.all - a.rarity * a.weights.all);
  const focus = (line: string): number =>
    clues.map(({ key }) => line.toLowerCase().indexOf(key)).find((offset) => offset >= 0) ?? 0;
  return cite(snapshot.source(place.candidate.path), {
    path: place.candidate.path,
    startLine,
    endLine,
    symbol: definition?.symbol,
    type: definition?.kind ?? "match",
    score,
    primary,
    reason: reasonOf(place, evidence, clues),
    quote: decisiveLines(place, byLine, primary ? MAX_QUOTED : 1),
    focus,
  });
}
