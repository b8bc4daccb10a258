/** Assembles one reply, from the chunks of a stream or from a whole completion. */
import { type Fields, fieldsOf, listOf, parseJson, textOf } from "./json.ts";
import type { Reasoning, Usage } from "./messages.ts";

/** A call as the model wrote it. Its id may be empty, and its arguments broken. */
export interface RawCall {
  id: string;
  name: string;
  arguments: string;
  extra_content?: unknown;
}

function countOf(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;
}

/**
 * Whether a chunk that names a tool starts a new call. Some servers give every call the same index, or none, so the
 * signs are a different id, or more arguments when those of `call` are already complete.
 */
function startsAnotherCall(call: RawCall, id: string, piece: string): boolean {
  const hasOtherId = id !== "" && call.id !== "" && id !== call.id;
  return hasOtherId || (piece !== "" && parseJson(call.arguments) !== undefined);
}

export class Reply {
  content = "";
  readonly reasoning: Reasoning = {};
  readonly calls: RawCall[] = [];
  usage: Usage = { promptTokens: 0, completionTokens: 0, totalTokens: 0 };
  /** Empty until the server says why the reply ended. */
  finishReason = "";
  hasChoice = false;
  readonly #callAtIndex = new Map<unknown, RawCall>();

  add(chunk: Fields): void {
    if (chunk.usage) {
      const usage = fieldsOf(chunk.usage);
      const promptTokens = countOf(usage.prompt_tokens);
      const completionTokens = countOf(usage.completion_tokens);
      const totalTokens = countOf(usage.total_tokens) || promptTokens + completionTokens;
      this.usage = { promptTokens, completionTokens, totalTokens };
    }
    const choice = fieldsOf(listOf(chunk.choices)[0]);
    this.finishReason = textOf(choice.finish_reason) || this.finishReason;
    if (!choice.delta && !choice.message) return;
    this.hasChoice = true;
    const part = fieldsOf(choice.delta ?? choice.message);
    this.content += textOf(part.content) + listOf(part.content).map((piece) => textOf(fieldsOf(piece).text)).join("");
    this.#addReasoning(part);
    for (const call of listOf(part.tool_calls)) {
      if (!choice.delta) this.#callAtIndex.clear();
      this.#addCall(fieldsOf(call));
    }
  }

  #addReasoning(part: Fields): void {
    const { reasoning } = this;
    for (const name of ["reasoning_content", "reasoning"] as const) {
      if (typeof part[name] === "string") reasoning[name] = (reasoning[name] ?? "") + part[name];
    }
    if (Array.isArray(part.reasoning_details)) (reasoning.reasoning_details ??= []).push(...part.reasoning_details);
    if (part.extra_content) reasoning.extra_content = part.extra_content;
  }

  #addCall(part: Fields): void {
    const id = textOf(part.id);
    const { name, arguments: given } = fieldsOf(part.function);
    const piece = typeof given === "string" ? given : given ? JSON.stringify(given) : "";
    let call = this.#callAtIndex.get(part.index);
    if (!call || (textOf(name) !== "" && startsAnotherCall(call, id, piece))) {
      call = { id: "", name: "", arguments: "" };
      this.calls.push(call);
      this.#callAtIndex.set(part.index, call);
    }
    call.id ||= id;
    call.name ||= textOf(name);
    call.arguments += piece;
    if (part.extra_content) call.extra_content = part.extra_content;
  }
}
