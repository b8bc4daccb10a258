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
import { roleOfPath } from "../../src/workspace/roles.ts";
import { type Case, git, gitDirOf, type Gold, readCases, type Span } from "./cases.ts";

/** History is read in stretches of commits, each of which shares the tree before its first commit. */
const COMMITS_PER_TREE = 200;
const TREES_PER_REPOSITORY = 8;
const MAX_GOLD_FILES = 2;
const MAX_CHANGED_PLACES = 8;
const MIN_REPORT_WORDS = 30;
const MIN_QUESTION_WORDS = 4;
const TRAILER = /^(?:[\w-]+-by|Change-Id|PiperOrigin-RevId):.*$/gim;
/** The `fix(scope):` of a conventional commit, of which the scope is kept. */
const PREFIX = /^(\w+)(?:\(([^)]*)\))?!?:\s*/;
const CHORE = /^(?:chore|docs?|tests?|ci|build|style|bump|merge|revert|release|lint|wip)\b|\btypos?\b|\blint/i;

interface Commit {
  id: string;
  message: string;
  /** The blob that each changed file had before. */
  blobs: Map<string, string>;
}

function commitsUpTo(gitDir: string, newest: string): Commit[] {
  const count = `--max-count=${COMMITS_PER_TREE * TREES_PER_REPOSITORY}`;
  const options = ["--no-merges", "--no-renames", "--raw", "--no-abbrev", "--format=%x01%H%x02%B%x02"];
  return git(gitDir, ["log", count, ...options, newest]).toString().split("\x01").slice(1).map((entry) => {
    const [id, message, changes] = entry.split("\x02") as [string, string, string];
    const blobs = new Map([...changes.matchAll(/^:\d+ \d+ (\w+) .*\t(.*)$/gm)].map(([, blob, path]) => [path!, blob!]));
    return { id, message: message.replace(TRAILER, "").trim(), blobs };
  });
}

function queryOf(message: string): string | undefined {
  if (CHORE.test(message.split("\n")[0]!)) return undefined;
  const text = message.replace(PREFIX, (_, _type, scope = "") => `${scope} `).replace(/ *\(?#\d+\)?/g, "").trim();
  if (text.split(/\s+/).length >= MIN_REPORT_WORDS) return text;
  const subject = text.split("\n")[0]!;
  return subject.split(/\s+/).length >= MIN_QUESTION_WORDS ? subject : undefined;
}

/** The lines of the old file that the commit replaced, or after which it added others. */
function changedLines(gitDir: string, id: string, path: string): Span[] {
  const diff = git(gitDir, ["show", "--format=", "--unified=0", id, "--", path]).toString();
  return [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)].map(([, start, count = "1"]): Span => {
    const first = Math.max(1, Number(start));
    return [first, first + Math.max(0, Number(count) - 1)];
  });
}

function casesOf(gitDir: string, repo: string, [base, ...later]: Commit[]): Case[] {
  const listing = git(gitDir, ["ls-tree", "-r", base!.id]).toString();
  const tree = new Map([...listing.matchAll(/^\d+ blob (\w+)\t(.*)$/gm)].map(([, blob, path]) => [path!, blob!]));
  return later.flatMap(({ id, message, blobs }) => {
    const query = queryOf(message);
    const paths = [...blobs.keys()].filter((path) => languageOf(path) && roleOfPath(path) === "source");
    if (!query || paths.length === 0 || paths.length > MAX_GOLD_FILES || !paths.every((path) => tree.has(path))) {
      return [];
    }
    // Line numbers hold only where the file has not changed since the tree.
    const gold = paths.map((path): Gold =>
      tree.get(path) === blobs.get(path) ? { path, lines: changedLines(gitDir, id, path) } : { path }
    );
    return gold.some(({ lines = [] }) => lines.length > MAX_CHANGED_PLACES)
      ? []
      : { id, repo, commit: base!.id, query, gold };
  });
}

const [clones, ...caseFiles] = process.argv.slice(2);
if (!clones || caseFiles.length === 0) throw new Error("usage: derive.ts CLONES CASES.jsonl…");
for (const [repo, cases] of Map.groupBy(caseFiles.flatMap(readCases), ({ repo }) => repo)) {
  const gitDir = gitDirOf(clones, repo);
  const timeOf = ({ commit }: Case): number => Number(git(gitDir, ["log", "-1", "--format=%ct", commit]));
  const earliest = cases.map((item) => ({ item, time: timeOf(item) })).sort((a, b) => a.time - b.time)[0]!.item;
  const commits = commitsUpTo(gitDir, earliest.commit).reverse();
  for (let start = 0; start < commits.length; start += COMMITS_PER_TREE) {
    for (const item of casesOf(gitDir, repo, commits.slice(start, start + COMMITS_PER_TREE))) {
      console.log(JSON.stringify(item));
    }
  }
}
