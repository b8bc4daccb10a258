/** The `Grep` tool, whose output has ripgrep's heading layout. */
import { Grep } from "../../search/grep.ts";
import type { GrepQuery } from "../../search/query.ts";
import { windowOf } from "../../workspace/answer.ts";
import type { Files } from "../files.ts";
import { fruitless, lineRow, type Row } from "../output.ts";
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

function queryOf(files: Files, args: GrepArguments, limit: number): GrepQuery {
  const { pattern, path = "", glob, type, output_mode: mode = "content", multiline } = args;
  const context = args["-C"] ?? (args["-A"] === undefined && args["-B"] === undefined ? DEFAULT_CONTEXT : 0);
  return {
    patterns: [multiline ? `(?s)${pattern}` : pattern],
    paths: [files.locate(path).path],
    glob: glob ? [glob] : [],
    type: type ? [type] : [],
    ignoreCase: args["-i"],
    multiline,
    filesWithMatches: mode === "files_with_matches",
    count: mode === "count",
    // Context that filled the output would hide the match.
    beforeContext: Math.min(args["-B"] ?? context, MAX_LINES / 2),
    afterContext: Math.min(args["-A"] ?? context, MAX_LINES),
    maxCount: mode === "content" ? limit + 1 : undefined,
  };
}

/** Stops the search as soon as there are more than `limit` rows. */
async function rowsOf(files: Files, args: GrepArguments, limit: number, signal: AbortSignal): Promise<Row[]> {
  const query = queryOf(files, args, limit);
  const hasContext = query.beforeContext! + query.afterContext! > 0;
  const rows: Row[] = [];
  let lastPath: string | undefined;
  for await (const { path, count, lines } of new Grep(files.pinned, query, { signal })) {
    if (!files.has(path)) continue;
    if (lines.length === 0) rows.push({ text: files.absolute(path) + (query.count ? `:${count}` : "") });
    for (const { line, text, isMatch, focus, startsGroup } of lines.slice(0, limit + 1)) {
      if (path !== lastPath) {
        if (lastPath !== undefined) rows.push({ text: "" });
        rows.push({ text: files.absolute(path) });
      } else if (startsGroup && hasContext) rows.push({ text: "--" });
      lastPath = path;
      rows.push(lineRow(`${line}${isMatch ? ":" : "-"}${windowOf(text, focus, MAX_LINE_CHARS)}`, path, line));
    }
    if (rows.length > limit) break;
  }
  return rows;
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
    // Without numbers nothing could be cited, and a file's text could pass for a heading.
    "-n": { type: "boolean", description: "Number the lines. They always are." },
    "-i": { type: "boolean", description: "Ignore letter case." },
    multiline: { type: "boolean", description: "Let a match span lines, and a dot match a line end." },
    head_limit: { type: "integer", description: "Give only this many lines of output." },
  },
  async run(files, args, signal) {
    const limit = Math.min(args.head_limit || MAX_LINES, MAX_LINES);
    const rows = await rowsOf(files, args, limit, signal);
    if (rows.length === 0) return fruitless("No matches found");
    const notices = rows.length > limit ? [`[Only the first ${limit} lines are shown. Narrow the search.]`] : [];
    return { rows: rows.slice(0, limit), notices };
  },
};
