/** Lines by their numbers, which start at 1. */
import { sortedBy } from "./lists.ts";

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

/** The lines of the range that are at most `reach` away from `line`, the nearest first. */
export function linesAround(line: number, reach: number, { startLine, endLine }: LineRange): number[] {
  const lines = lineNumbers(Math.max(startLine, line - reach), Math.min(endLine, line + reach));
  return sortedBy(lines, (other) => Math.abs(other - line));
}

/** `path:line`. */
export function locationOf({ path, line }: { path: string; line: number }): string {
  return `${path}:${line}`;
}
