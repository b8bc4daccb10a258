/**
 * Passes tool calls on to child servers, which are ordinary `fastcontext mcp` processes, each in a sandbox of its own.
 * There are two reasons to do so. A query holds its thread while it computes, so over HTTP a slow one would stall every
 * client. And a sandbox cannot be widened, so it could never read a worktree that was made after it started.
 *
 * This is the half inside the sandbox. `dispatcher.ts` is the other half, which starts the processes.
 */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { jobService, type Link } from "../../sandbox/service.ts";
import type { Progress, Task } from "../../workspace/task.ts";
import { resultOf } from "../answer.ts";

export interface ToolCall {
  name: string;
  /** As the client spelled them, without `repo` and `worktree`. */
  arguments: Record<string, unknown>;
  repo?: string;
  worktree?: string;
}

export type ToDispatcher = { id: number; call: ToolCall } | { id: number; cancel: true };
export type FromDispatcher = { id: number; result: CallToolResult } | { id: number; progress: Progress };

interface Pending {
  task: Task;
  resolve(result: CallToolResult): void;
}

export class Forwarder {
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  #link?: Link;
  /** Called if the dispatcher's process has ended, after which no call can succeed. */
  onLost?: () => void;

  /** How many calls are running or waiting. */
  get pendingCount(): number {
    return this.#pending.size;
  }

  /** Starts the dispatcher, which the first call would otherwise wait for. */
  connect(): Link {
    if (this.#link) return this.#link;
    this.#link = jobService.connect!();
    this.#link.onmessage = ({ data }) => this.#receive(data);
    return this.#link;
  }

  async call(call: ToolCall, task: Task): Promise<CallToolResult> {
    task.signal?.throwIfAborted();
    const id = this.#nextId++;
    const send = (message: ToDispatcher): void => this.connect().postMessage(message);
    const cancel = (): void => send({ id, cancel: true });
    const { promise, resolve } = Promise.withResolvers<CallToolResult>();
    this.#pending.set(id, { task, resolve });
    task.signal?.addEventListener("abort", cancel);
    try {
      send({ id, call });
      return await promise;
    } finally {
      task.signal?.removeEventListener("abort", cancel);
      this.#pending.delete(id);
    }
  }

  #receive(message: FromDispatcher | null): void {
    if (message === null) {
      const result = resultOf("the process that starts child servers has ended; restart the server", true);
      this.#pending.forEach(({ resolve }) => resolve(result));
      this.onLost?.();
    } else if ("result" in message) this.#pending.get(message.id)?.resolve(message.result);
    else this.#pending.get(message.id)?.task.onProgress?.(message.progress);
  }
}
