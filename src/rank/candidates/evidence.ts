/** Gathers all that the signals look at: it shortlists files, reads them, and finds the query in them. */
import type { Snapshot } from "../../index/snapshot.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { softmax } from "../model/numbers.ts";
import type { Clue, Clues } from "../query/clues.ts";
import { Candidate } from "./candidate.ts";
import { shapeOf } from "./file_shape.ts";
import { findNamed, type Named } from "./named.ts";
import { type Neighbours, neighboursOf } from "./neighbours.ts";
import { creditPhrases } from "./phrases.ts";
import { type Listed, Shortlist } from "./shortlist.ts";

export interface Evidence {
  clues: Clues;
  /** In the order of the shortlist. */
  candidates: Candidate[];
  /** The probability of each by the shortlist's score alone. */
  odds: Map<Candidate, number>;
  /** How many of the candidates hold each clue. */
  holders: Map<Clue, number>;
  neighbours: Map<Candidate, Neighbours>;
  named: Map<Candidate, Named[]>;
}

/** How many files the shortlist gives, and how many of them may be of a role that was not asked for. */
const LISTED = 40;
const UNASKED = 4;
/** Reading stops at this much text, which bounds the time of an answer among very large files. */
const MAX_BYTES = { question: 2 ** 20, report: 4 * 2 ** 20 };
const MIN_FILES = 8;
/** Turns the shortlist's scores into log odds. */
const SHORTLIST_SHARPNESS = 0.7;

function bestFirst(a: Listed, b: Listed): number {
  return b.score - a.score || comparePaths(a.path, b.path);
}

function firstFiles({ catalog }: Snapshot, shortlist: Shortlist, { query: { kind, role } }: Clues): Listed[] {
  const asked = shortlist.top(LISTED, (other) => other === role);
  const unasked = shortlist.top(Math.max(UNASKED, LISTED / 4 - asked.length), (other) => other !== role);
  let bytes = 0;
  return [...asked, ...unasked].sort(bestFirst).slice(0, LISTED)
    .filter(({ file }, i) => (bytes += catalog.sizes[file]!) <= MAX_BYTES[kind] || i < MIN_FILES);
}

/** The `required` files are among the candidates, however badly they match. */
export async function gatherEvidence(snapshot: Snapshot, clues: Clues, required: string[] = []): Promise<Evidence> {
  const shortlist = new Shortlist(snapshot.catalog, clues);
  const listed = firstFiles(snapshot, shortlist, clues);
  const lacking = new Set(required).difference(new Set(listed.map(({ path }) => path)));
  listed.push(...[...lacking].map((path) => shortlist.describe(snapshot.catalog.find(path))));
  const candidates: Candidate[] = [];
  for (const file of listed) candidates.push(new Candidate(file, await shapeOf(snapshot, file.path), clues));
  creditPhrases(candidates, clues);

  const probabilities = softmax(candidates.map(({ listed }) => SHORTLIST_SHARPNESS * listed.score));
  const odds = new Map(candidates.map((candidate, i) => [candidate, probabilities[i]!]));
  const holders = new Map(
    clues.all.map((clue) => [clue, candidates.filter(({ matches }) => matches.has(clue)).length]),
  );
  const named = Map.groupBy(findNamed(candidates, clues), ({ candidate }) => candidate);
  return { clues, candidates, odds, holders, neighbours: neighboursOf(odds, clues), named };
}
