/**
 * Runs the tool calls of one turn concurrently. They share one snapshot of the files and one output budget, and each
 * has a time limit.
 */
import { InputError } from "../workspace/errors.ts";
import type { Call } from "./calls.ts";
import { withDeadline } from "./deadline.ts";
import type { VisibleFiles } from "./files.ts";
import { escapeLabel } from "./escape.ts";
import { emptyOutput, fitOutputs, type FittedOutput, type ToolOutput } from "./output.ts";
import type { AgentSettings } from "./settings.ts";
import { readArguments, type Tool } from "./tool.ts";

const MAX_CALLS = 24;
const MAX_ERROR_CHARS = 400;

interface TurnContext extends Pick<AgentSettings, "toolTimeout" | "turnChars"> {
  files: VisibleFiles;
  tools: readonly Tool[];
  signal: AbortSignal;
}

async function runCall({ name, args }: Call, position: number, context: TurnContext): Promise<ToolOutput> {
  const { files, tools, toolTimeout: seconds, signal: outer } = context;
  try {
    if (position >= MAX_CALLS) throw new InputError(`a turn runs at most ${MAX_CALLS} calls`);
    if (!args) throw new InputError("the arguments are not a valid JSON object; send the call again");
    const tool = tools.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!tool) throw new InputError(`there is no tool "${name}"; use ${tools.map(({ name }) => name).join(", ")}`);
    const deadline = { seconds, problem: `the call took over ${seconds} s; narrow it`, outer };
    return await withDeadline((signal) => tool.run(files, readArguments(tool, args), signal), deadline);
  } catch (error) {
    if (!(error instanceof InputError) || outer.aborted) throw error;
    return emptyOutput(`Error: ${escapeLabel(error.message, MAX_ERROR_CHARS)}`);
  }
}

export async function runTurn(calls: readonly Call[], context: TurnContext): Promise<FittedOutput[]> {
  const outputs = await Promise.all(calls.map((call, position) => runCall(call, position, context)));
  return fitOutputs(outputs, context.turnChars);
}
