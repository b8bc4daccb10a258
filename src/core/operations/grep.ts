/** The rows that find text and files as they are spelled: grep and glob. */
import { BYTES_PER_TOKEN } from "../../report/tokens.ts";
import type { GlobQuery } from "../../search/glob.ts";
import type { GrepAnswer } from "../../search/grep_output.ts";
import type { Page } from "../../search/printer.ts";
import type { GrepQuery } from "../../search/query.ts";
import type { Answer } from "../../workspace/answer.ts";
import { hasResults } from "../citing.ts";
import type { Operation, Output } from "../operation.ts";
import { JSON_OUTPUT, LIMITS, type Limits, NO_CACHE, type Parameter } from "../parameters.ts";

export interface GrepOptions extends Omit<GrepQuery, "patterns">, Limits {
  /** Patterns, of which any may match. With these, `pattern` is one more path. */
  regexp?: string[];
  /** Lines are always numbered. */
  lineNumber?: boolean;
}

export type GlobOptions = Omit<GlobQuery, "pattern"> & Limits;

function flag(short: string, name: string, description: string): Parameter {
  return { name, short, type: "boolean", description };
}

const NO_IGNORE: Parameter = {
  name: "noIgnore",
  type: "boolean",
  description: "take in ignored files, dependencies and version-control folders",
};

export function pageOf(output: Output, { maxResults, maxTokens }: Limits): Page {
  const maxBytes = maxTokens && maxTokens * BYTES_PER_TOKEN;
  return { write: (text) => output.write(text), note: (text) => output.note(text), maxResults, maxBytes };
}

function queryOf({ pattern, regexp = [], paths = [], ...options }: { pattern?: string } & GrepOptions): GrepQuery {
  const first = pattern === undefined ? [] : [pattern];
  if (regexp.length === 0) return { ...options, patterns: first, paths };
  return { ...options, patterns: regexp, paths: [...first, ...paths] };
}

export const grep: Operation<{ pattern?: string } & GrepOptions, GrepAnswer> = {
  name: "grep",
  summary: "print the lines that match a regex, as path:line:text",
  details: [
    "The syntax and the options are ripgrep's. Paths are relative to the work dir. Notes go to stderr.",
    "",
    "Examples:",
    "  fastcontext grep -w -t py get_or_create",
    "  fastcontext grep -i -C 2 'retry|back.?off' src -g '!*_test.go'",
  ],
  parameters: [
    { name: "pattern", type: "string", positional: true, description: "a regex in ripgrep's syntax" },
    {
      name: "paths",
      type: "strings",
      positional: true,
      placeholder: "PATH",
      description: "files or folders to search",
    },
    {
      name: "regexp",
      short: "e",
      type: "strings",
      placeholder: "PATTERN",
      description: "a pattern, which may be repeated; every other argument is then a path",
    },
    flag("i", "ignoreCase", "ignore letter case"),
    flag("S", "smartCase", "ignore letter case unless the pattern has a capital"),
    flag("w", "wordRegexp", "match only whole words"),
    flag("F", "fixedStrings", "take the pattern as literal text"),
    flag("v", "invertMatch", "give the lines that do not match"),
    flag("U", "multiline", "let a match span lines"),
    flag("n", "lineNumber", "number the lines (the default)"),
    flag("l", "filesWithMatches", "give only the paths of the files that match"),
    flag("c", "count", "give the number of matching lines in each file"),
    flag("o", "onlyMatching", "give each match instead of its line"),
    { name: "maxCount", short: "m", type: "number", description: "the most matching lines of each file" },
    { name: "afterContext", short: "A", type: "number", description: "lines to show after each match" },
    { name: "beforeContext", short: "B", type: "number", description: "lines to show before each match" },
    { name: "context", short: "C", type: "number", description: "lines to show on both sides of each match" },
    { name: "glob", short: "g", type: "strings", description: "search only files that match; with ! first, skip them" },
    { name: "type", short: "t", type: "strings", description: "search only files of a type, such as py, ts or rust" },
    NO_IGNORE,
    ...LIMITS,
    JSON_OUTPUT,
    NO_CACHE,
  ],
  isFound: hasResults,
  run: async (index, args, task) =>
    (await import("../../search/grep_output.ts")).grepAnswer(index, queryOf(args), task, args.maxResults),
  print: async (index, args, task, output) =>
    (await import("../../search/grep_output.ts")).printGrep(index, queryOf(args), task, pageOf(output, args)),
};

export const glob: Operation<{ pattern: string } & GlobOptions, Answer> = {
  name: "glob",
  summary: "list the files whose paths match a glob",
  details: [
    "A pattern without a / matches names at any depth.",
    "",
    "Example:",
    "  fastcontext glob 'src/**/*.{ts,tsx}'",
  ],
  parameters: [
    {
      name: "pattern",
      type: "string",
      positional: true,
      required: true,
      description: "with *, ?, [a-z], {a,b} and **",
    },
    { name: "directory", type: "string", positional: true, description: "the folder in which the pattern holds" },
    NO_IGNORE,
    ...LIMITS,
    JSON_OUTPUT,
    NO_CACHE,
  ],
  isFound: hasResults,
  run: async (index, args, task) =>
    (await import("../../search/glob_output.ts")).globAnswer(index, args, task, args.maxResults),
  print: async (index, args, task, output) =>
    (await import("../../search/glob_output.ts")).printGlob(index, args, task, pageOf(output, args)),
};
