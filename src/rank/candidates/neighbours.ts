/** What the candidates say about each other: which import which, and which folders and words of paths they share. */
import { parentOf } from "../../workspace/paths.ts";
import { sum } from "../model/numbers.ts";
import type { Clues } from "../query/clues.ts";
import { formsIn, stemsOf } from "../query/name_match.ts";
import type { Candidate } from "./candidate.ts";

export interface Neighbours {
  /** The probability, by the shortlist, that the wanted file is one that imports it. */
  importerOdds: number;
  /** How many other candidates lie in its folder. */
  siblings: number;
  /** How many words of its path are neither in the query nor in the paths of most other candidates. */
  unaskedWords: number;
}

/** `odds` has the candidates in the order of the shortlist. */
export function neighboursOf(odds: Map<Candidate, number>, clues: Clues): Map<Candidate, Neighbours> {
  const candidates = [...odds.keys()];
  const byWord = Map.groupBy(candidates.flatMap(({ path }) => stemsOf(path)), (word) => word);
  const byFolder = Map.groupBy(candidates, ({ path }) => parentOf(path));
  return new Map(candidates.map((candidate) => {
    const { path, moduleName } = candidate;
    const importers = candidates.filter((other) => other !== candidate && other.shape.importedWords.has(moduleName));
    const words = stemsOf(path);
    const forms = formsIn(clues, words);
    return [candidate, {
      importerOdds: sum(importers, (importer) => odds.get(importer)!),
      siblings: byFolder.get(parentOf(path))!.length - 1,
      unaskedWords: words.filter((word, i) => !forms[i] && byWord.get(word)!.length < candidates.length / 2).length,
    }];
  }));
}
