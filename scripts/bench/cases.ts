/** The work that is timed: what fastcontext is asked, and what each peer is asked in its place. */
import type { Operation } from "../../src/core/operation.ts";
import { OPERATIONS } from "../../src/core/table.ts";
import { extensionOf, parentOf, stemOf } from "../../src/workspace/paths.ts";
import type { Bench } from "./bench.ts";
import { PATTERN_WORK_PREFIX, Work } from "./results.ts";
import type { Sample } from "./samples.ts";

/** One question, as the words of a command line for each program. */
export interface Question {
  ours: string[];
  ripgrep: string[];
  /** Whether ripgrep must give the same answer. */
  isSameAsRipgrep?: true;
  codegraph?: string[];
}

export interface Case {
  /** The name for `--only`. */
  key: string;
  work: string;
  questions(bench: Bench): Question[];
  /** MCP cuts an answer this long short, so its time would flatter. */
  isLong?: true;
}

/** New questions differ much in what they must parse, so they get this many times the rounds of other work. */
const QUESTIONS_PER_ROUND = 3;
const AUDIT_TOPICS = ["shell", "eval", "deserialization", "sql", "hash", "tls", "html"];
/** These have cases of their own, here or among the builds and the agent's turn, or read no tree. */
const TIMED_OTHERWISE = new Set(["explore", "grep", "glob", "index", "agent", "clean", "query-type"]);

/** A search for a name is where an agent with ripgrep alone would start. */
export function searchForName({ name }: Sample): string[] {
  return ["-n", "-e", name];
}

function drawn(key: string, work: string, questionOf: (sample: Sample) => Question): Case {
  return { key, work, questions: ({ corpus, rounds }) => corpus.samples.take(rounds).map(questionOf) };
}

export function exploreQuestion(sample: Sample, query = sample.question): Question {
  const words = ["explore", "--", query];
  return { ours: words, codegraph: words, ripgrep: searchForName(sample) };
}

/** Unlike ripgrep, fastcontext always prints paths and line numbers. */
export function grepQuestion(...words: string[]): Question {
  return { ours: ["grep", ...words], ripgrep: ["-H", "-n", ...words], isSameAsRipgrep: true };
}

function globQuestion({ path }: Sample): Question {
  const glob = `**/${/^[\p{L}\d]{0,3}/u.exec(stemOf(path))}*.${extensionOf(path)}`;
  return { ours: ["glob", glob], ripgrep: ["--files", "-g", glob], isSameAsRipgrep: true };
}

function newQuestions({ corpus, given, rounds }: Bench): Question[] {
  const count = Math.min(rounds * QUESTIONS_PER_ROUND, given.questions.length || Infinity);
  return corpus.samples.take(count).map((sample, i) => exploreQuestion(sample, given.questions[i]));
}

/** The arguments of the operations that take something other than a function's name or a file's path. */
const ARGUMENTS: Record<string, (sample: Sample) => string[]> = {
  read: ({ path, line }) => [`${path}:${line}-${line + 40}`],
  trace: ({ name, callee }) => [name, callee],
  subtypes: ({ type }) => [type],
  audit: ({ number }) => [AUDIT_TOPICS[number % AUDIT_TOPICS.length]!],
  map: ({ path }) => [parentOf(parentOf(path)) || "."],
  routes: () => [],
  status: () => [],
};

const CODEGRAPH: Record<string, (sample: Sample) => string[]> = {
  def: ({ name }) => ["node", name],
  callers: ({ name }) => ["callers", name],
  callees: ({ name }) => ["callees", name],
  impact: ({ name }) => ["impact", name],
  importers: ({ path }) => ["node", path],
  tests: ({ path }) => ["affected", path],
};

function caseOf({ name, parameters }: Operation): Case {
  const takesPath = parameters.find(({ positional }) => positional)?.name === "path";
  const questionOf = (sample: Sample): Question => ({
    ours: [name, ...ARGUMENTS[name]?.(sample) ?? [takesPath ? sample.path : sample.name]],
    ripgrep: name === "read" ? ["-n", "-m", `${sample.line + 40}`, "", sample.path] : searchForName(sample),
    codegraph: CODEGRAPH[name]?.(sample),
  });
  return {
    key: name,
    work: name,
    questions: (bench) => bench.corpus.samples.take(bench.operationRounds).map(questionOf),
  };
}

/** New questions come first, while nothing has been parsed for other work. */
export function casesFor(patterns: string[]): Case[] {
  return [
    { key: "explore", work: Work.NEW_QUESTION, questions: newQuestions },
    drawn("explore-long", "explore, a new bug report", (sample) => exploreQuestion(sample, sample.report)),
    {
      key: "grep-real",
      work: Work.REAL_GREPS,
      questions: ({ given }) => given.greps.map((words) => grepQuestion(...words)),
    },
    drawn("grep", "grep for a name", ({ name }) => grepQuestion("-e", name)),
    drawn("grep-regex", "grep for a regex", ({ name }) => grepQuestion("-e", `\\w+${name.slice(2)}\\(`)),
    ...patterns.map((pattern) =>
      drawn("grep-regex", `${PATTERN_WORK_PREFIX}${pattern}\``, () => grepQuestion("-e", pattern))
    ),
    { ...drawn("grep-unnarrowable", Work.UNNARROWABLE, ({ shape }) => grepQuestion("-e", shape)), isLong: true },
    drawn("glob", "glob for a name", globQuestion),
    ...OPERATIONS.filter(({ name }) => !TIMED_OTHERWISE.has(name)).map(caseOf),
  ];
}
