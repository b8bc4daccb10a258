/** The LLM sub-agent, for programs. */
import type { AgentAnswer, AgentOptions } from "../agent/agent.ts";
import { host } from "../host/mod.ts";
import { Index, type IndexOptions } from "../index/index.ts";
import type { Citation } from "../result/answer.ts";
import type { Task } from "../workspace/task.ts";
import { Workspace } from "../workspace/workspace.ts";
import { agent } from "../core/operations/agent.ts";
import { checkArguments } from "../core/parameters.ts";

export interface CreateAgentOptions extends AgentOptions, IndexOptions {
  /** The default is the current folder. */
  workDir?: string;
}

export interface AgentResult extends AgentAnswer {
  /** The same list as `results`. */
  citations: Citation[];
}

export interface Agent {
  /** Each call is a conversation of its own. It rejects with the reason of `signal` if that aborts. */
  explore(query: string, task?: Task): Promise<AgentResult>;
}

/** Makes an agent for one work dir. Settings that are left out come from the environment. */
export function createAgent({ workDir, cache, settings, ...options }: CreateAgentOptions = {}): Agent {
  const workspace = Workspace.open(workDir ?? host.cwd());
  return {
    async explore(query, task = {}) {
      checkArguments(agent.parameters, { query, maxTurns: options.maxTurns, maxResults: options.maxResults });
      const { askAgent } = await import("../agent/agent.ts");
      // The index is opened for each call. That costs little compared with a model's reply, and the caller then has
      // nothing to close.
      const index = new Index(workspace, { cache, settings });
      try {
        const answer = await askAgent(index, query, options, task);
        return { ...answer, citations: answer.results };
      } finally {
        index.close();
      }
    },
  };
}
