/** Ranks the test files that a change may break. Each kind of evidence adds to a file's score. */
import { identifiersOf, wordsOf } from "../../index/tokens/identifier.ts";
import { rulesOf } from "../../languages/table.ts";
import { sum } from "../../rank/model/numbers.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { mentionFilter } from "../../resolve/files/text_filters.ts";
import { findImporters } from "../../resolve/imports/importers.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type DefinitionSite, definitionsOfFile, distinct, ownerNameOf } from "../../resolve/symbols.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { extensionOf, parentOf, pathsOf } from "../../workspace/paths.ts";
import { requestsReaching } from "../tests/requests.ts";
import { isNamedAsTest, isTestFile, isTestScript, testFilesOf, testsNamedAfter } from "../tests/test_files.ts";
import { isTest } from "../tests/test_functions.ts";
import type { Change, ChangedFile } from "./change.ts";
import { type Dependent, MAX_DEFINITIONS, MAX_FILES } from "./dependents.ts";
import {
  namedAfterWords,
  quotingRemovedText,
  quotingStrings,
  type Similarity,
  withSharedWords,
  withSimilarPaths,
} from "./similar_tests.ts";

export interface RankedTest {
  path: string;
  score: number;
  /** The strongest evidence, and the line that shows it. */
  reason: string;
  line?: number;
}

/** The most that each kind of evidence adds. */
const LINKS = {
  changed: 40,
  namedAfter: 12,
  quotes: 8,
  uses: 6,
  requests: 6,
  inSameFile: 4,
  usesDependent: 3,
  namesClass: 4,
  importsWholeFile: 2,
  namedAfterDependent: 2,
};
/** Evidence that shows no link, only a likeness. */
const GUESSES = {
  sharesNames: 6,
  sharesWords: 4,
  quotesString: 5,
  namedAfterWords: 5,
  namedAfterContext: 3,
  likePath: 4,
  likePathOfDependent: 3,
  importsFile: 2,
};
const WEIGHTS = { ...LINKS, ...GUESSES };
type Evidence = keyof typeof WEIGHTS;

/** A file with nothing but guesses is listed only among this many, and with at least this score. */
const MAX_GUESSES = 5;
const LEAST_SCORE = 2;
const MAX_BODY_LINES = 150;
/** The tests that share the most words with an edit are read, to see whether they quote it. */
const MAX_READ_TESTS = 30;
/** The words of a test whose framework declares no function that the parser knows as a test. */
const CHECK = /\b(?:describe|it|expect|should|assert\w*)[(.!]/i;
/** A class that more tests than this name is a part of their set-up. */
const MAX_TESTS_OF_CLASS = 8;
const NOT_TESTED = new Set(["test", "docs", "changelog", "generated"]);

/** A test that runs the whole program may be in another language than its source, but a unit test is not. */
function mayTest(test: string, source: string): boolean {
  const [ofTest, ofSource] = [rulesOf(test).family, rulesOf(source).family];
  return ofTest === ofSource || ofSource === "" || extensionOf(test) === "" ||
    /(?:^|\/)(?:e2e|integration)\//.test(test);
}

class Scores {
  readonly #files = new Map<string, Map<Evidence, RankedTest>>();

  /** Of each kind, only the strongest evidence for a file counts. `strength` is from 0 to 1. */
  add(evidence: Evidence, strength: number, found: Omit<RankedTest, "score">): void {
    const known = this.#files.get(found.path) ?? new Map<Evidence, RankedTest>();
    const score = strength * WEIGHTS[evidence];
    if (score > (known.get(evidence)?.score ?? 0)) {
      this.#files.set(found.path, known.set(evidence, { ...found, score }));
    }
  }

  addSimilar(evidence: Evidence, sources: string[], similar: Similarity[]): void {
    for (const { strength, ...found } of similar) {
      if (sources.some((source) => mayTest(found.path, source))) this.add(evidence, strength, found);
    }
  }

  /** The best first, each with its strongest link or, if it has none, its strongest guess. */
  ranked(): (RankedTest & { isGuess: boolean })[] {
    const tests = [...this.#files.values()].map((known) => {
      const links = [...known].filter(([evidence]) => evidence in LINKS);
      const [, strongest] = (links.length > 0 ? links : [...known]).reduce((a, b) => b[1].score > a[1].score ? b : a);
      const total = sum(known.values(), ({ score }) => score);
      return { ...strongest, score: Math.round(1000 * total) / 1000, isGuess: links.length === 0 };
    });
    return sortedBy(tests, ({ score, path }) => [-score, path]);
  }
}

async function firstTestIn(resolver: Resolver, path: string): Promise<DefinitionSite | undefined> {
  return definitionsOfFile({ path, outline: await resolver.outline(path) }).find((one) =>
    isTest(resolver.snapshot, one)
  );
}

/** Whether there is something to run in a file. A helper that tests share has nothing. */
async function holdsTests(resolver: Resolver, path: string): Promise<boolean> {
  const isLikeTests = isTestScript(path) || (isNamedAsTest(path) && CHECK.test(resolver.snapshot.source(path).text));
  return isLikeTests || await firstTestIn(resolver, path) !== undefined;
}

function addDependents({ snapshot }: Resolver, scores: Scores, dependents: Dependent[]): void {
  const followed = new Set<string>();
  for (const { path, line, reason, distance, proof, isInTest } of dependents) {
    const strength = proof ? 1 : 0.7;
    if (isInTest) scores.add(distance === 1 ? "uses" : "usesDependent", strength, { path, line, reason });
    if (isInTest || followed.size >= MAX_FILES || followed.has(path)) continue;
    followed.add(path);
    for (const test of testsNamedAfter(snapshot, path)) {
      scores.add("namedAfterDependent", strength / distance, { path: test, reason: `named after ${path}` });
    }
  }
  // The more files depend on a change, the less any one of them says about it.
  const share = Math.min(1, 4 / followed.size);
  for (const path of followed) {
    const similar = withSimilarPaths(snapshot, path).map((one) => ({ ...one, strength: share * one.strength }));
    scores.addSimilar("likePathOfDependent", [path], similar);
  }
}

/** The words of all files count together, so that a small edit beside a large one does not weigh the same. */
function addLikenesses({ snapshot }: Resolver, scores: Scores, files: ChangedFile[], changed: DefinitionSite[]): void {
  const sources = pathsOf(files);
  const added = files.map(({ addedText }) => addedText).join("\n");
  const removed = files.map(({ removedText }) => removedText).join("\n");
  const bodies = changed.flatMap(({ path, definition: { startLine, endLine } }) =>
    lineNumbers(startLine, endLine, MAX_BODY_LINES).map((line) => snapshot.source(path).line(line))
  );
  const [edited, context] = [`${added}\n${removed}`, bodies.join("\n")];
  const editedWithNames = [...changed.map(({ definition }) => definition.name), edited].join("\n");
  const namesIn = (text: string) => identifiersOf(text).map(({ written }) => written);
  const sharing = withSharedWords(snapshot, namesIn(edited), namesIn(context));
  const closest = pathsOf(sharing.slice(0, MAX_READ_TESTS));
  scores.addSimilar("sharesNames", sources, sharing);
  scores.addSimilar("sharesWords", sources, withSharedWords(snapshot, wordsOf(editedWithNames), []));
  scores.addSimilar("quotes", sources, quotingRemovedText(snapshot, closest, removed, added));
  scores.addSimilar("quotesString", sources, quotingStrings(snapshot, context));
  scores.addSimilar("namedAfterWords", sources, namedAfterWords(snapshot, editedWithNames));
  scores.addSimilar("namedAfterContext", sources, namedAfterWords(snapshot, context));
  for (const source of sources) scores.addSimilar("likePath", [source], withSimilarPaths(snapshot, source));
}

/** A test of a class may reach a changed method by ways that no call shows. The fewer tests name it, the likelier. */
function addTestsOfClasses({ snapshot, budget }: Resolver, scores: Scores, changed: DefinitionSite[]): void {
  const owners = new Map(changed.map(({ path, definition }) => [ownerNameOf(definition), path]));
  for (const [owner, source] of owners) {
    if (owner === undefined) continue;
    const paths = budget.select(
      codeFiles(snapshot, owner, rulesOf(source).family).filter(isTestFile),
      mentionFilter(owner),
    );
    if (paths.length > MAX_TESTS_OF_CLASS) continue;
    for (const path of paths) {
      scores.add("namesClass", Math.min(1, 2 / paths.length), { path, reason: `names ${owner}` });
    }
  }
}

async function addNeighbours(resolver: Resolver, scores: Scores, { path: source, lines }: ChangedFile): Promise<void> {
  // If only a part of the file changed, a test that imports it may well use another part.
  const evidence = lines ? "importsFile" : "importsWholeFile";
  const own = await firstTestIn(resolver, source);
  if (own) scores.add("inSameFile", 1, { path: source, line: own.definition.nameLine, reason: "in the changed file" });
  for (const { path, imported, isOfPackageOnly } of await findImporters(resolver, source)) {
    if (!isTestFile(path) || isOfPackageOnly) continue;
    scores.add(evidence, 1, { path, line: imported.startLine, reason: `imports ${source}` });
  }
  // Where a folder is a package, its tests need no import.
  if (rulesOf(source).reach !== "folder") return;
  for (const path of testFilesOf(resolver.snapshot).filter((path) => parentOf(path) === parentOf(source))) {
    scores.add(evidence, 0.5, { path, reason: "in the same package" });
  }
}

export async function rankTests(
  resolver: Resolver,
  change: Change,
  definitions: DefinitionSite[],
  dependents: Dependent[],
): Promise<RankedTest[]> {
  const { snapshot } = resolver;
  const scores = new Scores();
  const sources = change.files.filter(({ path }) => !NOT_TESTED.has(snapshot.roleOf(path)));
  for (const { path, lines } of change.files.filter(({ path }) => isTestFile(path))) {
    scores.add("changed", 1, { path, line: lines?.[0], reason: "changed" });
  }
  for (const source of [...pathsOf(sources), ...change.removedPaths]) {
    for (const path of testsNamedAfter(snapshot, source)) {
      scores.add("namedAfter", 1, { path, reason: `named after ${source}` });
    }
  }
  addDependents(resolver, scores, dependents);
  const callers = dependents.flatMap(({ holder, isInTest }) => holder && !isInTest ? [holder] : []);
  for (
    const { path, line, route, handler } of await requestsReaching(resolver, distinct([...callers, ...definitions]))
  ) {
    scores.add("requests", definitions.includes(handler) ? 1 : 0.6, { path, line, reason: `requests ${route}` });
  }
  const examined = sources.slice(0, MAX_FILES);
  addLikenesses(resolver, scores, examined, definitions.slice(0, MAX_DEFINITIONS));
  addTestsOfClasses(resolver, scores, definitions.slice(0, MAX_DEFINITIONS));
  for (const file of examined) if (rulesOf(file.path).family) await addNeighbours(resolver, scores, file);

  const tests: RankedTest[] = [];
  for (const { isGuess, ...test } of scores.ranked()) {
    if (isGuess && (tests.length >= MAX_GUESSES || test.score < LEAST_SCORE)) continue;
    if (await holdsTests(resolver, test.path)) tests.push(test);
  }
  return tests;
}
