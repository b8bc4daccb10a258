/** Cites a ranked unit: its range, the lines to print, and why it was chosen. */
import type { Snapshot } from "../../index/snapshot.ts";
import { type Citation, cite, quotedLines } from "../../result/answer.ts";
import type { Clue } from "../../rank/query/clues.ts";
import type { Evidence } from "../../rank/candidates/evidence.ts";
import { sum } from "../../rank/model/numbers.ts";
import type { Place, RankedPlace } from "../../rank/candidates/places.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { sortedBy } from "../../workspace/lists.ts";

const MAX_REASON_WORDS = 2;

/** The clues on each of the unit's own lines. */
function cluesByLine({ candidate, hit }: Place): Map<number, Clue[]> {
  const { list, ownerOf } = candidate.shape.units;
  const byLine = new Map<number, Clue[]>();
  for (const [clue, spellings] of candidate.matches) {
    for (const { lines } of spellings) {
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

/** The line that holds a definition's name, or else the line that holds most of the query. */
function tellingLine({ hit: { unit } }: Place, byLine: Map<number, Clue[]>): number {
  if (unit.definition) return unit.definition.nameLine;
  const worthOf = (line: number): number => sum(byLine.get(line)!, ({ rarity, weights }) => rarity * weights.all);
  return sortedBy(byLine.keys(), (line) => [-worthOf(line), line])[0] ?? unit.startLine;
}

function reasonOf({ candidate, hit, leadingReason }: RankedPlace, { named }: Evidence, clues: Clue[]): string {
  const { definition } = hit.unit;
  if (hit.frame > 0) return "in the traceback";
  if (hit.phrases.message > 0) return "holds the message";
  if (named.get(candidate)?.some((entry) => entry.definition === definition)) return `defines ${definition!.name}`;
  const words = clues.filter(({ kind }) => kind !== "pair").slice(0, MAX_REASON_WORDS).map(({ written }) => written);
  return words.length > 0 ? words.join(", ") : leadingReason ?? "path matches";
}

export function citePlace(
  snapshot: Snapshot,
  evidence: Evidence,
  place: RankedPlace,
  { score, primary, lines }: { score: number; primary: boolean; lines?: number[] },
): Citation {
  const { unit } = place.hit;
  const byLine = cluesByLine(place);
  const telling = place.leadingLine ?? tellingLine(place, byLine);
  // A window of lines goes by the name of the short definition that matches in it.
  const definition = unit.definition ??
    place.candidate.shape.definitions.findLast((one) => holdsLine(one, telling));
  const clues = sortedBy(new Set([...byLine.values()].flat()), ({ rarity, weights }) => -rarity * weights.all);
  const focus = (line: string): number =>
    clues.map(({ key }) => line.toLowerCase().indexOf(key)).find((offset) => offset >= 0) ?? 0;
  const { path } = place.candidate;
  const source = snapshot.source(path);
  const citation = cite(source, {
    path,
    startLine: unit.startLine,
    endLine: unit.endLine,
    symbol: definition?.symbol,
    type: definition?.kind ?? "match",
    score,
    reason: reasonOf(place, evidence, clues),
    quote: [telling],
    focus,
  });
  return { ...citation, primary, ...lines && { lines: quotedLines(source, lines, focus) } };
}
