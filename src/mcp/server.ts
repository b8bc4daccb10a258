/** The MCP server, for any transport. It uses the SDK's plain `Server`, since the operation table checks the arguments. */
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { checkArguments, type Parameter } from "../core/parameters.ts";
import type { Request } from "../core/table.ts";
import { VERSION } from "../core/version.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import { errorText, resultOf } from "./answer.ts";
import type { ToolCall } from "./forward/forwarder.ts";
import { instructionsFor } from "./instructions.ts";
import { taskOf } from "./progress.ts";
import type { McpSettings } from "./settings.ts";
import { inOurSpelling } from "./spellings.ts";
import { describeTool, type ToolRow, toolRows } from "./tools.ts";

/** What answers the server's calls. */
export interface Backend {
  /** Gets a call whose arguments were checked, and the requests that it stands for. */
  answer(call: ToolCall, requests: Request[], task: Task): Promise<CallToolResult>;
  onToolsListed?(): void;
}

function toolsFor({ roots, withAgent, withWorktrees }: McpSettings): ToolRow[] {
  const added: Parameter[] = [];
  const aliases = roots.map(([alias]) => alias);
  if (aliases.length > 1) added.push({ name: "repo", type: "string", choices: aliases, description: "" });
  if (withWorktrees) added.push({ name: "worktree", type: "string", description: "" });
  return toolRows(withAgent).map((tool) => ({ ...tool, parameters: [...tool.parameters, ...added] }));
}

/** Returns the function that makes a server. Over HTTP, the SDK wants a new one for each request. */
export function serverFactory(settings: McpSettings, backend: Backend): () => Server {
  const tools = toolsFor(settings);
  const options = { capabilities: { tools: {} }, instructions: instructionsFor(settings) };

  async function callTool(name: string, given: Record<string, unknown>, task: Task): Promise<CallToolResult> {
    const tool = tools.find((each) => each.name === name);
    if (!tool) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, errorText(new InputError(`unknown tool "${name}"`), []));
    }
    try {
      const { repo, worktree, ...args } = checkArguments(tool.parameters, inOurSpelling(name, given));
      const { repo: _repo, worktree: _worktree, ...others } = given;
      const call = { name, arguments: others, repo, worktree } as ToolCall;
      return await backend.answer(call, tool.toRequests(args), task);
    } catch (error) {
      return resultOf(errorText(error, tool.parameters), true);
    }
  }

  return () => {
    const server = new Server({ name: "fastcontext", version: VERSION }, options);
    server.setRequestHandler("tools/list", () => {
      backend.onToolsListed?.();
      return { tools: tools.map(describeTool) };
    });
    server.setRequestHandler(
      "tools/call",
      ({ params }, context) => callTool(params.name, params.arguments ?? {}, taskOf(context)),
    );
    return server;
  };
}
