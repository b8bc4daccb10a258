/** The `Explore` tool, which also gives the first request its head start. */
import type { Citation } from "../../workspace/answer.ts";
import type { Files } from "../files.ts";
import { fruitless, lineRow, type Row } from "../output.ts";
import type { Tool } from "../tool.ts";

const LIMITS = { maxResults: 8, maxTokens: 1500 };
const MAX_QUOTED_LINES = 25;

function rowsOf(files: Files, citation: Citation): Row[] {
  const { path, startLine, endLine, symbol, reason, snippet, lines = [] } = citation;
  const head = [`${files.absolute(path)}:${startLine}-${endLine}`, symbol, reason && `(${reason})`];
  if (lines.length === 0) head.push(snippet);
  const quoted = lines.slice(0, MAX_QUOTED_LINES).sort((a, b) => a.line - b.line);
  return [
    // The range comes from the files and not from the model, so the model may repeat all of it.
    { text: head.filter(Boolean).join(" "), shows: { path, startLine, endLine } },
    ...quoted.map(({ line, text }) => lineRow(`${line}|${text}`, path, line)),
  ];
}

export const EXPLORE: Tool<{ query: string }> = {
  name: "Explore",
  description: "Ranks the places in the repository that best answer a question, a symbol's name or an error message. " +
    "It knows definitions, callers, imports and tests.",
  parameters: { query: { type: "string", description: "Such as: where is the session cookie signed" } },
  async run(files, { query }) {
    const { explore } = await import("../../explore/explore.ts");
    const { results, notes } = await explore(files.snapshot, query, LIMITS);
    const best = results.filter(({ path }) => files.has(path)).slice(0, LIMITS.maxResults);
    const notices = notes.map((note) => `note: ${note}`);
    if (best.length === 0) return fruitless(["No results found", ...notes].join("; "));
    return { rows: best.flatMap((citation) => rowsOf(files, citation)), notices };
  },
};
