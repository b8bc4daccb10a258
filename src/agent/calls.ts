/**
 * Turns the model's reply into the tool calls to run, and into a message that is valid to send back in later requests.
 */
import { splitContent } from "./content.ts";
import { type Fields, fieldsOf, isFields, parseJson } from "./json.ts";
import type { Message, ToolCall } from "./messages.ts";
import type { Reply } from "./reply.ts";

export interface Call {
  id: string;
  name: string;
  /** The arguments, or undefined if they are not a JSON object. */
  args: Fields | undefined;
}

interface ParsedReply {
  message: Message;
  calls: Call[];
  /** What the model said, without its thinking and its calls. */
  visibleText: string;
}

/** `usedIds` holds the call ids of the conversation so far. The ids of this reply's calls are added to it. */
export function parseReply(reply: Reply, usedIds: Set<string>): ParsedReply {
  const { thinking, visibleText, leaked } = splitContent(reply.content, reply.calls.length > 0);
  const calls: Call[] = [];
  const replayed = [...reply.calls, ...leaked].map(({ id, name, arguments: written, extra_content }): ToolCall => {
    // An empty or repeated id is replaced. The new one has nine letters and digits, since some chat templates accept
    // nothing else.
    for (let n = usedIds.size + 1; id === "" || usedIds.has(id); n++) id = `call${String(n).padStart(5, "0")}`;
    usedIds.add(id);
    const parsed = parseJson(written.trim() || "{}");
    // Some models encode the arguments as JSON twice.
    const args = typeof parsed === "string" ? parseJson(parsed) : parsed;
    calls.push({ id, name, args: isFields(args) ? args : undefined });
    // Servers refuse a conversation that holds broken arguments or an invalid tool name, so both are repaired.
    const valid = isFields(parsed) && written.trim() !== "" ? written : JSON.stringify(fieldsOf(args));
    const safeName = /^[\w-]{1,64}$/.test(name) ? name : "unknown";
    return { id, type: "function", function: { name: safeName, arguments: valid }, extra_content };
  });
  const tool_calls = replayed.length > 0 ? replayed : undefined;
  return {
    message: { role: "assistant", content: thinking + visibleText, ...reply.reasoning, tool_calls },
    calls,
    visibleText,
  };
}
