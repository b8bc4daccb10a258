/**
 * Gives forwarded calls to child servers. It runs outside the sandbox, since it starts processes. It takes only tool calls
 * from the sandbox: the folders that a child may read come from the command line, or from the check of a worktree.
 */
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Link } from "../../sandbox/service.ts";
import { InputError } from "../../workspace/errors.ts";
import type { Progress, Task } from "../../workspace/task.ts";
import { errorText, resultOf } from "../answer.ts";
import type { McpSettings } from "../settings.ts";
import type { FromDispatcher, ToDispatcher, ToolCall } from "./forwarder.ts";
import { ServerPool } from "./pool.ts";
import { WorktreeServers } from "./worktree_servers.ts";

export function dispatchCalls(link: Link, settings: McpSettings): void {
  const worktrees = settings.withWorktrees ? new WorktreeServers(settings) : undefined;
  const servers = settings.http ? new ServerPool(settings) : worktrees;
  const running = new Map<number, AbortController>();
  const send = (message: FromDispatcher): void => link.postMessage(message);

  const resultOfCall = async (call: ToolCall, task: Task): Promise<CallToolResult> => {
    try {
      if (!servers) throw new InputError("this server forwards no calls");
      return await servers.call(call, task);
    } catch (error) {
      return resultOf(errorText(error, []), true);
    }
  };

  link.onmessage = async ({ data }: MessageEvent<ToDispatcher>) => {
    const { id } = data;
    if ("cancel" in data) return running.get(id)?.abort();
    const cancel = new AbortController();
    const onProgress = (progress: Progress): void => send({ id, progress });
    running.set(id, cancel);
    send({ id, result: await resultOfCall(data.call, { signal: cancel.signal, onProgress }) });
    running.delete(id);
  };
}
