/** What a client puts into its model's prompt about this server. Claude Code keeps only the first 2 KB. */
import { printable } from "../workspace/escape.ts";
import type { McpSettings } from "./settings.ts";

const WHEN_TO_ASK = "Finds code in milliseconds. Whenever you would grep and then read files to find something, call " +
  "explore first: for a feature, an error message, a traceback or a whole bug report, one call returns the code " +
  "itself. For a name that you know, lookup gives its definition, its callers or its tests.";

const LOCAL = "Answers are current, even right after an edit, and a line shown as `12|text` is verbatim after the " +
  "bar. So edit straight from the answer. If your edit tool demands that a file be read first, read one line of it, " +
  "not the whole file.";

const REMOTE = "This server sees its own checkout, not your working copy: your edits are not in its answers, and its " +
  "line numbers may differ from yours. Before you edit, read those lines in your own copy.";

const WORKTREES = "When you work in another git worktree of the repository, pass that worktree's absolute path as " +
  "worktree in every call, or you get this checkout's lines.";

export function instructionsFor({ roots, http, withWorktrees }: McpSettings): string {
  const folders = printable(roots.map(([alias, root]) => `${alias} = ${root}`).join(", "));
  return [
    WHEN_TO_ASK,
    http ? REMOTE : LOCAL,
    ...withWorktrees ? [WORKTREES] : [],
    ...roots.length > 1 ? ["A call without repo asks all repositories."] : [],
    `Paths are relative to the repository: ${folders}.`,
  ].join(" ");
}
