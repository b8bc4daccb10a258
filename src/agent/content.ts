/** Takes apart the text of a reply, which may hold the model's thinking and its calls beside what it says. */
import { fieldsOf, parseJson, textOf } from "./json.ts";
import type { RawCall } from "./reply.ts";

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
    const pairs = parts.map((part) => [upTo(part, "</arg_key>"), upTo(after(part, "<arg_value>"), "</arg_value>")]);
    return callOf(name!, pairs);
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

/** `hasCalls` tells whether the server has reported calls of its own. */
export function splitContent(
  content: string,
  hasCalls: boolean,
): { thinking: string; speech: string; leaked: RawCall[] } {
  const thinking = thinkingOf(content);
  const said = content.slice(thinking.length);
  // A tag that an answer mentions is no call.
  const mayLeak = !hasCalls && !upTo(said, "<tool_call>").includes("<final_answer>");
  return mayLeak ? { thinking, ...splitLeakedCalls(said) } : { thinking, speech: said, leaked: [] };
}
