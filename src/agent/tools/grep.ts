/** The `Grep` tool, whose output has ripgrep's heading layout. */
import { Grep } from "../../search/grep.ts";
import type { FileMatches, FoundLine, GrepQuery } from "../../search/query.ts";
import { windowOf } from "../../result/answer.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { counted } from "../../workspace/text.ts";
import type { VisibleFiles } from "../files.ts";
import { emptyOutput, type Row, type ToolOutput } from "../output.ts";
import type { Tool } from "../tool.ts";

interface GrepArguments {
  pattern: string;
  path?: string;
  glob?: string;
  type?: string;
  output_mode?: "content" | "files_with_matches" | "count";
  "-A"?: number;
  "-B"?: number;
  "-C"?: number;
  "-n"?: boolean;
  "-i"?: boolean;
  multiline?: boolean;
  head_limit?: number;
}

const MAX_LINES = 100;
const MAX_LINE_CHARS = 500;
const DEFAULT_CONTEXT = 3;
/** Each attempt to fit the output keeps this share of the context, rounded down: 3, 2, 1 and then 0 lines. */
const CONTEXT_STEP = 0.8;

/** How many lines to show before and after each match. */
interface Context {
  before: number;
  after: number;
}

/** What a search found. */
interface Found {
  /** The first files with matches: at least enough to fill the output. */
  first: FileMatches[];
  /** The size of the whole result, in words. */
  total: string;
}

function contextOf(args: GrepArguments): Context {
  const both = args["-C"] ?? (args["-A"] === undefined && args["-B"] === undefined ? DEFAULT_CONTEXT : 0);
  return { before: Math.min(args["-B"] ?? both, MAX_LINES), after: Math.min(args["-A"] ?? both, MAX_LINES) };
}

function queryOf(
  files: VisibleFiles,
  { pattern, path = "", glob, type, multiline, ...args }: GrepArguments,
): GrepQuery {
  return {
    patterns: [multiline ? `(?s)${pattern}` : pattern],
    paths: [files.locate(path).path],
    glob: glob ? [glob] : [],
    type: type ? [type] : [],
    ignoreCase: args["-i"],
    multiline,
  };
}

/** Stops as soon as there are more than `limit` matches. */
async function search(
  files: VisibleFiles,
  query: GrepQuery,
  limit: number,
  signal: AbortSignal,
): Promise<FileMatches[]> {
  const found: FileMatches[] = [];
  for await (const file of new Grep(files.frozenIndex, query, { signal })) {
    if (!files.has(file.path)) continue;
    found.push(file);
    limit -= file.count;
    if (limit < 0) break;
  }
  return found;
}

function countMatches(found: FileMatches[]): number {
  return found.reduce((sum, { count }) => sum + count, 0);
}

function describeTotal(found: FileMatches[]): string {
  const matches = countMatches(found);
  const paths = new Set(pathsOf(found));
  return `${matches} ${matches === 1 ? "match" : "matches"} in ${counted(paths.size, "file")}`;
}

/** The matching lines of one file, and those of the others that lie within `context` of one. */
function withinContext(lines: FoundLine[], { before, after }: Context): FoundLine[] {
  // One match that spans lines can cover a whole file, and no more than these can be shown.
  const matches = lines.filter(({ isMatch }) => isMatch).slice(0, MAX_LINES + 1);
  return lines.filter(({ line }) => matches.some((match) => match.line - before <= line && line <= match.line + after));
}

function contentRows(files: VisibleFiles, found: FileMatches[], context: Context): Row[] {
  const rows: Row[] = [];
  // The matches of a large file come in several parts.
  for (const [path, parts] of Map.groupBy(found, (part) => part.path)) {
    if (rows.length > 0) rows.push({ text: "" });
    rows.push({ text: files.absolute(path) });
    const lines = withinContext(parts.flatMap((part) => part.lines), context);
    for (const [at, { line, text, isMatch, focus }] of lines.entries()) {
      const followsGap = at > 0 && lines[at - 1]!.line < line - 1;
      if (followsGap && context.before + context.after > 0) rows.push({ text: "--" });
      const numbered = `${line}${isMatch ? ":" : "-"}${windowOf(text, focus, MAX_LINE_CHARS)}`;
      rows.push({ text: numbered, quotes: files.lineOf(path, line) });
    }
  }
  return rows;
}

/** The first `limit` rows. If that leaves any out, a notice gives the size of the whole result. */
function limited(rows: Row[], limit: number, total: string): ToolOutput {
  const advice = (): string => `The search found ${total}. Narrow it.`;
  const notices = rows.length > limit ? [`[Only the first ${limit} lines are shown. ${advice()}]`] : [];
  return { rows: rows.slice(0, limit), notices, advice };
}

/** Matches matter more than the lines around them, so the context shrinks until all matches fit, or it is gone. */
function contentOutput(files: VisibleFiles, { first, total }: Found, asked: Context, limit: number): ToolOutput {
  const widest = Math.max(asked.before, asked.after);
  const outputWith = (width: number): ToolOutput => {
    const rows = contentRows(files, first, {
      before: Math.min(asked.before, width),
      after: Math.min(asked.after, width),
    });
    const shorter = width > 0 ? () => outputWith(Math.floor(width * CONTEXT_STEP)) : undefined;
    if (rows.length > limit) return shorter?.() ?? limited(rows, limit, total);
    const notices = width < widest ? [`[The context was cut to ${counted(width, "line")}, to show ${total}.]`] : [];
    return { ...limited(rows, limit, total), notices, shorter };
  };
  return outputWith(widest);
}

export const GREP: Tool<GrepArguments> = {
  name: "Grep",
  description: `Searches the text of files for a regex in ripgrep's syntax, and gives at most ${MAX_LINES} lines.`,
  parameters: {
    pattern: { type: "string", description: "The regex." },
    path: { type: "string", description: "The file or folder to search. The default is the work dir." },
    glob: { type: "string", description: "Search only the files that match this glob, such as *.{ts,tsx}." },
    type: { type: "string", description: "Search only the files of this type, such as py, js or rust." },
    output_mode: {
      type: "string",
      enum: ["content", "files_with_matches", "count"],
      description: "Matching lines (the default), only paths, or the number of matching lines in each file.",
    },
    "-A": { type: "integer", description: "Lines to show after each match." },
    "-B": { type: "integer", description: "Lines to show before each match." },
    "-C": { type: "integer", description: `Lines to show on both sides. The default is ${DEFAULT_CONTEXT}.` },
    // Lines are always numbered. Otherwise the model could cite nothing, and could mistake a file's text for a heading.
    "-n": { type: "boolean", description: "Number the lines. They always are." },
    "-i": { type: "boolean", description: "Ignore letter case." },
    multiline: { type: "boolean", description: "Let a match span lines, and a dot match a line end." },
    head_limit: { type: "integer", description: "Give only this many lines of output." },
  },
  async run(files, args, signal) {
    const limit = Math.min(args.head_limit || MAX_LINES, MAX_LINES);
    const { output_mode: mode = "content" } = args;
    const query = queryOf(files, args);
    const countAll = (): Promise<FileMatches[]> => search(files, { ...query, count: true }, Infinity, signal);
    const context = contextOf(args);
    const withLines = { ...query, beforeContext: context.before, afterContext: context.after, maxCount: limit + 1 };
    const first = mode === "content" ? await search(files, withLines, limit, signal) : await countAll();
    if (first.length === 0) return emptyOutput("No matches found");
    if (mode === "content") {
      const total = describeTotal(countMatches(first) > limit ? await countAll() : first);
      return contentOutput(files, { first, total }, context, limit);
    }
    const rows = first.map(({ path, count }) => ({
      text: files.absolute(path) + (mode === "count" ? `:${count}` : ""),
    }));
    return limited(rows, limit, describeTotal(first));
  },
};
