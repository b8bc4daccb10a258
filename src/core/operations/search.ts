/** The row of `read`, and the list of the rows that give text as it stands in the files. */
import type { Answer } from "../../workspace/answer.ts";
import { hasResults } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { JSON_OUTPUT, LIMITS, type Limits } from "../parameters.ts";
import { glob, grep, pageOf } from "./grep.ts";

export const read: Operation<{ path: string } & Limits, Answer> = {
  name: "read",
  summary: "print a file or a range of it, as numbered lines",
  details: ["Without END it reads to the end of the file. --max-results counts lines."],
  parameters: [
    {
      name: "path",
      type: "string",
      positional: true,
      required: true,
      placeholder: "PATH[:START[-END]]",
      description: "a file, or a citation such as src/app.py:10-40",
    },
    ...LIMITS,
    JSON_OUTPUT,
  ],
  isFound: hasResults,
  run: async ({ workspace }, { path, maxResults }) =>
    (await import("../../search/read_output.ts")).readAnswer(workspace, path, maxResults),
  print: async ({ workspace }, args, _task, output) =>
    (await import("../../search/read_output.ts")).printRead(workspace, args.path, pageOf(output, args)),
};

export const SEARCH_OPERATIONS: readonly Operation[] = [grep, glob, read];
