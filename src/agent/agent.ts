/** The agent's entry point. It takes a question and returns the citations that passed their check. */
import { discoverQueryType } from "../explore/question/question.ts";
import type { Index } from "../index/index.ts";
import { byteLength } from "../result/budget.ts";
import type { Answer } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import { counted } from "../workspace/text.ts";
import type { Dropped } from "./citations.ts";
import { withDeadline } from "./deadline.ts";
import { citationLine, finalAnswerBlock } from "./format.ts";
import { keyRedactor } from "./escape.ts";
import type { Outcome } from "./loop.ts";
import type { Usage } from "./messages.ts";
import { type ModelOptions, readAgentSettings } from "./settings.ts";

export interface AgentOptions extends ModelOptions {
  /** The turns in which the model may call tools. The default is 6. */
  maxTurns?: number;
  maxResults?: number;
  /** With false, the first request carries no results of `explore`, and the model does not get the `Explore` tool. */
  headStart?: boolean;
  /** A file to append the conversation to, one JSON message a line. */
  trajectory?: string;
  /** Called with one line for each request, tool call and retry. */
  onLog?: (line: string) => void;
}

export interface AgentAnswer extends Answer {
  /** The `<final_answer>` block, rebuilt from the citations that passed their check. */
  finalAnswer: string;
  /** The model's own words, on one line. Nothing checks them. */
  summary: string;
  /** The citations that failed their check, each with the reason. */
  dropped: Dropped[];
  /** How many replies the model gave. */
  turns: number;
  usage: Usage;
}

const DEFAULT_MAX_TURNS = 6;
const MAX_QUERY_BYTES = 2 ** 18;

async function run(
  index: Index,
  query: string,
  options: AgentOptions,
  task: Task,
): Promise<Outcome & { query: string }> {
  const settings = readAgentSettings(options);
  if (byteLength(query) > MAX_QUERY_BYTES) throw new InputError(`the query is over ${MAX_QUERY_BYTES / 1024} KiB`);
  const { maxTurns = DEFAULT_MAX_TURNS, headStart = true, trajectory, onLog } = options;
  const { AgentRun } = await import("./loop.ts");
  const outcome = await withDeadline(
    (signal) =>
      new AgentRun(index, settings, { maxTurns, headStart, trajectory, onLog }, { ...task, signal }).answer(query),
    { seconds: settings.timeout, problem: `no answer came in ${settings.timeout} s (FC_TIMEOUT)`, outer: task.signal },
  );
  return { ...outcome, query: keyRedactor(settings.apiKey)(query) };
}

export async function askAgent(index: Index, asked: string, options: AgentOptions, task: Task): Promise<AgentAnswer> {
  const { query, citations, notes, ...outcome } = await run(index, asked, options, task).catch((error) => {
    if (!(error instanceof InputError) || task.signal?.aborted) throw error;
    throw new InputError(`${error.message}. "fastcontext explore" needs no model`);
  });
  const { length: dropped } = outcome.dropped;
  if (dropped > 0) notes.unshift(`dropped ${counted(dropped, "citation")} that failed the check against the files`);
  else if (citations.length === 0) notes.unshift("the model found nothing relevant");
  const results = citations.slice(0, options.maxResults);
  const finalAnswer = finalAnswerBlock(results.map(citationLine).join(""));
  return {
    query,
    queryType: discoverQueryType(query),
    results,
    total: citations.length,
    notes,
    finalAnswer,
    ...outcome,
  };
}
