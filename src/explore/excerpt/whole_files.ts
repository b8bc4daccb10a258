/** Finds the short files of which so much would be printed that they are better read whole, with their imports. */
import type { Candidate } from "../../rank/candidates/candidate.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import { sum } from "../../rank/model/numbers.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { sizeOfLine } from "./offer.ts";

/** A file comes whole if its pieces hold this share of it. */
const PRINTED_SHARE = 0.3;
/** Whole files may take this share of the room for code. */
const ROOM_SHARE = 0.85;

function sizeOfLines({ shape: { source } }: Candidate, lines: number[]): number {
  return sum(lines, (line) => sizeOfLine(source.line(line)!, line));
}

/** `pieces` has the lines that would be printed of each place, the best place first. Gives each file's size. */
export function wholeFilesAmong(pieces: Map<RankedPlace, number[]>, room: number): Map<Candidate, number> {
  const files = new Map<Candidate, number>();
  let left = ROOM_SHARE * room;
  for (const [candidate, places] of Map.groupBy(pieces.keys(), (place) => place.candidate)) {
    const { source } = candidate.shape;
    if (source.text.length > left) continue;
    const bytes = sizeOfLines(candidate, lineNumbers(1, source.lineCount));
    const printedBytes = sizeOfLines(candidate, places.flatMap((place) => pieces.get(place)!));
    if (bytes > left || printedBytes < PRINTED_SHARE * bytes) continue;
    files.set(candidate, bytes);
    left -= bytes;
  }
  return files;
}
