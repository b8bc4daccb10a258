/** The signals that rank files, in the groups by which their worth is measured. */
import { languageOf, rulesOf } from "../../languages/table.ts";
import type { Definition } from "../../syntax/facts.ts";
import { parentOf } from "../../workspace/paths.ts";
import type { Role } from "../../workspace/roles.ts";
import type { Candidate, Hit, LineCounts } from "../candidates/candidate.ts";
import type { Evidence } from "../candidates/evidence.ts";
import { isEntryFile } from "../candidates/module_name.ts";
import type { Neighbours } from "../candidates/neighbours.ts";
import { ln, most, sum } from "../model/numbers.ts";
import type { Clue, Clues } from "../query/clues.ts";
import type { Weights } from "../query/concepts.ts";
import { cluesIn, matchName, spelledShare, stemsOf } from "../query/name_match.ts";
import { bestWindow, coverOf, shareOf } from "./cover.ts";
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

/** The worth of the names that it defines as one kind of thing. */
function defines(isOfKind: (definition: Definition) => boolean): FileSignal {
  return plain((candidate, { named }) =>
    ln(1 + sum(named.get(candidate) ?? [], ({ definition, weights }) => isOfKind(definition) ? weights.all : 0))
  );
}

function worthOf({ rarity, weights }: Clue, { scale }: Clues): number {
  return rarity * weights.all / scale.all;
}

/** The worth of the clues that it holds, each by the number of lines that `countOf` gives. More lines add ever less. */
function onLines(countOf: (counts: LineCounts, clue: Clue) => number): FileSignal {
  return plain(({ lineCounts }, { clues }) =>
    sum(lineCounts, ([clue, counts]) => {
      const count = countOf(counts, clue);
      return worthOf(clue, clues) * count / (count + 1);
    })
  );
}

/** The worth of the clues in its name, each times a factor. */
function inFileName(factorOf: (clue: Clue) => number | boolean): FileSignal {
  return plain(({ moduleName }, { clues }) =>
    sum(cluesIn(clues, moduleName), (clue) => worthOf(clue, clues) * Number(factorOf(clue)))
  );
}

function ofNeighbours(valueOf: (neighbours: Neighbours) => number): FileSignal {
  return plain((candidate, { neighbours }) => valueOf(neighbours.get(candidate)!));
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
    units: plain(({ shape }) => ln(1 + shape.units.list.length) / 3),
    imports: plain(({ shape }) => ln(1 + shape.importedWords.size) / 3),
    isPrivate: plain(({ moduleName }) => moduleName.startsWith("_")),
    depth: plain(({ path }) => ln(path.split("/").length)),
  },
  words: {
    titleWords: plain(titleWords),
    // A word that few other candidates hold tells them apart.
    rareWords: relative((candidate, { clues, holders }) =>
      coverOf(candidate, (clue) => shareOf(clue, clues) / Math.sqrt(holders.get(clue)!))
    ),
    closeWords: plain((candidate, { clues }) => bestWindow(candidate, clues)),
  },
  lines: {
    anywhere: onLines(({ all }) => all),
    inConditions: onLines(({ conditions }) => conditions),
    inComments: onLines(({ comments }) => comments),
    inDocs: onLines(({ docs }) => docs),
    uncommonWords: onLines(({ all }, { isCommon }) => isCommon ? 0 : all / 3),
  },
  functions: {
    bestBesidePath: plain(({ hits }) => most(hits, (hit) => hit.all - hit.ofPath)),
    bestLogic: bestUnit((hit) => hit.body * ln(2 + hit.unit.branches)),
    bestProse: bestUnit((hit) => hit.prose),
  },
  definitions: {
    nameInTitle: bestUnit(({ name }) => name.title * name.inTitle),
    nameInQuery: bestUnit(({ name }) => name.all * name.inQuery),
    definesName: relative((candidate, evidence) => definedWorth(candidate, evidence, "all")),
    definesTitleName: relative((candidate, evidence) => definedWorth(candidate, evidence, "title")),
    definesFunction: defines(({ kind }) => kind === "function"),
    definesType: defines(({ kind }) => kind === "class" || kind === "type"),
    definesProseName: plain((candidate, evidence) => ln(1 + definedWorth(candidate, evidence, "prose")) / 2),
  },
  path: {
    fileNameWords: plain(({ moduleName }, { clues }) => matchName(clues, moduleName).inTitle),
    fileNameSpelled: plain(({ moduleName }, { clues }) => spelledShare(clues, moduleName) ** 2),
    fileNameAsCode: plain(({ moduleName }, { clues }) =>
      Math.min(1, (clues.query.names.get(moduleName)?.weights.all ?? 0) / 2)
    ),
    fileNameDeclared: inFileName(({ usage }) => usage.declarers > 0),
    fileNameIsFolder: inFileName(({ spellings }) => ln(1 + spellings[0]!.inFolders.length) / 3),
    fileNameOfSource: inFileName(({ usage, spellings }) =>
      Math.min(1, (usage.files + 0.5) / (spellings[0]!.postings.length + 1))
    ),
    pathWords: plain(({ path }, { clues }) => matchName(clues, path).all),
    pathCover: plain(({ inPath }, { clues }) => sum(inPath, (clue) => shareOf(clue, clues))),
    folderWords: plain(({ path }, { clues }) => ln(1 + cluesIn(clues, parentOf(path)).size)),
    firstWordIsFolder: plain(({ path }, { clues }) => `/${path.toLowerCase()}`.includes(`/${clues.query.firstWord}/`)),
    firstWordInPath: plain(({ path }, { clues }) => stemsOf(path).includes(stemsOf(clues.query.firstWord)[0] ?? "")),
    unaskedPath: ofNeighbours(({ unaskedWords }) => ln(1 + unaskedWords)),
  },
  pointers: {
    namedFile: plain(({ path }, { clues }) => clues.namedFiles.get(path) ?? 0),
    frame: plain(({ hits }) => most(hits, (hit) => hit.frame)),
  },
  phrases: {
    titlePairs: plain(({ phrases }) => ln(1 + phrases.titlePair)),
    message: plain(({ phrases }) => ln(1 + phrases.message)),
    verbatim: plain(verbatim),
  },
  neighbours: {
    importedByBest: ofNeighbours(({ importerOdds }) => importerOdds),
    siblings: ofNeighbours(({ siblings }) => ln(1 + siblings) / 2),
  },
  // These are the same for all files, so only the trees can use them.
  query: {
    queryLength: plain((_, { clues }) => ln(1 + clues.all.length) / 3),
    bestOdds: plain((_, { candidates, odds }) => odds.get(candidates[0]!)!),
  },
};

export const FILE_SIGNALS: Signals<Candidate, Evidence> = merged(FILE_SIGNAL_GROUPS);
