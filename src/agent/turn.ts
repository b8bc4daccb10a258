/** Runs the calls of one turn together: on one view of the files, each under a time limit, within one budget. */
import { InputError } from "../workspace/errors.ts";
import type { Call } from "./calls.ts";
import type { Files } from "./files.ts";
import { inertLabel } from "./inert.ts";
import { fitOutputs, fruitless, type Range, type ToolOutput } from "./output.ts";
import type { AgentSettings } from "./settings.ts";
import { readArguments, type Tool } from "./tool.ts";

const MAX_CALLS = 24;
const MAX_ERROR_CHARS = 400;

export interface CallResult {
  text: string;
  shown: Range[];
  isFruitless: boolean;
}

export interface TurnContext extends Pick<AgentSettings, "toolTimeout" | "turnChars"> {
  files: Files;
  tools: readonly Tool[];
  signal: AbortSignal;
}

/** Runs `work`, and gives up on it when its time is over or `outer` aborts, whether or not it heeds its signal. */
export async function withDeadline<Result>(
  work: (signal: AbortSignal) => Promise<Result> | Result,
  { seconds, problem, outer }: { seconds: number; problem: string; outer?: AbortSignal },
): Promise<Result> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const signal = outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
  const timer = setTimeout(() => controller.abort(new InputError(problem)), seconds * 1000);
  const { promise: ended, reject } = Promise.withResolvers<never>();
  const onAbort = (): void => reject(signal.reason);
  signal.addEventListener("abort", onAbort);
  try {
    return await Promise.race([ended, (async () => await work(signal))()]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}

async function runCall({ name, args }: Call, position: number, context: TurnContext): Promise<ToolOutput> {
  const { files, tools, toolTimeout: seconds, signal: outer } = context;
  try {
    if (position >= MAX_CALLS) throw new InputError(`a turn runs at most ${MAX_CALLS} calls`);
    if (!args) throw new InputError("the arguments are not a valid JSON object; send the call again");
    const tool = tools.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!tool) throw new InputError(`there is no tool "${name}"; use ${tools.map(({ name }) => name).join(", ")}`);
    const problem = `the call took over ${seconds} s; narrow it`;
    return await withDeadline((signal) => tool.run(files, readArguments(tool, args), signal), {
      seconds,
      problem,
      outer,
    });
  } catch (error) {
    if (!(error instanceof InputError) || outer.aborted) throw error;
    return fruitless(`Error: ${inertLabel(error.message, MAX_ERROR_CHARS)}`);
  }
}

export async function runTurn(calls: readonly Call[], context: TurnContext): Promise<CallResult[]> {
  const outputs = await Promise.all(calls.map((call, position) => runCall(call, position, context)));
  return fitOutputs(outputs, context.turnChars).map((fitted, at) => {
    return { ...fitted, isFruitless: outputs[at]!.isFruitless ?? false };
  });
}
