/** Finds a query's phrases in the candidates: pairs of words, quoted messages and pasted lines of code. */
import type { Candidate } from "./candidate.ts";
import { CLOSE_SPELLING, type Clue, type Clues } from "../query/clues.ts";
import type { Phrase } from "../query/concepts.ts";
import { sum } from "../model/numbers.ts";

/** A message may lack this share of its words, which were values, and still count as found. */
const MISSING_SHARE = 0.4;
const MIN_MESSAGE_WORDS = 3;

/** For each line, how many clues of a phrase it holds and the last of them. Zeros between calls. */
let counts = new Uint8Array(0);
let lastClue = new Uint8Array(0);

/** The lines that hold the most of the clues, and how many they hold. With `mayWrap`, the next line counts too. */
function fullestLines(candidate: Candidate, clues: Clue[], mayWrap: boolean): { lines: number[]; count: number } {
  if (counts.length <= candidate.shape.source.lineCount) {
    counts = new Uint8Array(2 * candidate.shape.source.lineCount + 2);
    lastClue = new Uint8Array(counts.length);
  }
  const touched: number[] = [];
  let count = 0;
  clues.forEach((clue, position) => {
    for (const { lines, weight } of candidate.matches.get(clue)!) {
      if (weight < CLOSE_SPELLING) continue;
      for (let i = 0; i < lines.length; i++) {
        for (let line = lines[i]! - (mayWrap ? 1 : 0); line <= lines[i]!; line++) {
          if (lastClue[line] === position + 1) continue;
          if (lastClue[line] === 0) touched.push(line);
          lastClue[line] = position + 1;
          count = Math.max(count, ++counts[line]!);
        }
      }
    }
  });
  const lines = touched.filter((line) => counts[line] === count);
  for (const line of touched) counts[line] = lastClue[line] = 0;
  return { lines, count };
}

function creditPhrase({ kind, concepts }: Phrase, candidates: Candidate[], clues: Clues): void {
  const wanted = concepts.map((concept) => clues.of.get(concept)!);
  const isMessage = kind === "message";
  const least = isMessage ? Math.max(MIN_MESSAGE_WORDS, (1 - MISSING_SHARE) * wanted.length) : wanted.length;
  const holders = candidates.flatMap((candidate) => {
    const present = wanted.filter((clue) => candidate.matches.has(clue));
    const fullest = present.length < least ? undefined : fullestLines(candidate, present, isMessage);
    return fullest && fullest.count >= least ? { candidate, ...fullest } : [];
  });
  for (const { candidate, lines, count } of holders) {
    const share = count / wanted.length;
    const worth = share * share * Math.sqrt(sum(wanted, ({ rarity }) => rarity) / holders.length);
    const hits = new Set(lines.map((line) => candidate.hitOnLine(line) ?? candidate.hitOnLine(line + 1)));
    candidate.phrases[kind] += worth;
    for (const hit of hits) if (hit) hit.phrases[kind] += worth / Math.sqrt(hits.size);
  }
}

/** Gives each file and unit the worth of the phrases that it holds. One that many hold is worth little. */
export function creditPhrases(candidates: Candidate[], clues: Clues): void {
  for (const phrase of clues.query.phrases) creditPhrase(phrase, candidates, clues);
}
