/** `tests`: the tests that cover a definition or a file, direct ones first, with the command that runs each. */
import type { Snapshot } from "../../index/snapshot.ts";
import { isEntry, languageOf } from "../../languages/table.ts";
import type { ResultLimits } from "../../resolve/budget.ts";
import { unknownNameNote } from "../../resolve/definitions/near_names.ts";
import { findSubject } from "../../resolve/definitions/subject.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { ownersOf } from "../../resolve/symbols.ts";
import { type Citation, cite, type Findings } from "../../result/answer.ts";
import type { Note } from "../../result/notes.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { extensionOf, nameOf, parentOf, realPathOf, stemOf } from "../../workspace/paths.ts";
import { toCite } from "../citations.ts";
import { commandFor } from "./commands.ts";
import { Coverage, type CoveringTest } from "./coverage.ts";
import { isNamedAfter } from "./trust.ts";

interface TestCitation extends Citation {
  /** Runs the test, from the work dir, in a POSIX shell. */
  command?: string;
}

const MAX_PRIMARY = 3;
/** An answer with this many tests gets no note that there may be more. */
const MANY_TESTS = 10;
const LINK_PENALTY = { resolved: 0, name: 0.06, request: 0.03, mention: 0.15, fileName: 0.4 };

/** The first of `subjects` is the name or the file's stem, and the others are what owns it. */
function scoreOf({ test, through, link }: CoveringTest, [subject = "", ...owners]: string[]): number {
  const nearness = through.length === 0 ? 0.8 : 0.5 - 0.15 * through.length;
  const naming = (isNamedAfter(test.path, subject) ? 0.12 : 0) +
    (isNamedAfter(test.definition.symbol, subject) ? 0.05 : 0) +
    (owners.some((owner) => isNamedAfter(test.path, owner)) ? 0.03 : 0);
  const breadth = test.definition.kind === "class" ? 0.04 : 0;
  return Math.round(1000 * (nearness + naming - breadth - LINK_PENALTY[link])) / 1000;
}

function reasonOf({ through, link, name }: CoveringTest): string {
  if (link === "fileName") return `named after ${name}`;
  if (link === "request") return `requests ${name}`;
  if (link === "mention") return `names ${name}`;
  return `${through.length > 0 ? `through ${through.join(", ")}` : "direct"}${link === "name" ? ", by name" : ""}`;
}

export function isPath(snapshot: Snapshot, subject: string): boolean {
  if (snapshot.has(subject)) return true;
  // An ignored file, or a link out of the work dir, is for the path guard to judge.
  if (extensionOf(subject) !== "" && realPathOf(snapshot.workspace.absolute(subject)) !== undefined) return true;
  return !/\.\w+:/.test(subject) && subject.includes("/") &&
    (languageOf(subject) !== undefined || snapshot.hasFolder(subject.replace(/\/$/, "")));
}

/** `subjects` are as for `scoreOf`. */
async function findingsOf(
  resolver: Resolver,
  coverage: Coverage,
  subjects: string[],
  written: string,
  limits: ResultLimits,
): Promise<Findings> {
  const { snapshot } = resolver;
  const notes: Note[] = [];
  const scored = [...coverage.covers.values()].map((cover) => ({ ...cover, score: scoreOf(cover, subjects) }));
  const covers = sortedBy(scored, ({ score, test, line }) => [-score, test.path, line]);
  const cited = await Promise.all(
    toCite(covers, limits).map(async (cover, i): Promise<TestCitation> => {
      const { test: { path, definition: { startLine, endLine, nameLine, symbol } }, line, score } = cover;
      const draft = { path, startLine, endLine, symbol, type: "test", score, reason: reasonOf(cover) };
      const citation = cite(snapshot.source(path), { ...draft, primary: i < MAX_PRIMARY, quote: [line, nameLine] });
      return { ...citation, command: await commandFor(snapshot, path, cover.test) };
    }),
  );
  // A file may use the subject outside any test function, as a script or a fixture does.
  const covered = new Set(covers.map(({ test }) => test.path));
  const files = [...coverage.files].filter(([path]) => !covered.has(path));
  const citedFiles = await Promise.all(
    toCite(files, limits).map(async ([path, startLine]): Promise<TestCitation> => ({
      ...cite(snapshot.source(path), { path, startLine, type: "reference", score: 0.1, reason: "test file" }),
      command: await commandFor(snapshot, path),
    })),
  );

  const results = [...cited, ...cited.length === covers.length ? citedFiles : []];
  const [first] = results;
  const isOneFile = covers.length > 1 && covers[1]!.test.path === first!.path;
  const command = isOneFile ? await commandFor(snapshot, first!.path) : first?.command;
  if (command) notes.push({ kind: "testCommand", command });
  if (results.length === 0) notes.push({ kind: "noTest", name: written.trim() });
  if (coverage.isPartial && covers.length < MANY_TESTS) notes.push({ kind: "callersNotFollowed" });
  return { results, total: covers.length + files.length, notes: resolver.withBudgetNotes(notes) };
}

export async function testsOfFile(resolver: Resolver, named: string, limits: ResultLimits = {}): Promise<Findings> {
  const { snapshot } = resolver;
  const path = snapshot.locateFile(named);
  const coverage = new Coverage(resolver);
  await coverage.ofFile(path);
  const folder = nameOf(parentOf(path));
  return findingsOf(resolver, coverage, isEntry(path) ? [folder] : [stemOf(path), folder], named, limits);
}

export async function testsOfName(resolver: Resolver, written: string, limits: ResultLimits = {}): Promise<Findings> {
  const { notes, ...subject } = await findSubject(resolver, written);
  const [best] = subject.definitions;
  if (!best) return { results: [], notes: resolver.withBudgetNotes([await unknownNameNote(resolver, written)]) };
  const coverage = new Coverage(resolver);
  await coverage.ofSubject(subject);
  const subjects = [subject.name, stemOf(best.path), ...ownersOf(best.definition)];
  const findings = await findingsOf(resolver, coverage, subjects, written, limits);
  return { ...findings, notes: [...notes, ...findings.notes] };
}

export function tests(resolver: Resolver, subject: string, limits: ResultLimits = {}): Promise<Findings> {
  return (isPath(resolver.snapshot, subject) ? testsOfFile : testsOfName)(resolver, subject, limits);
}
