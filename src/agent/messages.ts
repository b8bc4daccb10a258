/** The messages of a chat, as they go over the wire. */

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
  extra_content?: unknown;
}

/** Fields that some servers add to a reply, and require to be sent back unchanged in later requests. */
export interface Reasoning {
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: unknown[];
  extra_content?: unknown;
}

export type Message =
  | { role: "system" | "user"; content: string }
  | { role: "tool"; tool_call_id: string; content: string }
  | { role: "assistant"; content: string; tool_calls?: ToolCall[] } & Reasoning;

/** Token counts, as the server reports them. */
export interface Usage {
  promptTokens: number;
  completionTokens: number;
  totalTokens: number;
}
