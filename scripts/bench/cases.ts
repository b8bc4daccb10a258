/** The operations that are timed: what fastcontext is asked for a sample, and what each peer is asked in its place. */
import { extensionOf, parentOf, stemOf } from "../../src/workspace/paths.ts";
import type { Sample } from "./samples.ts";

/** An operation and its one positional argument. */
export type Question = [operation: string, argument: string];

export interface Case {
  name: string;
  ask(sample: Sample): Question;
  /** The default is a search for the sample's name, which is where an agent with ripgrep alone would start. */
  ripgrep?(sample: Sample): string[];
  /** Whether ripgrep must give the same answer. */
  isSameAsRipgrep?: true;
  codegraph?(sample: Sample): Question;
  /** Each interface gets a question that none was asked before, so it may have to parse. */
  isAlwaysNew?: true;
  /** MCP cuts an answer this long short, so its time would flatter. */
  isLong?: true;
}

const AUDIT_TOPICS = ["shell", "eval", "deserialization", "sql", "hash", "tls", "html"];

function explore(name: string, queryOf: (sample: Sample) => string): Case {
  const ask = (sample: Sample): Question => ["explore", queryOf(sample)];
  return { name, ask, codegraph: ask };
}

function grep(name: string, patternOf: (sample: Sample) => string): Case {
  return {
    name,
    ask: (sample) => ["grep", patternOf(sample)],
    ripgrep: (sample) => ["-n", "-e", patternOf(sample)],
    isSameAsRipgrep: true,
  };
}

function globOf({ path }: Sample): string {
  return `**/${/^[\p{L}\d]{0,3}/u.exec(stemOf(path))}*.${extensionOf(path)}`;
}

export const SHORT_EXPLORE: Case = explore("explore", ({ question }) => question);
export const SELECTIVE_GREP: Case = grep("grep", ({ name }) => name);

export const CASES: Case[] = [
  SHORT_EXPLORE,
  { ...SHORT_EXPLORE, name: "explore-new", isAlwaysNew: true },
  explore("explore-long", ({ report }) => report),
  SELECTIVE_GREP,
  grep("grep-regex", ({ name }) => `\\w+${name.slice(2)}\\(`),
  { ...grep("grep-unnarrowable", ({ shape }) => shape), isLong: true },
  {
    name: "glob",
    ask: (sample) => ["glob", globOf(sample)],
    ripgrep: (sample) => ["--files", "-g", globOf(sample)],
    isSameAsRipgrep: true,
  },
  {
    name: "read",
    ask: ({ path, line }) => ["read", `${path}:${line}-${line + 40}`],
    ripgrep: ({ path, line }) => ["-n", "-m", `${line + 40}`, "", path],
  },
  { name: "def", ask: ({ name }) => ["def", name], codegraph: ({ name }) => ["node", name] },
  { name: "callers", ask: ({ name }) => ["callers", name], codegraph: ({ name }) => ["callers", name] },
  { name: "importers", ask: ({ path }) => ["importers", path], codegraph: ({ path }) => ["node", path] },
  { name: "tests", ask: ({ name }) => ["tests", name], codegraph: ({ path }) => ["affected", path] },
  { name: "audit", ask: ({ number }) => ["audit", AUDIT_TOPICS[number % AUDIT_TOPICS.length]!] },
  { name: "map", ask: ({ path }) => ["map", parentOf(parentOf(path)) || "."] },
];
