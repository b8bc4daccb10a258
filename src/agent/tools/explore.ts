/** The `Explore` tool, which also gives the first request its head start. */
import type { Shown } from "../../result/layout.ts";
import { selectFindings } from "../../result/formats.ts";
import type { VisibleFiles } from "../files.ts";
import { emptyOutput, type Row } from "../output.ts";
import type { Tool } from "../tool.ts";

const LIMITS = { maxResults: Infinity, maxTokens: 1500 };

/** A heading names a range but does not show it, so only the numbered rows count as seen. */
function rowsOf(files: VisibleFiles, { citation, lines }: Shown): Row[] {
  const { path, startLine, endLine, symbol, reason, snippet } = citation;
  const isSnippetWhole = startLine === endLine && files.snapshot.source(path).line(startLine)?.trim() === snippet;
  const quoted = lines.length === 0 && isSnippetWhole ? [{ line: startLine, text: snippet }] : lines;
  const heading = [`${files.absolute(path)}:${startLine}-${endLine}`, symbol, reason && `(${reason})`];
  if (quoted.length === 0 && symbol === "") heading.push(snippet);
  return [
    { text: heading.filter(Boolean).join(" ") },
    ...quoted.map(({ line, text }) => ({ text: `${line}|${text}`, quotes: files.lineOf(path, line) })),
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
    const best = results.filter(({ path }) => files.has(path));
    if (best.length === 0) return emptyOutput(["No results found", ...notes].join("; "));
    const shown = selectFindings({ results: best, notes }, LIMITS.maxTokens);
    return { rows: shown.flatMap((result) => rowsOf(files, result)), notices: notes.map((note) => `note: ${note}`) };
  },
};
