/**
 * Builds the table row of an operation that answers with citations, so that all such operations share their options and
 * formats.
 */
import type { Snapshot } from "../index/snapshot.ts";
import type { TextFormat } from "../result/formats.ts";
import type { Answer, Findings } from "../result/answer.ts";
import type { Description, Operation } from "./operation.ts";
import { flag, JSON_OUTPUT, LIMITS, type Limits, NO_CACHE, option, type Parameter } from "./parameters.ts";

export interface CitingOptions extends Limits {
  format?: TextFormat | "json";
}

interface CitingRow<Args> extends Description {
  /** The defaults of the limits. Without `maxResults`, JSON holds every result. */
  limits: Limits & { maxTokens: number };
  /** Returns either every result, or the first `maxResults` together with `total`. */
  answer(
    snapshot: Snapshot,
    args: Args & { maxResults: number; maxTokens: number },
  ): Promise<Findings & Pick<Answer, "query" | "queryType">>;
}

const FORMAT: Parameter = option("format", "string", "the output format; the default is compact", {
  choices: ["compact", "json", "markdown"],
});
const CACHE: Parameter = flag("cache", "use the stored index (the default)");

/** The operations that give a selection. The answers of all others are read as complete lists. */
const SELECTIVE = ["explore", "map", "outline"];

export function hasResults({ results }: Answer): boolean {
  return results.length > 0;
}

export function citing<Args>({ limits, answer, ...row }: CitingRow<Args>): Operation<Args & CitingOptions, Answer> {
  const run: Operation<Args & CitingOptions, Answer>["run"] = (index, args, task) =>
    index.use(async (snapshot) => {
      const { maxResults = limits.maxResults ?? Infinity, maxTokens = limits.maxTokens } = args;
      const { query, queryType, results, notes, warnings, total } = await answer(snapshot, {
        ...args,
        maxResults,
        maxTokens,
      });
      const { wordNotes } = await import("../result/notes.ts");
      const { withDigests } = await import("../operations/digest.ts");
      const inquiry = { text: query, isEmpty: results.length === 0, isExhaustive: !SELECTIVE.includes(row.name) };
      return {
        query,
        queryType,
        results: await withDigests(snapshot, results.slice(0, maxResults)),
        total: total ?? results.length,
        notes: [...wordNotes(notes), ...snapshot.coverageNotes(inquiry)],
        ...warnings?.length && { warnings },
      };
    }, task);
  return {
    ...row,
    parameters: [...row.parameters, ...LIMITS, FORMAT, JSON_OUTPUT, CACHE, NO_CACHE],
    run,
    isFound: hasResults,
    async print(index, args, task, output) {
      const found = await run(index, args, task);
      const { formatFindings } = await import("../result/formats.ts");
      const format = args.format === "markdown" ? "markdown" : "compact";
      await output.write(formatFindings(found, format, args.maxTokens ?? limits.maxTokens));
      return hasResults(found);
    },
  };
}
