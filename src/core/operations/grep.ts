/** The rows that find text and files as they are spelled: grep and glob. */
import type { Index } from "../../index/index.ts";
import { BYTES_PER_TOKEN } from "../../result/budget.ts";
import type { GlobQuery } from "../../search/glob.ts";
import type { GrepAnswer } from "../../search/output/grep_output.ts";
import type { Page } from "../../result/printer.ts";
import type { GrepQuery } from "../../search/query.ts";
import type { Answer } from "../../result/answer.ts";
import type { Task } from "../../workspace/task.ts";
import { hasResults } from "../citing.ts";
import type { Operation, Output } from "../operation.ts";
import {
  flag,
  JSON_OUTPUT,
  LIMITS,
  type Limits,
  NO_CACHE,
  option,
  type Parameter,
  positional,
  REQUIRED,
} from "../parameters.ts";

export interface GrepOptions extends Omit<GrepQuery, "patterns">, Limits {
  /** Patterns, of which any may match. With these, `pattern` is one more path. */
  regexp?: string[];
  /** Give each match inside its function, or the block around it: source first, within `maxTokens`. */
  functionContext?: boolean;
  /** Show that context only if there are few matches and no other option shapes the output. */
  autoContext?: boolean;
  /** Lines are numbered by default. */
  lineNumber?: boolean;
  /** Print the file types instead of searching. */
  typeList?: boolean;
}

export type GlobOptions = Omit<GlobQuery, "pattern"> & Limits;

const GLOB = { placeholder: "GLOB" };
const SORT_KEY = { placeholder: "KEY", choices: ["path", "modified", "none"] };

const NO_IGNORE: Parameter = flag("noIgnore", "take in ignored files, dependencies and version-control folders");

export function pageOf(output: Output, { maxResults, maxTokens }: Limits): Page {
  const maxBytes = maxTokens && maxTokens * BYTES_PER_TOKEN;
  return { ...output, maxResults, maxBytes };
}

export function queryOf(
  { pattern, regexp = [], paths = [], ...options }: { pattern?: string } & GrepOptions,
): GrepQuery {
  const first = pattern === undefined ? [] : [pattern];
  if (regexp.length === 0 && !options.files) return { ...options, patterns: first, paths };
  return { ...options, patterns: regexp, paths: [...first, ...paths] };
}

/** The options that print no matching lines, and the other options that shape the output. */
const WITHOUT_LINES = ["filesWithMatches", "filesWithoutMatch", "files", "count", "countMatches", "quiet"] as const;
const SHAPING =
  ("invertMatch onlyMatching replace afterContext beforeContext context heading noFilename noLineNumber column " +
    "vimgrep trim maxColumns null sort sortr").split(" ") as (keyof GrepOptions)[];

/** Undefined where the options, or the number of matches, call for plain lines. */
async function tryInContext(
  index: Index,
  args: { pattern?: string } & GrepOptions,
  task: Task,
): Promise<Answer | undefined> {
  const isGiven = (name: keyof GrepOptions): boolean => args[name] !== undefined && args[name] !== false;
  const isWanted = args.functionContext ?? (args.autoContext && !SHAPING.some(isGiven));
  if (!isWanted || WITHOUT_LINES.some(isGiven)) return undefined;
  const { answerInContext } = await import("./grep_context.ts");
  return answerInContext(index, queryOf(args), { ...args, isOptional: !args.functionContext }, task);
}

export const grep: Operation<{ pattern?: string } & GrepOptions, GrepAnswer> = {
  name: "grep",
  summary: "print the lines that match a regex, as path:line:text",
  details: [
    "The syntax and the options are ripgrep's, with -s, -u, -H, -P, --hidden, --color and the like.",
    "GNU grep's -r, -h and -NUM work too. Paths are relative to the work dir, and - is stdin. Notes go to stderr.",
    "",
    "Examples:",
    "  fastcontext grep -w -t py get_or_create",
    "  fastcontext grep -W 'raise ValidationError' src",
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
    flag("i ignoreCase", "ignore letter case"),
    flag("S smartCase", "ignore letter case unless the pattern has a capital"),
    flag("w wordRegexp", "match only whole words"),
    flag("x lineRegexp", "match only whole lines"),
    flag("F fixedStrings", "take the pattern as literal text"),
    flag("G basicRegexp", "read the pattern as GNU grep does"),
    flag("E extendedRegexp", "read the pattern as GNU grep -E does"),
    flag("v invertMatch", "give the lines that do not match"),
    flag("U multiline", "let a match span lines"),
    flag("multilineDotall", "with -U, let a dot match a line end"),

    flag("W functionContext", "give each match inside its function, source first, in 2,000 tokens by default"),
    flag("autoContext", "do so if at most 10 lines match and no other option shapes the output"),
    flag("l filesWithMatches", "give only the paths of the files that match"),
    flag("filesWithoutMatch", "give only the paths of the files that do not"),
    flag("files", "give the paths of the files that would be searched; it takes no pattern"),
    flag("c count", "give the number of matching lines in each file"),
    flag("countMatches", "give the number of matches in each file"),
    flag("includeZero", "give counts of 0 too"),
    flag("o onlyMatching", "give each match instead of its line"),
    option("replace", "string", "print this in place of each match; $1 is its first group", { placeholder: "TEXT" }),
    flag("q quiet", "print nothing; the exit status tells whether there is a match"),
    option("m maxCount", "number", "the most matching lines of each file"),
    option("A afterContext", "number", "lines to show after each match"),
    option("B beforeContext", "number", "lines to show before each match"),
    option("C context", "number", "lines to show on both sides of each match"),

    flag("n lineNumber", "number the lines (the default)"),
    flag("N noLineNumber", "leave out line numbers"),
    flag("I noFilename", "leave out paths"),
    flag("heading", "print a path once, above its lines"),
    flag("column", "print the column of the first match"),
    flag("vimgrep", "print a line once for each match, with its column"),
    flag("trim", "leave out indentation"),
    flag("0 null", "end each path with a NUL"),
    option("M maxColumns", "number", "omit the lines that are longer than this many bytes"),
    flag("maxColumnsPreview", "show the start of such lines"),
    option("sort", "string", "the order of the files", SORT_KEY),
    option("sortr", "string", "the same, descending", SORT_KEY),

    option("g glob", "strings", "search only files that match; with ! first, skip them"),
    option("iglob", "strings", "the same, ignoring letter case", GLOB),
    option("t type", "strings", "search only files of a type, such as py, ts or rust"),
    option("T typeNot", "strings", "skip files of a type", { placeholder: "TYPE" }),
    flag("typeList", "print the file types"),
    option("include", "strings", "search only files that match, even among named ones", GLOB),
    option("exclude", "strings", "skip files that match", GLOB),
    option("excludeDir", "strings", "skip folders that match", GLOB),
    option("d maxDepth", "number", "the most levels to go below a folder"),
    option("maxFilesize", "string", "skip files over a size, such as 200K", { placeholder: "SIZE" }),
    option("binaryFiles", "string", "what to do with binary files", {
      placeholder: "MODE",
      choices: ["binary", "text", "without-match"],
    }),
    option("input", "string", "the text that the path - stands for, in place of stdin", { placeholder: "TEXT" }),
    NO_IGNORE,
    ...LIMITS,
    JSON_OUTPUT,
    NO_CACHE,
  ],
  isFound: hasResults,
  async run(index, args, given) {
    const task = { ...given, query: Symbol() };
    return await tryInContext(index, args, task) ??
      (await import("../../search/output/grep_output.ts")).grepAnswer(index, queryOf(args), task, args.maxResults);
  },
  async print(index, args, given, output) {
    const task = { ...given, query: Symbol() };
    if (args.typeList) {
      await output.write((await import("../../search/files/file_types.ts")).listTypes());
      return true;
    }
    const answer = await tryInContext(index, args, task);
    if (answer) return (await import("./grep_context.ts")).printInContext(answer, output);
    return (await import("../../search/output/grep_output.ts")).printGrep(
      index,
      queryOf(args),
      task,
      pageOf(output, args),
    );
  },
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
    positional("pattern", "string", "with *, ?, [a-z], {a,b} and **", REQUIRED),
    positional("directory", "string", "the folder in which the pattern holds"),
    NO_IGNORE,
    ...LIMITS,
    JSON_OUTPUT,
    NO_CACHE,
  ],
  isFound: hasResults,
  run: async (index, args, task) =>
    (await import("../../search/output/glob_output.ts")).globAnswer(index, args, task, args.maxResults),
  print: async (index, args, task, output) =>
    (await import("../../search/output/glob_output.ts")).printGlob(index, args, task, pageOf(output, args)),
};
