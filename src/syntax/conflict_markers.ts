/** The lines that a merge writes around the sides of a conflict. */

export const CONFLICT_MARKER = /^([<|=>])\1{6}(?: .*)?$/;

export const CONFLICT_START = /^<{7} /m;

/** The lines without conflict markers. Where they run from one side of a conflict into the next, only the first is kept. */
export function oneSideOf(lines: string[]): string[] {
  let isLaterSide = false;
  return lines.filter((line) => {
    const marker = CONFLICT_MARKER.exec(line)?.[1];
    if (marker) isLaterSide = marker === "|" || marker === "=";
    return !marker && !isLaterSide;
  });
}
