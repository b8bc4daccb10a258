/** Gathers all that the signals look at: it shortlists files, parses them, and widens the list through the code. */
import type { Snapshot } from "../../index/snapshot.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { Candidate, rarityOfPhrase } from "./candidate.ts";
import type { Clues } from "./clues.ts";
import { declarersOf, findNamed, followRelations, type Named, type Relations } from "./relations.ts";
import { type Listed, Shortlist } from "./shortlist.ts";

export interface Evidence {
  clues: Clues;
  /** In the order of stage 1, then those that were added. */
  candidates: Candidate[];
  /** The tests that match best. They are not parsed. */
  tests: Listed[];
  named: Map<Candidate, Named[]>;
  relations: Relations;
}

/** How many files are taken from stage 1, and how many more through base classes and calls. */
const SIZES = { question: { listed: 20, related: 0 }, report: { listed: 36, related: 6 } };
const TESTS = 4;
/** Parsing stops at this much text, which bounds the time of a first answer among very large files. */
const MAX_BYTES = 4 * 2 ** 20;
const MIN_FILES = 10;

/** Gives each unit the worth of the phrases that it holds. One that many files hold is worth little. */
function creditPhrases(candidates: Candidate[], clues: Clues): void {
  const holders = Map.groupBy(candidates.flatMap((candidate) => candidate.phrases), ({ phrase }) => phrase);
  for (const candidate of candidates) {
    for (const match of candidate.phrases) {
      const { phrase, lines, share } = match;
      const hits = new Set(lines.map((line) => candidate.hitOnLine(line) ?? candidate.hitOnLine(line + 1)));
      match.worth = share * share * Math.sqrt(rarityOfPhrase(phrase, clues) / holders.get(phrase)!.length);
      for (const hit of hits) if (hit) hit.phrases[phrase.kind] += match.worth / Math.sqrt(hits.size);
    }
  }
}

export async function gatherEvidence(snapshot: Snapshot, clues: Clues): Promise<Evidence> {
  const { catalog } = snapshot;
  const sizes = SIZES[clues.query.kind];
  const shortlist = new Shortlist(catalog, clues);
  const examine = async (files: Listed[]): Promise<Candidate[]> => {
    const paths = files.map(({ path }) => path);
    const outlines = await snapshot.outlines(paths);
    const lineIndexes = await snapshot.lineIndexes(paths);
    return files.map((listed, i) => new Candidate(listed, outlines[i]!, lineIndexes[i]!, clues));
  };

  let bytes = 0;
  const listed = shortlist.top(sizes.listed).filter(({ file }, i) =>
    (bytes += catalog.sizes[file]!) <= MAX_BYTES || i < MIN_FILES
  );
  const candidates = await examine(listed);
  const relations = await followRelations(snapshot, sizes.related > 0 ? findNamed(candidates, clues) : [], clues);
  const known = new Set(listed.map(({ file }) => file));
  const related = [...new Set(declarersOf(snapshot, relations))].filter((file) => !known.has(file))
    .map((file) => shortlist.describe(file))
    .sort((a, b) => b.score - a.score || comparePaths(a.path, b.path));
  candidates.push(...await examine(related.slice(0, sizes.related)));

  creditPhrases(candidates, clues);
  const named = Map.groupBy(findNamed(candidates, clues), ({ candidate }) => candidate);
  return { clues, candidates, tests: shortlist.top(TESTS, "test"), named, relations };
}
