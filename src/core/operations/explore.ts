/** The rows that take a question in plain words. */
import { type Answer, QueryType } from "../../result/answer.ts";
import { citing, type CitingOptions } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { flag, JSON_OUTPUT, LIMITS, option, type Parameter, positional, REQUIRED } from "../parameters.ts";

export interface ExploreOptions {
  /** Answer as this type of question, whatever its words say. */
  type?: QueryType;
  /** Add to each result what each ranking signal gave it. */
  verbose?: boolean;
  /** Answer only from these files and folders. */
  path?: string | string[];
}

const QUERY: Parameter = positional(
  "query",
  "string",
  "a question, a symbol, a traceback or a whole bug report",
  REQUIRED,
);

export const explore: Operation<{ query: string } & ExploreOptions & CitingOptions, Answer> = citing({
  name: "explore",
  summary: "answer a question with the code that it is about",
  details: [
    "A QUERY of - is read from stdin. ROOT is another way to give --work-dir.",
    "",
    "Examples:",
    '  fastcontext explore "where is the session cookie signed"',
    '  fastcontext explore ~/repo "understand function: calibrate()"',
    "  fastcontext explore - < bug-report.md",
  ],
  parameters: [
    QUERY,
    option("path", "strings", "answer only from this file or folder; repeatable", { placeholder: "PATH" }),
    option("type", "string", "answer as this type of question", { choices: Object.values(QueryType) }),
    flag("verbose", "show why each result ranks where it does"),
  ],
  limits: { maxTokens: 1500 },
  answer: async (snapshot, args) => (await import("../../explore/explore.ts")).explore(snapshot, args.query, args),
});

export const queryType: Operation<{ query: string }, { query: string; queryType: QueryType }> = {
  name: "query-type",
  summary: `tell what a question asks for: ${Object.values(QueryType).join(", ")}`,
  parameters: [QUERY, ...LIMITS, JSON_OUTPUT],
  isLocal: true,
  async run(_index, { query }) {
    const { discoverQueryType } = await import("../../explore/question/question.ts");
    return { query, queryType: discoverQueryType(query) };
  },
  async print(index, args, task, output) {
    await output.write(`${(await this.run(index, args, task)).queryType}\n`);
    return true;
  },
};
