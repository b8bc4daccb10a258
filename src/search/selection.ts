/** Resolves the options of a search into plain data that can be sent to any thread. */
import type { FormatOptions, LineOptions } from "./query.ts";

export interface Selection {
  isInverted: boolean;
  /** Each match is given or counted, not each line. */
  isOnlyMatching: boolean;
  givesLines: boolean;
  givesCounts: boolean;
  givesColumns: boolean;
  /** Whether files with a match are reported, and whether files without one are. */
  givesMatched: boolean;
  givesUnmatched: boolean;
  replacement?: string;
  maxCount: number;
  before: number;
  after: number;
}

export function selectionOf(options: LineOptions & FormatOptions): Selection {
  const { context = 0, beforeContext = context, afterContext = context, maxCount = Infinity } = options;
  const { invertMatch = false, filesWithoutMatch = false, files = false } = options;
  const givesPaths = Boolean(options.filesWithMatches || filesWithoutMatch || files || options.quiet);
  const givesCounts = Boolean(options.count || options.countMatches) && !givesPaths;
  const givesLines = !givesPaths && !givesCounts;
  return {
    isInverted: invertMatch,
    isOnlyMatching: Boolean(options.onlyMatching || options.countMatches) && !invertMatch && !givesPaths,
    givesLines,
    givesCounts,
    givesColumns: Boolean(options.column || options.vimgrep) && givesLines && !invertMatch,
    givesMatched: !filesWithoutMatch,
    givesUnmatched: filesWithoutMatch || Boolean(givesCounts && options.includeZero),
    replacement: givesLines && !invertMatch ? options.replace : undefined,
    maxCount: givesPaths ? Math.min(maxCount, 1) : maxCount,
    before: givesLines ? beforeContext : 0,
    after: givesLines ? afterContext : 0,
  };
}
