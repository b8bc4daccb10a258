/** Splits the text of a reply into the model's thinking, the tool calls that it wrote as text, and the visible rest. */
import { fieldsOf, parseJson, textOf } from "./json.ts";
import type { RawCall } from "./reply.ts";

function upTo(text: string, end: string): string {
  return text.split(end, 1)[0]!;
}

function after(text: string, start: string): string {
  const at = text.indexOf(start);
  return at < 0 ? "" : text.slice(at + start.length);
}

/**
 * Parses the content of a `<tool_call>` tag. It is JSON, or Qwen's `<function=…><parameter=…>` tags, or GLM's tool name
 * followed by `<arg_key>` and `<arg_value>` pairs.
 */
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
    const pairs = parts.map((part) => [upTo(part, "</arg_key>"), upTo(after(part, "<arg_value>"), "</arg_value>")]);
    return callOf(name!, pairs);
  }
  const { name, ...rest } = fieldsOf(parseJson(text));
  const given = rest.arguments ?? rest.parameters;
  if (name === undefined) return { id: "", name: /"name": ?"(\w+)"/.exec(text)?.[1] ?? "", arguments: "broken" };
  return { id: "", name: textOf(name), arguments: typeof given === "string" ? given : JSON.stringify(given ?? {}) };
}

/** A server that cannot parse the model's format for tool calls lets them leak into the text. This takes them out. */
function splitLeakedCalls(text: string): { visibleText: string; leaked: RawCall[] } {
  const [start, ...parts] = text.split("<tool_call>");
  return {
    visibleText: [start, ...parts.map((part) => after(part, "</tool_call>"))].join(""),
    leaked: parts.map((part) => readLeakedCall(upTo(part, "</tool_call>").trim())),
  };
}

/**
 * The thinking at the start of a reply. The opening `<think>` may be missing, since some chat templates put it in the
 * prompt.
 */
function thinkingOf(content: string): string {
  const start = upTo(content, "</think>");
  const isThinking = content.trimStart().startsWith("<think>") ||
    (start !== content && !start.includes("<final_answer>") && !start.includes("<tool_call>"));
  return isThinking ? content.slice(0, start.length + "</think>".length) : "";
}

/**
 * `hasCalls` is true if the server reported tool calls in their proper field. The text is then not searched for any.
 */
export function splitContent(
  content: string,
  hasCalls: boolean,
): { thinking: string; visibleText: string; leaked: RawCall[] } {
  const thinking = thinkingOf(content);
  const said = content.slice(thinking.length);
  // A `<tool_call>` after `<final_answer>` is part of the answer, and not a call.
  const mayLeak = !hasCalls && !upTo(said, "<tool_call>").includes("<final_answer>");
  return mayLeak ? { thinking, ...splitLeakedCalls(said) } : { thinking, visibleText: said, leaked: [] };
}
