/**
 * Makes more cases to fit on from the history of the repositories in case files. A commit's message is the query, and
 * the source that it changed is the gold. Many cases ask about one earlier commit, so the fix is not in the tree.
 *
 *     deno run -A scripts/ranking/derive.ts CLONES CASES.jsonl… > history.jsonl
 *
 * A long message makes a report. The subject of a fix makes a question. Only commits older than every given case of a
 * repository are read, so no given case comes back as a derived one.
 */
import process from "node:process";
import { languageOf } from "../../src/languages/table.ts";
import { isReport } from "../../src/rank/query/report.ts";
import { roleOfPath } from "../../src/workspace/roles.ts";
import { type Case, git, gitDirOf, type Gold, readCases } from "./cases.ts";
import { SOURCES } from "./commits.ts";
import { changesIn, type FileChange, LineHistory } from "./line_history.ts";

/** History is read in stretches of commits, each of which shares the tree before its first commit. */
const COMMITS_PER_TREE = 300;
const TREES_PER_REPOSITORY = 6;
/** A repository gives at most this many cases of each kind, the newest. */
const MAX_CASES = { question: 400, report: 120 };
/** A tree that fewer cases ask about is not worth its index. */
const MIN_CASES_OF_TREE = 15;
const MAX_GOLD_FILES = 2;
const MAX_CHANGED_PLACES = 8;
const MIN_QUESTION_WORDS = 4;
const TRAILER = /^(?:[\w-]+-by|Change-Id|PiperOrigin-RevId):.*$/gim;
/** The `fix(scope):` of a conventional commit, of which the scope is kept. */
const PREFIX = /^(\w+)(?:\(([^)]*)\))?!?:\s*/;
const CHORE = /^(?:chore|docs?|tests?|ci|build|style|bump|merge|revert|release|lint|wip)\b|\btypos?\b|\blint/i;

interface Commit {
  id: string;
  message: string;
  changes: FileChange[];
}

function commitsUpTo(gitDir: string, newest: string): Commit[] {
  const count = `--max-count=${COMMITS_PER_TREE * TREES_PER_REPOSITORY}`;
  const options = ["--no-merges", "--no-renames", "--diff-filter=M", "--unified=0", "--full-index"];
  const log = git(gitDir, ["log", count, ...options, "--format=%x01%H%x02%B%x02", newest, "--", ...SOURCES]);
  return `\n${log}`.split("\n\x01").slice(1).map((entry) => {
    const [id, message, patch = ""] = entry.split("\x02") as [string, string, string?];
    return { id, message: message.replace(TRAILER, "").trim(), changes: changesIn(patch) };
  });
}

function queryOf(message: string): string | undefined {
  if (CHORE.test(message.split("\n")[0]!)) return undefined;
  const text = message.replace(PREFIX, (_, _type, scope = "") => `${scope} `).replace(/ *\(?#\d+\)?/g, "").trim();
  if (isReport(text)) return text;
  const subject = text.split("\n")[0]!;
  return subject.split(/\s+/).length >= MIN_QUESTION_WORDS ? subject : undefined;
}

function casesOf(gitDir: string, repo: string, [base, ...later]: Commit[]): Case[] {
  const listing = git(gitDir, ["ls-tree", "-r", base!.id]).toString();
  const tree = new Map([...listing.matchAll(/^\d+ blob (\w+)\t(.*)$/gm)].map(([, blob, path]) => [path!, blob!]));
  const history = new LineHistory(tree.values());
  return later.flatMap(({ id, message, changes }) => {
    for (const change of changes) history.record(change);
    const query = queryOf(message);
    const sources = changes.filter(({ path }) => languageOf(path) && roleOfPath(path) === "source");
    const isSmall = sources.length <= MAX_GOLD_FILES &&
      sources.every(({ hunks }) => hunks.length <= MAX_CHANGED_PLACES);
    if (!query || sources.length === 0 || !isSmall) return [];
    const gold = sources.map((change): Gold => ({ path: change.path, lines: history.changedLines(change) }));
    // A change to code that is newer than the tree cannot be found in it.
    const isInTree = gold.every(({ path, lines }) => tree.has(path) && lines!.length > 0);
    return isInTree ? { id, repo, commit: base!.id, query, gold, isDerived: true } : [];
  });
}

const [clones, ...caseFiles] = process.argv.slice(2);
if (!clones || caseFiles.length === 0) throw new Error("usage: derive.ts CLONES CASES.jsonl…");
for (const [repo, cases] of Map.groupBy(caseFiles.flatMap(readCases), ({ repo }) => repo)) {
  const gitDir = gitDirOf(clones, repo);
  const timeOf = ({ commit }: Case): number => Number(git(gitDir, ["log", "-1", "--format=%ct", commit]));
  const earliest = cases.map((item) => ({ item, time: timeOf(item) })).sort((a, b) => a.time - b.time)[0]!.item;
  const commits = commitsUpTo(gitDir, earliest.commit).reverse();
  const derived: Case[] = [];
  for (let start = 0; start < commits.length; start += COMMITS_PER_TREE) {
    derived.push(...casesOf(gitDir, repo, commits.slice(start, start + COMMITS_PER_TREE)));
  }
  const byKind = Map.groupBy(derived, ({ query }) => isReport(query) ? "report" as const : "question" as const);
  const newest = [...byKind].flatMap(([kind, items]) => items.slice(-MAX_CASES[kind]));
  for (const items of Map.groupBy(newest, ({ commit }) => commit).values()) {
    if (items.length >= MIN_CASES_OF_TREE) { for (const item of items) console.log(JSON.stringify(item)); }
  }
}
