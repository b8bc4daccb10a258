/** Turns a reply into the calls to run and a message that any server accepts when it is sent back. */
import { type Fields, fieldsOf, isFields, type Message, parseJson, textOf, type ToolCall } from "./messages.ts";
import type { RawCall, Reply } from "./reply.ts";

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

function upTo(text: string, end: string): string {
  return text.split(end, 1)[0]!;
}

function after(text: string, start: string): string {
  const at = text.indexOf(start);
  return at < 0 ? "" : text.slice(at + start.length);
}

/** The inside of `<tool_call>`: JSON, Qwen's `<function=…><parameter=…>`, or GLM's name and `<arg_key>` pairs. */
function readLeakedCall(text: string): RawCall {
  const callOf = (name: string, pairs: string[][]): RawCall => {
    return { id: "", name: name.trim(), arguments: JSON.stringify(Object.fromEntries(pairs)) };
  };
  if (text.startsWith("<function=")) {
    const pairs = text.split("<parameter=").slice(1).map((part) => {
      return [upTo(part, ">"), upTo(after(part, ">"), "</parameter>").replace(/^\n|\n$/g, "")];
    });
    return callOf(upTo(after(text, "="), ">"), pairs);
  }
  if (text.includes("<arg_key>") && !text.startsWith("{")) {
    const [name, ...parts] = text.split("<arg_key>");
    const pairOf = (
      part: string,
    ): string[] => [upTo(part, "</arg_key>"), upTo(after(part, "<arg_value>"), "</arg_value>")];
    return callOf(name!, parts.map(pairOf));
  }
  const { name, ...rest } = fieldsOf(parseJson(text));
  const given = rest.arguments ?? rest.parameters;
  if (name === undefined) return { id: "", name: /"name": ?"(\w+)"/.exec(text)?.[1] ?? "", arguments: "broken" };
  return { id: "", name: textOf(name), arguments: typeof given === "string" ? given : JSON.stringify(given ?? {}) };
}

/** Servers without a parser for the model's format leave its calls in the text. */
function splitLeakedCalls(text: string): { speech: string; leaked: RawCall[] } {
  const [start, ...parts] = text.split("<tool_call>");
  return {
    speech: [start, ...parts.map((part) => after(part, "</tool_call>"))].join(""),
    leaked: parts.map((part) => readLeakedCall(upTo(part, "</tool_call>").trim())),
  };
}

/** The thinking that starts a reply. Some chat templates write the opening tag themselves. */
function thinkingOf(content: string): string {
  const start = upTo(content, "</think>");
  const isThinking = content.trimStart().startsWith("<think>") ||
    (start !== content && !start.includes("<final_answer>") && !start.includes("<tool_call>"));
  return isThinking ? content.slice(0, start.length + "</think>".length) : "";
}

/** `usedIds` holds the ids of the conversation so far, and gains those of this reply. */
export function stepOf(reply: Reply, usedIds: Set<string>): Step {
  const thinking = thinkingOf(reply.content);
  const said = reply.content.slice(thinking.length);
  // A tag that an answer mentions is no call.
  const mayLeak = reply.calls.length === 0 && !upTo(said, "<tool_call>").includes("<final_answer>");
  const { speech, leaked } = mayLeak ? splitLeakedCalls(said) : { speech: said, leaked: [] };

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
