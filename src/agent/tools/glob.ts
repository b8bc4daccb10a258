/** The `Glob` tool. */
import { emptyOutput } from "../output.ts";
import type { Tool } from "../tool.ts";

const MAX_PATHS = 100;
/** The folders at the start of an absolute pattern, before any wildcard. */
const ABSOLUTE_START = /^(?:[a-z]:)?\/(?:[^*?[{\\]*\/)?/i;

export const GLOB: Tool<{ pattern: string; directory?: string }> = {
  name: "Glob",
  description: `Lists the files whose paths match a glob, at most ${MAX_PATHS}.`,
  parameters: {
    pattern: { type: "string", description: "A glob such as **/*.py or src/**/auth*." },
    directory: { type: "string", description: "The folder to look in. The default is the work dir." },
  },
  async run(files, { pattern, directory = "" }, signal) {
    const start = ABSOLUTE_START.exec(pattern)?.[0];
    const query = {
      pattern: start ? `./${pattern.slice(start.length)}` : pattern,
      directory: files.locate(start ?? directory).path,
    };
    const { globFiles } = await import("../../search/glob.ts");
    const paths = (await globFiles(files.frozenIndex, query, { signal })).paths.filter((path) => files.has(path));
    if (paths.length === 0) return emptyOutput("No files found");
    return {
      rows: paths.slice(0, MAX_PATHS).map((path) => ({ text: files.absolute(path) })),
      notices: paths.length > MAX_PATHS ? [`[${MAX_PATHS} of ${paths.length} files shown. Narrow the pattern.]`] : [],
    };
  },
};
