/** The signals that rank files, in the groups by which their worth is measured. */
import { languageOf, rulesOf } from "../../languages/table.ts";
import { nameOf, parentOf } from "../../workspace/paths.ts";
import type { Role } from "../../workspace/roles.ts";
import type { Candidate, Hit } from "../candidates/candidate.ts";
import { type Company, isEntryFile, moduleNameOf } from "../candidates/neighbours.ts";
import type { Weights } from "../query/concepts.ts";
import type { Evidence } from "../candidates/evidence.ts";
import { exp, ln, most, sum } from "../model/numbers.ts";
import { merged, plain, relative, type Signal, type Signals } from "./signal.ts";
import { matchName, spelledShare } from "../query/name_match.ts";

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

function ofCompany(valueOf: (company: Company) => number): FileSignal {
  return plain((candidate, { company }) => valueOf(company.get(candidate)!));
}

/** Every branch of a matching unit is a place where the wanted logic may be. */
function matchingLogic({ hits }: Candidate): number {
  const placesIn = ({ body, name, unit }: Hit): number =>
    exp(2 * (body + name.all * name.inQuery)) * (1 + unit.branches);
  return ln(0.01 + sum(hits, (hit) => hit.body > 0 ? placesIn(hit) : 0)) / 3;
}

function titleDensity({ found, lineIndex }: Candidate): number {
  return sum(found, ([{ rarity, weights }, forms]) => {
    const lines = sum(forms, ({ weight, lines }) => weight * lines.length);
    return rarity * weights.title * Math.sqrt(lines / (lineIndex.lineCount + 50));
  });
}

export const FILE_SIGNAL_GROUPS: Record<string, Signals<Candidate, Evidence>> = {
  stageOne: {
    stageOne: plain((candidate, { odds }) => Math.max(-8, ln(odds.get(candidate)! + 1e-9)) / 3),
    stageOneRank: plain((candidate, { candidates }) => -ln(1 + candidates.indexOf(candidate)) / 3),
  },
  role: {
    isTest: unasked("test"),
    isDocs: unasked("docs", "example"),
    isOther: unasked("source", "config", "data", "vendored"),
    isNoise: unasked("changelog", "translation", "generated"),
    isUnparsed: plain(({ path }) => !languageOf(path)),
    isDeclarations: plain(({ path }) => rulesOf(path).stubFiles?.test(path) ?? false),
  },
  shape: {
    isEntryFile: plain(({ path }) => isEntryFile(path)),
    functionShare: plain(({ units, lineIndex }) => units.functionLines / (lineIndex.lineCount + 1)),
    branches: plain(({ units }) => ln(3 + units.branches) / 3),
    branchRate: plain(({ units, lineIndex }) => 10 * units.branches / (lineIndex.lineCount + 50)),
    imports: plain(({ outline }) => ln(1 + outline.imports.length) / 3),
  },
  words: {
    titleDensity: relative(titleDensity),
    identifiers: plain(({ found }, { clues }) =>
      sum(found.keys(), ({ kind, rarity, weights }) => kind === "word" ? 0 : rarity * weights.all) / clues.scale.all
    ),
  },
  functions: {
    bestFunction: plain(({ hits }) => most(hits, (hit) => hit.all)),
    bestBody: bestUnit((hit) => hit.body),
    bestLogic: bestUnit((hit) => hit.body * ln(2 + hit.unit.branches)),
    bestProse: bestUnit((hit) => hit.prose),
    bestSummary: bestUnit((hit) => hit.summary),
    nextFunctions: relative(({ hits }) =>
      sum(Float64Array.from(hits, (hit) => hit.title).sort().subarray(-3, -1), Number)
    ),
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
    fileName: relative(({ path }, { clues }) => matchName(clues, moduleNameOf(path)).title),
    fileNameSpelled: plain(({ path }, { clues }) => spelledShare(clues, moduleNameOf(path)) ** 2),
    fileNameAsCode: plain(({ path }, { clues }) =>
      Math.min(1, (clues.query.names.get(moduleNameOf(path))?.weights.all ?? 0) / 2)
    ),
    pathWords: plain(({ path }, { clues }) => matchName(clues, path).all),
    namedFile: plain(({ path }, { clues }) => clues.namedFiles.get(path) ?? 0),
    folder: plain(({ path }, { clues }) => matchName(clues, nameOf(parentOf(path))).inTitle),
    unaskedPath: plain((candidate, { clues, company }) =>
      ln(1 + company.get(candidate)!.ownWords.filter((stem) => !clues.byStem.has(stem)).length)
    ),
  },
  traceback: {
    innermostFrame: plain(({ path }, { clues: { frames } }) => frames[0]?.path === path),
    outerFrame: plain(({ path }, { clues: { frames } }) =>
      frames[0]?.path !== path && frames.some((frame) => frame.path === path)
    ),
  },
  phrases: {
    titlePairs: plain(({ phrases }) => ln(1 + phrases.titlePair)),
    message: plain(({ phrases }) => ln(1 + phrases.message)),
  },
  graph: {
    definesCallee: plain(({ outline }, { relations: { callees } }) =>
      callees.size && most(outline.definitions, ({ name, parent }) => (callees.get(name) ?? 0) * (parent < 0 ? 1 : 0.3))
    ),
    importedByBest: plain(({ path }, { relations }) => relations.imported.get(path) ?? 0),
    importers: ofCompany(({ importers }) => ln(1 + importers.count) / 2),
    importersMatch: ofCompany(({ importers }) => ln(1 + importers.support)),
    neighbours: ofCompany(({ folder }) => ln(1 + folder.support)),
    besideBest: ofCompany(({ folder }) => folder.odds),
    twinOfBest: ofCompany(({ twins }) => twins.odds),
  },
};

export const FILE_SIGNALS: Signals<Candidate, Evidence> = merged(FILE_SIGNAL_GROUPS);
