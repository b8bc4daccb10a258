/** The row of `read`, and the list of the rows that give text as it stands in the files. */
import { BYTES_PER_TOKEN } from "../../result/budget.ts";
import type { Answer, Findings } from "../../result/answer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hasResults } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { JSON_OUTPUT, LIMITS, type Limits, positional } from "../parameters.ts";
import { findEach } from "../several.ts";
import { glob, grep, pageOf } from "./grep.ts";

type ReadArguments = { path: string[] } & Limits;

async function readSeveral(workspace: Workspace, { path, maxResults, maxTokens }: ReadArguments): Promise<Findings> {
  const { citeRange } = await import("../../search/read_ranges.ts");
  const maxLines = Math.max(1, Math.floor((maxResults ?? Infinity) / path.length));
  const maxBytes = (maxTokens ?? Infinity) * BYTES_PER_TOKEN;
  return findEach(path, (target) => citeRange(workspace, target, { maxLines, maxBytes }));
}

export const read: Operation<ReadArguments, Answer> = {
  name: "read",
  summary: "print files or ranges of them, as numbered lines",
  details: [
    "Without END it reads to the end of the file. --max-results counts lines.",
    "Several ranges each get a header, and share the limits.",
  ],
  parameters: [
    positional("path", "strings", "one or more files or citations, such as src/app.py:10-40", {
      required: true,
      placeholder: "PATH[:START[-END]]",
    }),
    ...LIMITS,
    JSON_OUTPUT,
  ],
  isFound: hasResults,
  async run({ workspace }, { path, maxResults }) {
    if (path.length > 1) {
      const found = await readSeveral(workspace, { path, maxResults });
      const { wordNotes } = await import("../../result/notes.ts");
      return { query: path.join(" "), queryType: "PATTERN", ...found, notes: wordNotes(found.notes) };
    }
    return (await import("../../search/output/read_output.ts")).readAnswer(workspace, path[0]!, maxResults);
  },
  async print({ workspace }, args, _task, output) {
    if (args.path.length === 1) {
      return (await import("../../search/output/read_output.ts")).printRead(
        workspace,
        args.path[0]!,
        pageOf(output, args),
      );
    }
    const found = await readSeveral(workspace, args);
    const results = found.results.map((result) => ({ ...result, reason: "" }));
    const { formatFindings } = await import("../../result/formats.ts");
    await output.write(formatFindings({ ...found, results }, "compact", args.maxTokens ?? Infinity));
    return results.length > 0;
  },
};

export const SEARCH_OPERATIONS: readonly Operation[] = [grep, glob, read];
