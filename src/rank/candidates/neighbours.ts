/** What the candidates say about each other: which import which, and which words of their paths they share. */
import { ENTRY_STEMS } from "../../languages/table.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import { sum } from "../model/numbers.ts";
import { stemsOf } from "../query/name_match.ts";
import type { Candidate } from "./candidate.ts";

export function isEntryFile(path: string): boolean {
  return ENTRY_STEMS.includes(stemOf(path));
}

/** A package's entry file goes by the name of its folder. */
export function moduleNameOf(path: string): string {
  return (isEntryFile(path) && nameOf(parentOf(path))) || stemOf(path).replace(/\.d$/, "");
}

export interface Neighbours {
  /** How well the candidates that import it match: the sum of their scores, the better ones counting far more. */
  importerSupport: number;
  /** The probability, by the shortlist, that the wanted file is one of those. */
  importerOdds: number;
  /** The words of its path that most other candidates lack. */
  ownWords: string[];
}

/** `odds` has the candidates in the order of the shortlist. */
export function neighboursOf(odds: Map<Candidate, number>): Map<Candidate, Neighbours> {
  const candidates = [...odds.keys()];
  const bestScore = candidates[0]?.listed.score ?? 1;
  const byWord = Map.groupBy(candidates.flatMap(({ path }) => stemsOf(path)), (word) => word);
  return new Map(candidates.map((candidate) => {
    const name = moduleNameOf(candidate.path);
    const importers = candidates.filter((other) => other !== candidate && other.shape.importedWords.has(name));
    const shares = importers.map(({ listed }) => listed.score / bestScore);
    return [candidate, {
      importerSupport: sum(shares, (share) => share * share * share),
      importerOdds: sum(importers, (importer) => odds.get(importer)!),
      ownWords: stemsOf(candidate.path).filter((word) => byWord.get(word)!.length < candidates.length / 2),
    }];
  }));
}
