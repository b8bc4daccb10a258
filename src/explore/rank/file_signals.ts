/** The signals that rank files. */
import type { Outline } from "../../syntax/facts.ts";
import { languageOf } from "../../syntax/languages.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import type { Role } from "../../workspace/roles.ts";
import type { Candidate, Hit } from "./candidate.ts";
import type { Evidence } from "./evidence.ts";
import { ln, most, sum } from "./numbers.ts";
import type { Phrase } from "./query.ts";
import type { Named } from "./relations.ts";
import type { Measure } from "./shortlist.ts";
import { plain, relative, type Signal, type Signals } from "./signals.ts";
import { matchName, spelledShare, stemsOf } from "./spelled.ts";
import { isCallable } from "./units.ts";

type FileSignal = Signal<Candidate, Evidence>;

const ENTRY_NAMES = /^(?:__init__|index|mod|init|lib|main)$/;

/** A package's entry file goes by the name of its folder. */
export function moduleNameOf(path: string): string {
  const stem = stemOf(path).replace(/\.d$/, "");
  return ENTRY_NAMES.test(stem) ? nameOf(parentOf(path)) || stem : stem;
}

function fromStageOne(name: Measure): FileSignal {
  return relative(({ listed }) => listed.measures[name]);
}

function unasked(...roles: Role[]): FileSignal {
  return plain(({ listed }, { clues }) => listed.role !== clues.query.role && roles.includes(listed.role));
}

function bestUnit(valueOf: (hit: Hit) => number): FileSignal {
  return relative(({ hits }) => most(hits, valueOf));
}

function nextUnits(valueOf: (hit: Hit) => number): FileSignal {
  return relative(({ hits }) => sum(hits.map(valueOf).sort((a, b) => b - a).slice(1, 3), (value) => value));
}

/** A second definition of one name adds nothing. */
function defines(valueOf: (named: Named) => number): (candidate: Candidate, evidence: Evidence) => number {
  return (candidate, { named }) =>
    sum(
      Map.groupBy(named.get(candidate) ?? [], ({ definition }) => definition.name).values(),
      (same) => most(same, valueOf),
    );
}

function holds(kind: Phrase["kind"]): FileSignal {
  return plain(({ phrases }) => ln(1 + sum(phrases, ({ phrase, worth }) => phrase.kind === kind ? worth : 0)));
}

function definesRelated(kind: "bases" | "callees"): FileSignal {
  return plain(({ outline }, { relations }) =>
    most(outline.definitions, ({ name, parent }) => (relations[kind].get(name) ?? 0) * (parent < 0 ? 1 : 0.3))
  );
}

const importedNames = new WeakMap<Outline, Set<string>>();

/** The last parts of the modules that a file imports, and the names that it takes from them. */
function importsOf(outline: Outline): Set<string> {
  let names = importedNames.get(outline);
  if (!names) {
    names = new Set(outline.imports.flatMap(({ module, names }) => [
      ...module.replace(/\.(?:h\w*|[cm]?[jt]sx?)>?$/, "").split(/[./:<\\]+/).slice(-1),
      ...names.map(({ name }) => name),
    ]));
    importedNames.set(outline, names);
  }
  return names;
}

/** The stage-1 scores of the other candidates that `isLinked` to this one, the better ones counting far more. */
function support(
  isLinked: (other: Candidate, candidate: Candidate) => boolean,
): (candidate: Candidate, evidence: Evidence) => number {
  return (candidate, { candidates }) =>
    sum(
      candidates,
      (other) =>
        other !== candidate && isLinked(other, candidate) ? (other.listed.score / candidates[0]!.listed.score) ** 3 : 0,
    );
}

function sharedWithTests(nameIn: (path: string) => string): FileSignal {
  return plain(({ path }, { tests }) => {
    const stems = stemsOf(nameIn(path));
    const shareOf = (test: string): number => sum(stems, (stem) => stemsOf(test).includes(stem) ? 1 / stems.length : 0);
    return sum(tests.entries(), ([rank, test]) => shareOf(test.path) / (rank + 1));
  });
}

const importers = support((other, { path }) => importsOf(other.outline).has(moduleNameOf(path)));

export const FILE_SIGNALS: Signals<Candidate, Evidence> = {
  isTest: unasked("test"),
  isDocs: unasked("docs", "example"),
  isOther: unasked("source", "config", "data", "vendored"),
  isNoise: unasked("changelog", "translation", "generated"),
  isUnparsed: plain(({ path }) => !languageOf(path)),
  isEntryFile: plain(({ path }) => ENTRY_NAMES.test(stemOf(path))),
  isDeclarations: plain(({ path }) => /\.d\.[cm]?ts$|\.pyi$/.test(path)),
  bodyShare: plain(({ units, lineIndex }) =>
    sum(units.list, ({ definition: d, startLine, endLine }) => d && isCallable(d) ? endLine - startLine : 0) /
    (lineIndex.lineCount + 1)
  ),
  size: plain(({ lineIndex }) => ln(20 + lineIndex.lineCount) / 4),
  definitions: plain(({ outline }) => ln(1 + outline.definitions.length) / 4),
  imports: plain(({ outline }) => ln(1 + outline.imports.length) / 3),
  depth: plain(({ path }, { candidates }) =>
    Math.sign(path.split("/").length - sum(candidates, (c) => c.path.split("/").length) / candidates.length)
  ),

  stageOne: relative(({ listed }) => listed.match),
  stageOneRank: plain((candidate, { candidates }) => -ln(1 + candidates.indexOf(candidate)) / 3),
  words: fromStageOne("all"),
  titleWords: fromStageOne("title"),
  proseWords: fromStageOne("prose"),
  codeWords: fromStageOne("code"),
  declaredWords: fromStageOne("declares"),
  focus: fromStageOne("focus"),
  titleCover: relative(({ found }) => sum(found.keys(), ({ rarity, weights }) => rarity * weights.title)),
  titleSpread: relative(({ found, units }) =>
    sum(
      found,
      ([{ rarity, weights }, forms]) =>
        rarity * weights.title *
        Math.sqrt(sum(forms, (form) => form.weight * form.lines.length) / (units.ownerOf.length + 50)),
    )
  ),

  bestUnit: bestUnit((hit) => hit.all),
  bestUnitTitle: bestUnit((hit) => hit.title),
  bestUnitProse: bestUnit((hit) => hit.prose),
  bestUnitCode: bestUnit((hit) => hit.code),
  bestUnitCover: bestUnit((hit) => hit.titleCover),
  bestSummary: bestUnit((hit) => hit.described),
  bestName: bestUnit(({ name }) => name.title * name.inTitle),
  bestNameAll: bestUnit(({ name }) => name.all * name.inQuery),
  bestTypeName: bestUnit(({ name, unit: { definition } }) =>
    definition && /class|type|module/.test(definition.kind) ? name.title * name.inTitle : 0
  ),
  nextUnits: nextUnits((hit) => hit.all),
  nextUnitsTitle: nextUnits((hit) => hit.title),
  nextNames: nextUnits(({ name }) => name.title),

  definesTitleName: relative(defines((named) => named.title)),
  definesTitleNameAbs: plain((c, e) => ln(1 + defines((named) => named.title)(c, e)) / 2),
  definesProseName: plain((c, e) => ln(1 + defines((named) => named.prose)(c, e)) / 2),
  definesCodeName: plain((c, e) => ln(1 + defines((named) => named.code)(c, e)) / 2),
  definesName: relative(defines((named) => named.all)),
  definesQualified: plain((c, e) => ln(1 + defines((named) => named.isQualified ? named.all : 0)(c, e)) / 2),
  definesBase: definesRelated("bases"),
  definesCallee: definesRelated("callees"),

  fileNameWords: fromStageOne("fileName"),
  folderWords: fromStageOne("folder"),
  fileNameInTitle: plain(({ path }, { clues }) => matchName(clues, moduleNameOf(path)).inTitle),
  fileNameInQuery: plain(({ path }, { clues }) => matchName(clues, moduleNameOf(path)).inQuery),
  fileNameRarity: relative(({ path }, { clues }) => matchName(clues, moduleNameOf(path)).title),
  fileNameSpelled: plain(({ path }, { clues }) => spelledShare(clues, moduleNameOf(path)) ** 2),
  fileNameIsName: plain(({ path }, { clues }) =>
    Math.min(1, (clues.query.names.get(moduleNameOf(path))?.weights.all ?? 0) / 2)
  ),
  folderInTitle: plain(({ path }, { clues }) => matchName(clues, nameOf(parentOf(path))).inTitle),
  foreignPath: plain(({ path }, { clues, candidates }) =>
    ln(
      1 + sum(stemsOf(path), (stem) =>
        !clues.byStem.has(stem) && candidates.filter((other) =>
              stemsOf(other.path).includes(stem)
            ).length < candidates.length / 2
          ? 1
          : 0),
    )
  ),
  namedFile: plain(({ path }, { clues }) => (clues.namedFiles.get(path) ?? 0) / Math.sqrt(clues.namedFiles.size || 1)),
  namedModule: plain(({ path }, { clues }) =>
    (clues.namedModules.get(path) ?? 0) / Math.sqrt(clues.namedModules.size || 1)
  ),

  innermostFrame: plain(({ path }, { clues }) => clues.frames[0]?.path === path),
  nearFrame: plain(({ hits }) => most(hits, (hit) => hit.frame)),
  anyFrame: plain(({ path }, { clues }) => clues.frames.some((frame) => frame.path === path)),
  titlePairs: holds("titlePair"),
  prosePairs: holds("prosePair"),
  message: holds("message"),
  codeLines: holds("codeLine"),

  testName: sharedWithTests(moduleNameOf),
  testFolder: sharedWithTests((path) => nameOf(parentOf(path))),
  imported: plain((candidate, evidence) => ln(1 + importers(candidate, evidence))),
  importing: plain((c, e) =>
    ln(1 + support((other, { outline }) => importsOf(outline).has(moduleNameOf(other.path)))(c, e))
  ),
  neighbours: plain((c, e) => ln(1 + support((other, { path }) => parentOf(other.path) === parentOf(path))(c, e))),
  twin: plain((c, e) => ln(1 + support((other, { path }) => stemOf(other.path) === stemOf(path))(c, e))),
};
