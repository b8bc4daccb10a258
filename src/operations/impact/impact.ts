/** `impact`: the definitions that a change touches, what depends on them, and the tests to run. */
import { rulesOf } from "../../languages/table.ts";
import type { ResultLimits } from "../../resolve/budget.ts";
import { roleRank } from "../../resolve/files/order.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  type DefinitionSite,
  definitionsOfFile,
  distinct,
  isCallable,
  parseFiles,
  scopesOf,
} from "../../resolve/symbols.ts";
import { type Citation, cite, type Findings } from "../../result/answer.ts";
import type { Note } from "../../result/notes.ts";
import { InputError } from "../../workspace/errors.ts";
import { mapInTurn, sortedBy } from "../../workspace/lists.ts";
import { pathsOf, prefixOf } from "../../workspace/paths.ts";
import { citeDefinition, citeFile, citeReference, toCite } from "../citations.ts";
import { commandFor, commandForAll } from "../tests/commands.ts";
import { isTestFile } from "../tests/test_files.ts";
import { testAround, testAt } from "../tests/test_functions.ts";
import type { Change } from "./change.ts";
import { type Dependent, dependentsOf, MAX_FILES } from "./dependents.ts";
import { changeOfSubjects, changeOfWorkTree } from "./of_files.ts";
import { type RankedTest, rankTests } from "./rank_tests.ts";

interface ImpactCitation extends Citation {
  group: "changed" | "dependent" | "test";
  /** Of a test file: runs it, from the work dir, in a POSIX shell. */
  command?: string;
}

export interface ImpactOptions extends ResultLimits {
  /** Names and paths. `-` stands for `diff`. */
  subjects?: string[];
  diff?: string;
}

/** This many of each group come first, so that a long group does not push the others out of a short answer. */
const LEADING = { changed: 15, dependent: 15, test: 10 };
/** A command with more test files than this would crowd out the answer. */
const MAX_FILES_IN_COMMAND = 30;

async function changeMeant(resolver: Resolver, { subjects = [], diff }: ImpactOptions): Promise<Change> {
  const { snapshot } = resolver;
  const named = subjects.filter((subject) => subject !== "-");
  if (diff === undefined && named.length < subjects.length) throw new InputError("- needs the text of a diff, in diff");
  if (diff !== undefined && named.length > 0) throw new InputError("give either a diff, or names and paths");
  if (named.length > 0) return changeOfSubjects(resolver, named);
  const repository = await snapshot.openGitRepository();
  if (diff === undefined) return changeOfWorkTree(snapshot, repository);
  const { root } = snapshot.workspace;
  const folder = repository ? root.slice(prefixOf(repository.top).length) : "";
  const change = await (await import("./of_diff.ts")).changeOfDiff(snapshot, diff, folder);
  if (diff.trim() === "") change.notes.push({ kind: "emptyDiff" });
  return change;
}

/** Those that the change names, and all that other code can reach in the files that count as changed all through. */
async function changedDefinitionsOf({ snapshot }: Resolver, change: Change): Promise<DefinitionSite[]> {
  const whole = change.files.filter(({ path, lines }) => !lines && rulesOf(path).family && !isTestFile(path));
  const files = await parseFiles(snapshot, pathsOf(whole.slice(0, MAX_FILES)));
  const reachable = files.flatMap(definitionsOfFile)
    .filter(({ outline, definition }) => !scopesOf(outline, definition.parent).some(isCallable));
  const changed = distinct([...change.definitions, ...reachable]).filter(({ path, outline, definition }) =>
    !isTestFile(path) && !testAt(snapshot, path, outline, definition.nameLine)
  );
  return sortedBy(changed, ({ path }) => roleRank(snapshot, path));
}

async function citeTest(
  resolver: Resolver,
  { path, line, reason, score }: RankedTest,
  best: number,
): Promise<Citation> {
  const { snapshot } = resolver;
  const test = line ? await testAround(resolver, path, line) : undefined;
  const { startLine = 1, endLine = Math.max(1, snapshot.source(path).lineCount), symbol } = test?.definition ?? {};
  const draft = { path, startLine, endLine, symbol, type: "test", score: score / best, reason: `test: ${reason}` };
  const citation = cite(snapshot.source(path), { ...draft, quote: [line ?? 1] });
  return {
    ...citation,
    ...!test && line === undefined && { snippet: "" },
    command: await commandFor(snapshot, path),
  } as Citation;
}

function citeDependent(resolver: Resolver, dependent: Dependent): Promise<Citation> {
  const reason = dependent.proof ? dependent.reason : `${dependent.reason}, by name`;
  return citeReference(resolver, dependent, { type: "reference", reason, primary: false });
}

export async function impact(resolver: Resolver, options: ImpactOptions): Promise<Findings<ImpactCitation>> {
  const { snapshot } = resolver;
  const change = await changeMeant(resolver, options);
  const definitions = await changedDefinitionsOf(resolver, change);
  const reached = await dependentsOf(resolver, change, definitions);
  const tests = await rankTests(resolver, change, definitions, reached);

  const rankOf = (one: Dependent) =>
    one.isBroken ? 0 : 100 * one.distance + 10 * roleRank(snapshot, one.path) + one.confidence;
  const dependents = sortedBy(reached.filter((one) => !one.isInTest || one.isBroken), rankOf);
  const withDefinitions = new Set(pathsOf(definitions));
  const plainFiles = change.files.filter(({ path }) => !withDefinitions.has(path) && !isTestFile(path));

  // Each entry is cited only if it is among the results, since that reads its file.
  const groups: Record<ImpactCitation["group"], (() => Citation | Promise<Citation>)[]> = {
    changed: [
      ...definitions.map((found) => () => citeDefinition(snapshot, found, { reason: "changed" })),
      ...plainFiles.map(({ path, lines }) => () =>
        lines?.length
          ? cite(snapshot.source(path), {
            path,
            startLine: lines[0]!,
            endLine: lines.at(-1),
            type: "match",
            reason: "changed",
          })
          : citeFile(snapshot, path, "changed")
      ),
    ],
    dependent: dependents.map((one) => () => citeDependent(resolver, one)),
    test: tests.map((one) => () => citeTest(resolver, one, tests[0]!.score)),
  };
  const part = (group: ImpactCitation["group"], start: number, end?: number) =>
    groups[group].slice(start, end).map((citeIt) => ({ group, citeIt }));
  const entries = [
    ...(["changed", "dependent", "test"] as const).flatMap((group) => part(group, 0, LEADING[group])),
    ...(["test", "dependent", "changed"] as const).flatMap((group) => part(group, LEADING[group])),
  ];
  const results = await mapInTurn(
    toCite(entries, options),
    async ({ group, citeIt }) => ({ ...await citeIt(), group }),
  );

  const notes: Note[] = [...change.notes];
  const removed = [...change.removedPaths, ...change.removedDefinitions.map(({ definition }) => definition.symbol)];
  if (removed.length > 0) notes.push({ kind: "removed", names: removed });
  if (entries.length > 0) {
    notes.push({
      kind: "impactCounts",
      changed: groups.changed.length,
      dependents: dependents.length,
      tests: tests.length,
    });
  }
  const command = await commandForAll(snapshot, pathsOf(tests.slice(0, MAX_FILES_IN_COMMAND)));
  if (command) notes.push({ kind: "testCommand", command });
  if (command && tests.length > MAX_FILES_IN_COMMAND) notes.push({ kind: "commandCut", limit: MAX_FILES_IN_COMMAND });
  return { results, total: entries.length, notes: resolver.withBudgetNotes(notes) };
}
