/** The child servers that answer from other git worktrees, one for each worktree that was asked about lately. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { InputError } from "../../workspace/errors.ts";
import { workDirInWorktree } from "../../workspace/git/worktrees.ts";
import type { Task } from "../../workspace/task.ts";
import type { McpSettings, Roots } from "../settings.ts";
import { ChildServer } from "./child_server.ts";
import type { ToolCall } from "./forwarder.ts";

/** Past this many, the idle child that was asked longest ago is closed. */
const MAX_CHILDREN = 4;

export class WorktreeServers {
  readonly #settings: McpSettings;
  /** By their work dirs, the least recently used first. */
  readonly #children = new Map<string, ChildServer>();

  constructor(settings: McpSettings) {
    this.#settings = settings;
  }

  /** The worktree is checked in every call, since it may have been removed or replaced since the last one. */
  call(call: ToolCall, task: Task): Promise<CallToolResult> {
    const roots = this.#rootsIn(call.worktree ?? "", call.repo);
    const key = JSON.stringify(roots);
    const known = this.#children.get(key);
    this.#children.delete(key);
    this.#makeRoom();
    const child = known && !known.hasEnded ? known : new ChildServer(roots, this.#settings.withAgent);
    this.#children.set(key, child);
    return child.call(call, task);
  }

  #rootsIn(worktree: string, repo: string | undefined): Roots {
    const asked = this.#settings.roots.filter(([alias]) => repo === undefined || alias === repo);
    const roots = asked.flatMap(([alias, root]): Roots => {
      const workDir = workDirInWorktree(root, worktree);
      return workDir === undefined ? [] : [[alias, workDir]];
    });
    if (roots.length > 0) return roots;
    const repositories = asked.map(([, root]) => root).join(" or ");
    throw new InputError(`"${worktree}" is not the top folder of a git worktree of ${repositories}`);
  }

  #makeRoom(): void {
    for (const [key, child] of this.#children) {
      if (this.#children.size < MAX_CHILDREN) return;
      if (child.callCount > 0) continue;
      child.close();
      this.#children.delete(key);
    }
  }
}
