/** Gathers all that the signals look at: it shortlists files, parses them, and widens the list through the code. */
import type { Snapshot } from "../../index/snapshot.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { Candidate } from "./candidate.ts";
import type { Clues } from "../query/clues.ts";
import { type Company, companyOf } from "./neighbours.ts";
import { findNamed, type Named } from "./named.ts";
import { softmax } from "../model/numbers.ts";
import { creditPhrases } from "./phrases.ts";
import { declarersOf, followRelations, noRelations, type Relations } from "./relations.ts";
import { type Listed, Shortlist } from "./shortlist.ts";

export interface Evidence {
  clues: Clues;
  /** In the order of stage 1, then those that were added. */
  candidates: Candidate[];
  /** The probability of each by stage 1 alone. */
  odds: Map<Candidate, number>;
  company: Map<Candidate, Company>;
  named: Map<Candidate, Named[]>;
  relations: Relations;
}

/** How many files stage 1 gives, and how many of them may be of a role that was not asked for, while others are left. */
const LISTED = { question: 20, report: 36 };
const UNASKED = 3;
/** How many files a report gains through base classes and calls, and as many through imports. */
const RELATED = 5;
/** Parsing stops at this much text, which bounds the time of a first answer among very large files. */
const MAX_BYTES = { question: 1.5 * 2 ** 20, report: 4 * 2 ** 20 };
const MIN_FILES = 8;
/** Turns stage-1 scores into log odds. */
const STAGE_ONE_SHARPNESS = 0.7;

function bestFirst(a: Listed, b: Listed): number {
  return b.score - a.score || comparePaths(a.path, b.path);
}

function firstFiles({ catalog }: Snapshot, shortlist: Shortlist, { query: { kind, role } }: Clues): Listed[] {
  const asked = shortlist.top(LISTED[kind], (other) => other === role);
  const unasked = shortlist.top(Math.max(UNASKED, LISTED[kind] / 2 - asked.length), (other) => other !== role);
  let bytes = 0;
  return [...asked, ...unasked].sort(bestFirst).slice(0, LISTED[kind])
    .filter(({ file }, i) => (bytes += catalog.sizes[file]!) <= MAX_BYTES[kind] || i < MIN_FILES);
}

function relatedFiles(snapshot: Snapshot, shortlist: Shortlist, relations: Relations, known: Listed[]): Listed[] {
  const taken = new Set(known.map(({ file }) => file));
  const take = (files: number[], strengthOf: (path: string) => number): Listed[] => {
    const fresh = [...new Set(files)].filter((file) => file >= 0 && !taken.has(file)).map((file) =>
      shortlist.describe(file)
    );
    const promise = ({ score, path }: Listed): number => (score + 1) * strengthOf(path);
    const best = fresh.filter(({ role }) => role === "source")
      .sort((a, b) => promise(b) - promise(a) || bestFirst(a, b)).slice(0, RELATED);
    for (const { file } of best) taken.add(file);
    return best;
  };
  const imported = [...relations.imported.keys()].map((path) => snapshot.catalog.find(path));
  return [
    ...take(declarersOf(snapshot, relations), () => 1),
    ...take(imported, (path) => relations.imported.get(path)!),
  ]
    .sort(bestFirst);
}

function oddsOf(candidates: Candidate[]): Map<Candidate, number> {
  const odds = softmax(candidates.map(({ listed }) => STAGE_ONE_SHARPNESS * listed.score));
  return new Map(candidates.map((candidate, i) => [candidate, odds[i]!]));
}

export async function gatherEvidence(snapshot: Snapshot, clues: Clues): Promise<Evidence> {
  const examine = async (files: Listed[]): Promise<Candidate[]> => {
    const paths = files.map(({ path }) => path);
    const outlines = await snapshot.outlines(paths);
    const lineIndexes = await snapshot.lineIndexes(paths);
    return files.map((listed, i) => new Candidate(listed, outlines[i]!, lineIndexes[i]!, clues));
  };
  const shortlist = new Shortlist(snapshot.catalog, clues);
  const listed = firstFiles(snapshot, shortlist, clues);
  const candidates = await examine(listed);
  let relations = noRelations();
  if (clues.query.kind === "report") {
    relations = await followRelations(snapshot, oddsOf(candidates), findNamed(candidates, clues));
    candidates.push(...await examine(relatedFiles(snapshot, shortlist, relations, listed)));
  }
  creditPhrases(candidates, clues);
  const odds = oddsOf(candidates);
  const named = Map.groupBy(findNamed(candidates, clues), ({ candidate }) => candidate);
  return { clues, candidates, odds, company: companyOf(odds), named, relations };
}
