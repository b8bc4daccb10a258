/** How much of a query a file holds: in all, and close together. */
import type { Candidate } from "../candidates/candidate.ts";
import { most, sum } from "../model/numbers.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";

const WINDOW_LINES = 8;

/** What a clue counts for, as a share of the whole query. */
export function shareOf({ rarity, weights }: Clue, { totalWorth }: Clues): number {
  return rarity * weights.all / totalWorth;
}

/** The sum of `worthOf` over the clues that the file holds, each by its closest spelling there. */
export function coverOf({ matches }: Candidate, worthOf: (clue: Clue) => number): number {
  return sum(matches, ([clue, found]) => worthOf(clue) * most(found, ({ weight }) => weight));
}

/** The greatest share of the query that a few lines in a row hold, beside what the file's path already says. */
export function bestWindow(candidate: Candidate, clues: Clues): number {
  const { inPath } = candidate;
  // For each line, the share of the window that ends there, and the last clue that was added to that share.
  const shares = new Float32Array(candidate.shape.source.lineCount + WINDOW_LINES + 1);
  const lastClue = new Int16Array(shares.length).fill(-1);
  let best = 0;
  [...candidate.matches].filter(([clue]) => !inPath.has(clue)).forEach(([clue, matches], position) => {
    for (const { lines, weight } of matches.filter(({ weight }) => weight >= CLOSE_SPELLING)) {
      const share = weight * shareOf(clue, clues);
      for (const line of lines) {
        for (let end = line + WINDOW_LINES - 1; end >= line && lastClue[end] !== position; end--) {
          lastClue[end] = position;
          shares[end]! += share;
          best = Math.max(best, shares[end]!);
        }
      }
    }
  });
  return best;
}
