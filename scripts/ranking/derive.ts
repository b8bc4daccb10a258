/**
 * Makes more cases to fit on from the history of the repositories in case files: a commit's message is the query, and
 * the source files that it changed are the gold. All ask about one earlier commit, so the fix is not in the tree.
 *
 *     deno run -A scripts/ranking/derive.ts CLONES CASES.jsonl… > history.jsonl
 */
import process from "node:process";
import { languageOf } from "../../src/syntax/languages.ts";
import { roleOfPath } from "../../src/workspace/roles.ts";
import { type Case, git, gitDirOf, readCases } from "./cases.ts";

const COMMITS_READ = 1500;
const CASES_PER_REPOSITORY = 120;
const MAX_GOLD_FILES = 2;
const MIN_WORDS = 30;
const TRAILER = /^(?:[\w-]+-by|Change-Id|PiperOrigin-RevId):.*$/gim;

function casesAfter(gitDir: string, { repo, commit }: Case): Case[] {
  const tree = new Set(git(gitDir, ["ls-tree", "-r", "--name-only", commit]).toString().split("\n"));
  const format = "--format=%x01%H%x02%B%x02";
  const log = git(gitDir, [
    "log",
    "--reverse",
    "--no-merges",
    "--no-renames",
    "--name-only",
    format,
    `${commit}..HEAD`,
  ]);
  return log.toString().split("\x01").slice(1, COMMITS_READ).flatMap((entry) => {
    const [id, message, changed] = entry.split("\x02") as [string, string, string];
    const query = message.replace(TRAILER, "").trim();
    const paths = changed.split("\n").filter((path) => languageOf(path) && roleOfPath(path) === "source");
    const isUsable = paths.length > 0 && paths.length <= MAX_GOLD_FILES && paths.every((path) => tree.has(path));
    return isUsable && query.split(/\s+/).length >= MIN_WORDS
      ? { id, repo, commit, query, gold: paths.map((path) => ({ path })) }
      : [];
  }).slice(0, CASES_PER_REPOSITORY);
}

const [clones, ...caseFiles] = process.argv.slice(2);
if (!clones || caseFiles.length === 0) throw new Error("usage: derive.ts CLONES CASES.jsonl…");
for (const [repo, cases] of Map.groupBy(caseFiles.flatMap(readCases), ({ repo }) => repo)) {
  const gitDir = gitDirOf(clones, repo);
  const timeOf = ({ commit }: Case): number => Number(git(gitDir, ["log", "-1", "--format=%ct", commit]));
  const earliest = cases.map((item) => ({ item, time: timeOf(item) })).sort((a, b) => a.time - b.time)[0]!.item;
  for (const item of casesAfter(gitDir, earliest)) console.log(JSON.stringify(item));
}
