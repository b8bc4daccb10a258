/** The MCP server, over stdio. It uses the SDK's plain `Server`, since the operation table checks the arguments. */
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { checkArguments, type Parameter } from "../core/parameters.ts";
import { VERSION } from "../core/version.ts";
import { printable } from "../workspace/escape.ts";
import type { Resident } from "../resident/resident.ts";
import { InputError } from "../workspace/errors.ts";
import type { Progress, Task } from "../workspace/task.ts";
import { answer, errorText, resultOf } from "./answer.ts";
import { inOurSpelling } from "./spellings.ts";
import { describeTool, type ToolRow, toolRows } from "./tools.ts";

/** Indexing blocks the thread for long periods, so it starts only after the list of tools has been sent. */
const WARM_UP_DELAY_MS = 50;
const PARENT_CHECK_MS = 500;

function taskOf({ mcpReq }: ServerContext): Task {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { signal: mcpReq.signal };
  // MCP requires progress to increase, but each activity counts from zero, so the steps are added up.
  let progress = 0;
  let lastDone = 0;
  const onProgress = ({ activity, done, total }: Progress): void => {
    progress += Math.max(1, done - lastDone);
    lastDone = done;
    const params = { progressToken, progress, message: `${activity}: ${done} of ${total} files` };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  return { signal: mcpReq.signal, onProgress };
}

function toolsFor(aliases: string[], withAgent: boolean): ToolRow[] {
  if (aliases.length === 1) return toolRows(withAgent);
  const repo: Parameter = { name: "repo", type: "string", choices: aliases, description: "" };
  return toolRows(withAgent).map((tool) => ({ ...tool, parameters: [...tool.parameters, repo] }));
}

function instructionsFor(residents: ReadonlyMap<string, Resident>): string {
  const roots = [...residents].map(([alias, { index }]) => `${alias} = ${index.workspace.root}`).join(", ");
  return "Finds code in milliseconds, and is current right after an edit. Start with explore. " +
    `Paths are relative to the repository: ${printable(roots)}.${
      residents.size > 1 ? " A call without repo asks all." : ""
    }`;
}

function createServer(residents: ReadonlyMap<string, Resident>, withAgent: boolean): Server {
  const tools = toolsFor([...residents.keys()], withAgent);
  const options = { capabilities: { tools: {} }, instructions: instructionsFor(residents) };
  const server = new Server({ name: "fastcontext", version: VERSION }, options);
  const warmUp = (): void => residents.forEach((resident) => resident.warmUp());

  server.setRequestHandler("tools/list", () => {
    setTimeout(warmUp, WARM_UP_DELAY_MS);
    return { tools: tools.map(describeTool) };
  });
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const problem = errorText(new InputError(`unknown tool "${params.name}"`), []);
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
    }
    try {
      const { repo, ...args } = checkArguments(tool.parameters, inOurSpelling(tool.name, params.arguments ?? {}));
      const asked = [...residents].filter(([alias]) => repo === undefined || alias === repo);
      return await answer(asked, tool.toRequests(args), taskOf(context));
    } catch (error) {
      return resultOf(errorText(error, tool.parameters), true);
    } finally {
      setTimeout(warmUp);
    }
  });
  return server;
}

/** Serves the work dirs, by their aliases, until the client closes stdin or dies. */
export async function serveMcp(residents: ReadonlyMap<string, Resident>, withAgent: boolean): Promise<void> {
  const parent = process.ppid;
  let isOverlong = false;
  const onerror = ({ message }: Error): void => void (isOverlong ||= message.includes("exceeded maximum size"));
  serveStdio(() => createServer(residents, withAgent), { onerror });
  // The transport pauses stdin when it gives up, as after a message over its size limit.
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  for (const event of ["end", "close", "pause"]) process.stdin.once(event, end);
  // Stdin stays open after the client dies if another process inherited the pipe. An orphan gets a new parent.
  const parentCheck = setInterval(() => process.ppid !== parent && end(), PARENT_CHECK_MS);
  await ended;
  clearInterval(parentCheck);
  await Promise.all([...residents.values()].map(({ feed }) => feed.close()));
  if (isOverlong) throw new InputError(`a message is over ${STDIO_DEFAULT_MAX_BUFFER_SIZE / 2 ** 20} MiB`);
}
