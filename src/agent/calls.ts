/** Turns a reply into the calls to run and a message that any server accepts when it is sent back. */
import { splitContent } from "./content.ts";
import { type Fields, fieldsOf, isFields, parseJson } from "./json.ts";
import type { Message, ToolCall } from "./messages.ts";
import type { Reply } from "./reply.ts";

export interface Call {
  id: string;
  name: string;
  /** Undefined if they are not a JSON object. */
  args: Fields | undefined;
}

export interface Step {
  message: Message;
  calls: Call[];
  /** What the model said, without its thinking and its calls. */
  speech: string;
}

/** `usedIds` holds the ids of the conversation so far, and gains those of this reply. */
export function stepOf(reply: Reply, usedIds: Set<string>): Step {
  const { thinking, speech, leaked } = splitContent(reply.content, reply.calls.length > 0);
  const calls: Call[] = [];
  const replayed = [...reply.calls, ...leaked].map(({ id, name, arguments: written, extra_content }): ToolCall => {
    // Nine letters and digits, since some chat templates accept no other id.
    for (let n = usedIds.size + 1; id === "" || usedIds.has(id); n++) id = `call${String(n).padStart(5, "0")}`;
    usedIds.add(id);
    const parsed = parseJson(written.trim() || "{}");
    const args = typeof parsed === "string" ? parseJson(parsed) : parsed;
    calls.push({ id, name, args: isFields(args) ? args : undefined });
    const valid = isFields(parsed) && written.trim() !== "" ? written : JSON.stringify(fieldsOf(args));
    const safeName = /^[\w-]{1,64}$/.test(name) ? name : "unknown";
    return { id, type: "function", function: { name: safeName, arguments: valid }, extra_content };
  });
  const tool_calls = replayed.length > 0 ? replayed : undefined;
  return { message: { role: "assistant", content: thinking + speech, ...reply.reasoning, tool_calls }, calls, speech };
}
