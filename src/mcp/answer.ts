/** Answers one tool call from one work dir or from several, as capped text. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { type Parameter, spellingOf } from "../core/parameters.ts";
import { operationNamed, type Request } from "../core/table.ts";
import { byteLength, BYTES_PER_TOKEN } from "../report/budget.ts";
import { printable } from "../report/escape.ts";
import type { Resident } from "../resident/resident.ts";
import { messageOf } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";

/** Clients warn of a result, or cut it, near 10,000 tokens. */
const MAX_TOKENS = 8000;
/** Operations that the command line leaves uncapped get this much. The others have budgets of their own. */
const STREAM_TOKENS = 2500;
/** What a result may exceed its budget by, for notes. */
const SPARE_BYTES = 2000;

/** Messages spell options as the command line does, and a tool's caller knows them by their names. */
function respell(message: string, parameters: readonly Parameter[]): string {
  return message.replace(/--[a-z-]+/g, (flag) => parameters.find((each) => spellingOf(each) === flag)?.name ?? flag);
}

export function errorResult(error: unknown, parameters: readonly Parameter[]): CallToolResult {
  return { content: [{ type: "text", text: printable(respell(messageOf(error), parameters)) }], isError: true };
}

/** `share` is the part of the budget that this work dir gets. */
async function textFrom(resident: Resident, request: Request, share: number, task: Task): Promise<string> {
  const { parameters } = operationNamed(request.operation);
  const takes = (name: string): boolean => parameters.some((parameter) => parameter.name === name);
  const streams = takes("maxTokens") && !takes("format");
  const wanted = request.args.maxTokens as number | undefined ?? (streams ? STREAM_TOKENS : undefined);
  const maxTokens = wanted && Math.ceil(Math.min(wanted, MAX_TOKENS * share));

  let text = "";
  let notes = "";
  let room = (MAX_TOKENS * BYTES_PER_TOKEN + SPARE_BYTES) * share;
  const write = (lines: string): void => {
    for (const line of lines.split(/(?<=\n)/)) {
      if ((room -= byteLength(line)) >= 0) text += line.startsWith("note: ") ? respell(line, parameters) : line;
    }
  };
  const note = (lines: string): void => void (notes += respell(lines, parameters));
  const found = await resident.ask({ ...request, args: { ...request.args, maxTokens } }, { write, note }, task);
  if (room < 0) notes += "note: the rest was cut; ask for less\n";
  else if (wanted! > maxTokens!) notes += `note: maxTokens is at most ${maxTokens} here; narrow the request for more\n`;
  return (found || text !== "" ? text : "nothing found\n") + notes;
}

/** `residents` are the work dirs to ask, by their aliases. It fails only if all of them do. */
export async function answer(residents: [string, Resident][], request: Request, task: Task): Promise<CallToolResult> {
  const { parameters } = operationNamed(request.operation);
  const sections: string[] = [];
  let failures = 0;
  for (const [alias, resident] of residents) {
    const heading = residents.length > 1 ? `# ${printable(`${alias}: ${resident.index.workspace.root}`)}\n` : "";
    const text = await textFrom(resident, request, 1 / residents.length, task).catch((error) => {
      failures++;
      return `${printable(respell(messageOf(error), parameters))}\n`;
    });
    sections.push(heading + text);
  }
  return {
    content: [{ type: "text", text: sections.join("") }],
    ...failures === residents.length && { isError: true },
  };
}
