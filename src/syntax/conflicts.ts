/** Finds the conflicts that a merge left in a file, and the lines to leave out so that the file parses. */

import type { Line } from "./blocks.ts";
import { CONFLICT_MARKER, CONFLICT_START } from "./conflict_markers.ts";
import { type Fault, leftOut } from "./error_search.ts";

/**
 * Two choices of lines to leave out: only the markers, which keeps both sides, or else all but the first side. There are
 * none if the file has no conflict.
 */
export function conflictFixes(text: string): Fault[][] {
  if (!CONFLICT_START.test(text)) return [];
  const markers: Line[] = [];
  const laterSides: Line[] = [];
  let section = ">";
  let start = 0;
  for (const written of text.split("\n")) {
    const line = { start, end: start + written.length, text: written, indent: 0, brackets: [], isJoined: false };
    start = line.end + 1;
    const marker = CONFLICT_MARKER.exec(written)?.[1];
    if (marker === "<" || (marker && section !== ">")) {
      section = marker;
      markers.push(line);
    } else if (section === "|" || section === "=") laterSides.push(line);
  }
  const ofMarkers = markers.map((line) => leftOut([line]));
  return [ofMarkers, [...ofMarkers, ...laterSides.map((line) => leftOut([line]))].sort((a, b) => a.start - b.start)];
}
