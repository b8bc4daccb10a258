/** The row of the LLM sub-agent. */
import type { AgentAnswer } from "../../agent/agent.ts";
import type { Index } from "../../index/index.ts";
import type { Task } from "../../workspace/task.ts";
import { hasResults } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { flag, JSON_OUTPUT, LIMITS, type Limits, NO_CACHE, option, REQUIRED } from "../parameters.ts";

interface AgentArguments extends Limits {
  query: string;
  maxTurns?: number;
  noHeadStart?: boolean;
  citation?: boolean;
  traj?: string;
  verbose?: boolean;
}

const DEFAULT_MAX_TOKENS = 2000;

/**
 * The parameters that an MCP client may set. The others write to a file or to stderr, or are for the user to choose.
 */
export const AGENT_TOOL_PARAMETERS: readonly string[] = ["query", "maxTurns", "maxResults", "maxTokens"];

async function ask(index: Index, args: AgentArguments, task: Task): Promise<AgentAnswer> {
  const { query, maxTurns, maxResults, noHeadStart, traj, verbose } = args;
  const onLog = verbose ? (line: string) => console.error("%s", line) : undefined;
  const { askAgent } = await import("../../agent/agent.ts");
  return askAgent(index, query, { maxTurns, maxResults, headStart: !noHeadStart, trajectory: traj, onLog }, task);
}

export const agent: Operation<AgentArguments, AgentAnswer> = {
  name: "agent",
  summary: "let a language model explore, and give its citations once they are checked",
  details: [
    "It needs an OpenAI-compatible server, which is sent the query and parts of the files:",
    "  BASE_URL  the root of its API, such as http://localhost:11434/v1",
    "  MODEL     the model's name",
    "  API_KEY   its key, if it wants one",
    "FC_BASE_URL, FC_MODEL and FC_API_KEY win over those. docs/agent.md has the other settings.",
    "",
    "Example:",
    '  fastcontext --work-dir ~/repo --query "Find authentication logic" --max-turns 4',
  ],
  parameters: [
    option("q query", "string", "the question", REQUIRED),
    option("maxTurns", "number", "the turns in which the model may search; default: 6", { min: 1 }),
    flag("noHeadStart", "offer only Read, Glob and Grep, and nothing from explore"),
    flag("citation", "print only the <final_answer> block"),
    option("traj", "string", "append the conversation to FILE, as JSON lines", { placeholder: "FILE" }),
    flag("verbose", "show progress on stderr"),
    ...LIMITS,
    JSON_OUTPUT,
    NO_CACHE,
  ],
  isLocal: true,
  run: ask,
  isFound: hasResults,
  async print(index, args, task, output) {
    const answer = await ask(index, args, task);
    const { formatAnswer } = await import("../../agent/format.ts");
    const maxTokens = args.maxTokens ?? DEFAULT_MAX_TOKENS;
    const { text, stderr } = formatAnswer(answer, { isBlockOnly: args.citation ?? false, maxTokens });
    await output.write(text);
    if (stderr) output.note(stderr);
    return hasResults(answer);
  },
};
