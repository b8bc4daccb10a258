/** Lines by their numbers, which start at 1. */

/** Both ends are included. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

export function holdsLine({ startLine, endLine }: LineRange, line: number): boolean {
  return startLine <= line && line <= endLine;
}

/** The numbers from `first` to `last`, at most `most` of them. */
export function lineNumbers(first: number, last: number, most = Infinity): number[] {
  return Array.from({ length: Math.min(most, last - first + 1) }, (_, i) => first + i);
}

/** `path:line`. */
export function locationOf({ path, line }: { path: string; line: number }): string {
  return `${path}:${line}`;
}
