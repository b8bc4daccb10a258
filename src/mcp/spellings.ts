/** Models type the arguments of the tools that they were trained with. This turns Claude Code's spellings into ours. */
import { checkArguments, type Parameter } from "../core/parameters.ts";

type Given = Record<string, unknown>;

const RENAMED: Record<string, Record<string, string>> = {
  explore: { queries: "query", question: "query", questions: "query", paths: "path" },
  grep: {
    "path": "paths",
    "head_limit": "maxResults",
    "-A": "afterContext",
    "-B": "beforeContext",
    "-C": "context",
    "-i": "ignoreCase",
    "-o": "onlyMatching",
  },
  glob: { path: "directory" },
  read: { file_path: "path", paths: "path" },
};

const OUTPUT_MODES: Record<string, Given> = {
  content: {},
  files_with_matches: { filesWithMatches: true },
  count: { count: true },
};

/** The arguments that have no counterpart of the same meaning. Their names are as the caller spells them. */
const OUTPUT_MODE: Parameter = spelled("output_mode", { type: "string", choices: Object.keys(OUTPUT_MODES) });
const LINE_WINDOW: Parameter[] = [spelled("offset", { type: "number" }), spelled("limit", { type: "number", min: 1 })];

function spelled(name: string, rest: Pick<Parameter, "type" | "choices" | "min">): Parameter {
  return { name, placeholder: name, positional: true, description: "", ...rest };
}

/** Lines are always numbered, so `-n` is dropped. A limit of 0 means that there is no limit. */
function forGrep({ output_mode, "-n": _, ...given }: Given): Given {
  const { output_mode: mode = "content" } = checkArguments([OUTPUT_MODE], { output_mode });
  if (given.maxResults === 0) delete given.maxResults;
  return { ...given, ...OUTPUT_MODES[mode as string] };
}

function forRead({ offset, limit, ...given }: Given): Given {
  const window = checkArguments(LINE_WINDOW, { offset, limit }) as { offset?: number; limit?: number };
  if (window.offset === undefined && window.limit === undefined) return given;
  const start = Math.max(1, window.offset ?? 1);
  const range = `:${start}-${window.limit === undefined ? "" : start + window.limit - 1}`;
  return { ...given, path: [given.path].flat().map((path) => typeof path === "string" ? path + range : path) };
}

export function inOurSpelling(tool: string, given: Given): Given {
  const names = new Map(Object.entries(RENAMED[tool] ?? {}));
  const renamed = Object.fromEntries(Object.entries(given).map(([name, value]) => [names.get(name) ?? name, value]));
  if (tool === "grep") return forGrep(renamed);
  return tool === "read" ? forRead(renamed) : renamed;
}
