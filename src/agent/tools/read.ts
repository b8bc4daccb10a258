/** The `Read` tool. */
import { RangeReader } from "../../search/read.ts";
import { windowOf } from "../../result/answer.ts";
import { InputError } from "../../workspace/errors.ts";
import { emptyOutput, type Row } from "../output.ts";
import type { Tool } from "../tool.ts";

const MAX_LINES = 2000;
const MAX_LINE_CHARS = 2000;

export const READ: Tool<{ path: string; offset?: number; limit?: number }> = {
  name: "Read",
  description: `Shows numbered lines of a file, at most ${MAX_LINES}. Ask for a range if you know where to look.`,
  parameters: {
    path: { type: "string", description: "The file's absolute path." },
    offset: { type: "integer", description: "The first line to show, counted from 1." },
    limit: { type: "integer", description: "How many lines to show." },
  },
  run(files, { path: named, offset, limit }) {
    const { path, kind } = files.locate(named);
    if (kind === "folder") throw new InputError(`"${named}" is a folder; list it with Glob`);
    const start = offset || 1;
    const end = start + Math.min(limit || Infinity, MAX_LINES + 1) - 1;
    const reader = new RangeReader(files.snapshot.workspace, { path, start, end });
    const rows: Row[] = [...reader].flat().map(({ line, text }) => {
      return { text: `${line}|${windowOf(text, 0, MAX_LINE_CHARS)}`, quotes: files.lineOf(path, line) };
    });
    if (rows.length === 0) return emptyOutput(`No such lines: ${reader.notes.join("; ")}`);
    const advice = (kept: number): string => `Read on with offset ${start + kept}.`;
    return {
      rows: rows.slice(0, MAX_LINES),
      notices: rows.length > MAX_LINES ? [`[Only ${MAX_LINES} lines are shown. ${advice(MAX_LINES)}]`] : [],
      fence: (kept) => `${files.absolute(path)}:${start}-${start + kept - 1}`,
      advice,
    };
  },
};
