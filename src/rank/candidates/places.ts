/** Chooses the units that are weighed against each other, from the scores of their files. */
import { type Candidate, type Hit, roughScore } from "./candidate.ts";
import type { Evidence } from "./evidence.ts";
import { softmax, sum } from "../model/numbers.ts";

export interface Rival {
  hit: Hit;
  /** Its probability among the units of its file, by their rough scores. */
  roughOdds: number;
}

export interface Place {
  candidate: Candidate;
  hit: Hit;
  /** The probability that its file is the one that is wanted. */
  fileOdds: number;
  /** The units of its file that are weighed, itself included, the most promising first. */
  rivals: Rival[];
}

/** A place that the model has weighed. */
export interface RankedPlace extends Place {
  /** The probability that it is the place that is wanted. */
  unitOdds: number;
  /** A line that must be printed. */
  leadingLine?: number;
  /** Why that line answers the query. */
  leadingReason?: string;
}

/** Units are weighed in this many files: so many of the first, half as many of the next, and so on down to the least. */
const CITED_FILES = 16;
const UNITS_OF_BEST_FILE = { question: 20, report: 60 };
const LEAST_UNITS = 4;
/** A file that holds this share of what another holds of the query is as good a match. */
const EQUAL_COVER = 0.8;

/**
 * Tests, docs and the like repeat the words of the code that they are about, often more densely. So unless they were
 * asked for, they come after the best file of the wanted role that matches as much of the query. Generated files come
 * after all such files.
 */
function belowWanted({ candidates, clues }: Evidence, scores: number[]): number[] {
  const covers = candidates.map(({ matches }) => sum(matches.keys(), ({ rarity, weights }) => rarity * weights.all));
  const wanted = [...candidates.keys()].filter((i) => candidates[i]!.listed.role === clues.query.role);
  return scores.map((score, i) => {
    const { role } = candidates[i]!.listed;
    const equals = role === clues.query.role
      ? []
      : wanted.filter((other) => covers[other]! >= EQUAL_COVER * covers[i]!);
    if (equals.length === 0) return score;
    const ceiling = (role === "generated" ? Math.min : Math.max)(...equals.map((other) => scores[other]!));
    return Math.min(score, ceiling) - 1;
  });
}

/** The most promising units of the best files, file by file. */
export function placesOf(evidence: Evidence, fileScores: number[]): Place[] {
  const { candidates, clues } = evidence;
  const scores = belowWanted(evidence, fileScores);
  const odds = softmax(scores);
  const order = [...odds.keys()].sort((a, b) => scores[b]! - scores[a]! || a - b);
  return order.slice(0, CITED_FILES).flatMap((position, rank) => {
    const candidate = candidates[position]!;
    const count = Math.floor(Math.max(LEAST_UNITS, UNITS_OF_BEST_FILE[clues.query.kind] / (1 + rank)));
    // A short function that the title names may hold few of its other words, and must still be in the answer.
    const named = evidence.named.get(candidate)?.filter(({ weights }) => weights.title > 0) ?? [];
    const promising = candidate.hits.map((hit) => ({ hit, score: roughScore(hit) }))
      .sort((a, b) => b.score - a.score || a.hit.unit.startLine - b.hit.unit.startLine)
      .filter(({ hit }, i) => i < count || named.some(({ definition }) => definition === hit.unit.definition));
    const roughOdds = softmax(promising.map(({ score }) => score));
    const rivals = promising.map(({ hit }, i) => ({ hit, roughOdds: roughOdds[i]! }));
    return rivals.map(({ hit }) => ({ candidate, hit, fileOdds: odds[position]!, rivals }));
  });
}
