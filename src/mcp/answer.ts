/** Answers one tool call from one work dir or from several, as capped text. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { SEARCH_OPERATIONS } from "../core/operations/search.ts";
import { type Parameter, spellingOf } from "../core/parameters.ts";
import { operationNamed, type Request } from "../core/table.ts";
import { printable, printableError } from "../workspace/escape.ts";
import { byteLength, BYTES_PER_TOKEN, OutputBudget } from "../result/budget.ts";
import type { Resident } from "../resident/resident.ts";
import { windowOf } from "../result/answer.ts";
import type { Task } from "../workspace/task.ts";

/** Clients warn of a result, or cut it, near 10,000 tokens. */
const MAX_TOKENS = 8000;
/** Operations that the command line leaves uncapped get this much. The others have budgets of their own. */
const STREAM_TOKENS = 2500;
/** The default budget of several questions together, and what the heading of each takes of it. */
const SEVERAL_TOKENS = 3000;
const HEADING_TOKENS = 20;
const HEADING_CHARS = 70;
/** An answer that was cut is made again only if it can have this many times its first share. */
const LEAST_GAIN = 1.5;
/** What a result may exceed its budget by, for notes. */
const SPARE_BYTES = 2000;
/**
 * Matches an option such as `--max-tokens`. It also matches quoted text, so that the caller's own words are left
 * unchanged.
 */
const OPTION = /"[^"]*"|(?<!\S)--[a-z-]+(?![^\s,;])/g;

/** Rewrites the command-line options in a message as the parameter names that an MCP client knows. */
function respell(message: string, parameters: readonly Parameter[]): string {
  return message.replace(OPTION, (flag) => parameters.find((each) => spellingOf(each) === flag)?.name ?? flag);
}

export function errorText(error: unknown, parameters: readonly Parameter[]): string {
  return respell(printableError(error), parameters);
}

export function resultOf(text: string, isError: boolean): CallToolResult {
  return { content: [{ type: "text", text }], ...isError && { isError } };
}

/** `share` is the part of the budget that this work dir gets. */
async function textFrom(
  resident: Resident,
  request: Request,
  share: number,
  task: Task,
): Promise<{ text: string; isCut: boolean }> {
  const operation = operationNamed(request.operation);
  const { parameters } = operation;
  const isStream = SEARCH_OPERATIONS.includes(operation);
  const wanted = request.args.maxTokens as number | undefined ?? (isStream ? STREAM_TOKENS : undefined);
  const maxTokens = wanted && Math.min(wanted, Math.ceil(MAX_TOKENS * share));

  let text = "";
  let notes = "";
  const budget = new OutputBudget((MAX_TOKENS * BYTES_PER_TOKEN + SPARE_BYTES) * share);
  const write = (lines: string): void => {
    for (const line of lines.split(/(?<=\n)/)) {
      if (!budget.admit(line)) return;
      // The notes of grep, glob and read arrive separately, so in their output a line that starts with `note: ` is a
      // path.
      text += !isStream && line.startsWith("note: ") ? respell(line, parameters) : line;
    }
  };
  const note = (lines: string): void => void (notes += respell(lines, parameters));
  const found = await resident.ask({ ...request, args: { ...request.args, maxTokens } }, { write, note }, task);
  if (budget.isExceeded) notes += "note: the rest was cut; ask for less\n";
  else if (maxTokens !== wanted) notes += `note: maxTokens is at most ${maxTokens} here; narrow the request for more\n`;
  return { text: (found || text !== "" ? text : "nothing found\n") + notes, isCut: budget.isExceeded };
}

/** Each of several questions gets an equal part of their one budget. */
function withSharedBudget(requests: Request[]): Request[] {
  if (requests.length === 1) return requests;
  return requests.map(({ operation, args }) => {
    const total = Math.min(args.maxTokens as number | undefined ?? SEVERAL_TOKENS, MAX_TOKENS);
    const maxTokens = Math.max(1, Math.floor(total / requests.length) - HEADING_TOKENS);
    return { operation, args: { ...args, maxTokens } };
  });
}

/**
 * Gives each request to each work dir. `residents` are the work dirs to ask, by their aliases. The call fails only if
 * all of its parts do.
 */
export async function answer(
  residents: [string, Resident][],
  requests: Request[],
  task: Task,
): Promise<CallToolResult> {
  const { parameters } = operationNamed(requests[0]!.operation);
  const parts = residents.flatMap(([alias, resident]) =>
    withSharedBudget(requests).map((request, i) => {
      const ofWorkDir = residents.length > 1 && i === 0
        ? `# ${printable(`${alias}: ${resident.index.workspace.root}`)}\n`
        : "";
      const ofQuestion = requests.length > 1
        ? `## ${printable(windowOf(String(request.args.query), 0, HEADING_CHARS))}\n`
        : "";
      return { resident, request, heading: ofWorkDir + ofQuestion, text: "", isCut: false, hasFailed: false };
    })
  );
  const fill = async (chosen: typeof parts, share: number): Promise<void> => {
    for (const part of chosen) {
      const outcome = await textFrom(part.resident, part.request, share, task)
        .catch((error) => ({ text: `${errorText(error, parameters)}\n`, isCut: false, hasFailed: true }));
      Object.assign(part, outcome);
    }
  };
  await fill(parts, 1 / parts.length);
  // Of many work dirs, few have much to say on one question. Those get the room that the others left.
  const cut = parts.filter(({ isCut }) => isCut);
  const usedBytes = parts.reduce(
    (sum, { heading, text, isCut }) => sum + byteLength(isCut ? heading : heading + text),
    0,
  );
  const share = (1 - usedBytes / (MAX_TOKENS * BYTES_PER_TOKEN)) / cut.length;
  if (share > LEAST_GAIN / parts.length) await fill(cut, share);
  return resultOf(parts.map(({ heading, text }) => heading + text).join(""), parts.every(({ hasFailed }) => hasFailed));
}
