/** The signals that rank files, in the groups by which their worth is measured. */
import { languageOf, rulesOf } from "../../languages/table.ts";
import { parentOf } from "../../workspace/paths.ts";
import type { Role } from "../../workspace/roles.ts";
import type { Candidate, Hit } from "../candidates/candidate.ts";
import type { Evidence } from "../candidates/evidence.ts";
import { isEntryFile, moduleNameOf, type Neighbours } from "../candidates/neighbours.ts";
import { exp, ln, most, sum } from "../model/numbers.ts";
import type { Clue } from "../query/clues.ts";
import type { Weights } from "../query/concepts.ts";
import { matchName, spelledShare, stemsOf } from "../query/name_match.ts";
import { bestWindow, cluesIn, coverOf, shareOf } from "./cover.ts";
import { merged, plain, relative, type Signal, type Signals } from "./signal.ts";

type FileSignal = Signal<Candidate, Evidence>;

function unasked(...roles: Role[]): FileSignal {
  return plain(({ listed }, { clues }) => listed.role !== clues.query.role && roles.includes(listed.role));
}

function bestUnit(valueOf: (hit: Hit) => number): FileSignal {
  return relative(({ hits }) => most(hits, valueOf));
}

/** The worth of the names that it defines. A second definition of one name adds nothing. */
function definedWorth(candidate: Candidate, { named }: Evidence, field: keyof Weights): number {
  const byName = Map.groupBy(named.get(candidate) ?? [], ({ definition }) => definition.name);
  return sum(byName.values(), (same) => most(same, ({ weights }) => weights[field]));
}

function ofNeighbours(valueOf: (neighbours: Neighbours) => number): FileSignal {
  return plain((candidate, { neighbours }) => valueOf(neighbours.get(candidate)!));
}

/** Every branch of a matching unit is a place where the wanted logic may be. */
function matchingLogic({ hits }: Candidate): number {
  const placesIn = ({ body, name, unit }: Hit): number =>
    exp(2 * (body + name.all * name.inQuery)) * (1 + unit.branches);
  return ln(0.01 + sum(hits, (hit) => hit.body > 0 ? placesIn(hit) : 0)) / 3;
}

/** The share of the title's plain words that the file holds, however common they are. */
function titleWords(candidate: Candidate, { clues }: Evidence): number {
  const weightOf = ({ kind, weights }: Clue): number => kind === "word" ? weights.title : 0;
  return coverOf(candidate, weightOf) / (1 + sum(clues.all, weightOf));
}

/** How much of the query's quoted text and of its code the file holds letter for letter. */
function verbatim({ shape }: Candidate, { clues: { query: { literals } } }: Evidence): number {
  return literals.filter((literal) => shape.source.text.includes(literal)).length / Math.sqrt(literals.length || 1);
}

function titleDensity({ matches, shape: { source } }: Candidate): number {
  return sum(matches, ([{ rarity, weights }, spellings]) => {
    const lines = sum(spellings, ({ weight, lines }) => weight * lines.length);
    return rarity * weights.title * Math.sqrt(lines / (source.lineCount + 50));
  });
}

export const FILE_SIGNAL_GROUPS: Record<string, Signals<Candidate, Evidence>> = {
  shortlist: {
    shortlistScore: plain((candidate, { odds }) => Math.max(-8, ln(odds.get(candidate)! + 1e-9)) / 3),
    shortlistRank: plain((candidate, { candidates }) => -ln(1 + candidates.indexOf(candidate)) / 3),
  },
  role: {
    isTest: unasked("test"),
    isDocs: unasked("docs", "example"),
    isOther: unasked("source", "config", "data", "vendored"),
    isUnparsed: plain(({ path }) => !languageOf(path)),
    isDeclarations: plain(({ path }) => rulesOf(path).stubFiles?.test(path) ?? false),
  },
  shape: {
    isEntryFile: plain(({ path }) => isEntryFile(path)),
    branches: plain(({ shape: { units } }) => ln(3 + units.branches) / 3),
    branchRate: plain(({ shape: { units, source } }) => 10 * units.branches / (source.lineCount + 50)),
    size: plain(({ shape }) => ln(20 + shape.source.lineCount) / 3),
    depth: plain(({ path }) => ln(path.split("/").length)),
  },
  words: {
    titleDensity: relative(titleDensity),
    titleWords: plain(titleWords),
    // A word that few other candidates hold tells them apart.
    rareWords: relative((candidate, { clues, holders }) =>
      coverOf(candidate, (clue) => shareOf(clue, clues) / Math.sqrt(holders.get(clue)!))
    ),
    closeWords: plain((candidate, { clues }) => bestWindow(candidate, clues)),
  },
  functions: {
    bestFunction: plain(({ hits }) => most(hits, (hit) => hit.all)),
    bestBody: bestUnit((hit) => hit.body),
    bestLogic: bestUnit((hit) => hit.body * ln(2 + hit.unit.branches)),
    bestProse: bestUnit((hit) => hit.prose),
    bestSummary: bestUnit((hit) => hit.summary),
    matchingLogic: plain(matchingLogic),
  },
  definitions: {
    nameInTitle: bestUnit(({ name }) => name.title * name.inTitle),
    nameInQuery: bestUnit(({ name }) => name.all * name.inQuery),
    definesName: relative((candidate, evidence) => definedWorth(candidate, evidence, "all")),
    definesTitleName: relative((candidate, evidence) => definedWorth(candidate, evidence, "title")),
    definesProseName: plain((candidate, evidence) => ln(1 + definedWorth(candidate, evidence, "prose")) / 2),
  },
  path: {
    fileNameWords: plain(({ path }, { clues }) => matchName(clues, moduleNameOf(path)).inTitle),
    fileNameSpelled: plain(({ path }, { clues }) => spelledShare(clues, moduleNameOf(path)) ** 2),
    fileNameAsCode: plain(({ path }, { clues }) =>
      Math.min(1, (clues.query.names.get(moduleNameOf(path))?.weights.all ?? 0) / 2)
    ),
    pathWords: plain(({ path }, { clues }) => matchName(clues, path).all),
    pathCover: plain(({ path }, { clues }) => sum(cluesIn(clues, path), (clue) => shareOf(clue, clues))),
    folderWords: plain(({ path }, { clues }) => ln(1 + cluesIn(clues, parentOf(path)).size)),
    firstWordIsFolder: plain(({ path }, { clues }) => `/${path.toLowerCase()}`.includes(`/${clues.query.firstWord}/`)),
    firstWordInPath: plain(({ path }, { clues }) => stemsOf(path).includes(stemsOf(clues.query.firstWord)[0] ?? "")),
    unaskedPath: plain((candidate, { clues, neighbours }) =>
      ln(1 + neighbours.get(candidate)!.ownWords.filter((stem) => !clues.byStem.has(stem)).length)
    ),
  },
  phrases: {
    titlePairs: plain(({ phrases }) => ln(1 + phrases.titlePair)),
    message: plain(({ phrases }) => ln(1 + phrases.message)),
    verbatim: plain(verbatim),
  },
  imports: {
    importedByBest: ofNeighbours(({ importerOdds }) => importerOdds),
    importersMatch: ofNeighbours(({ importerSupport }) => ln(1 + importerSupport)),
  },
};

export const FILE_SIGNALS: Signals<Candidate, Evidence> = merged(FILE_SIGNAL_GROUPS);
