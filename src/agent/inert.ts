/** Keeps foreign text from acting as markup in a prompt or an answer, and the key out of whatever is shown. */
import { printable } from "../workspace/escape.ts";
import { oneLine } from "../syntax/names.ts";
import { windowOf } from "../workspace/answer.ts";

/** The `<` of the tags that structure a conversation, and of the special tokens of chat templates. */
const ACTIVE_TAG =
  /<(?=\s{0,8}\/?\s{0,8}(?:query|final_answer|head_start|tool_call|tool_response|think)\b|[|｜][\w▁]{1,40}[|｜]>)/gi;

/** A shorter key is a placeholder such as `ollama` or `test`, and hiding that word would damage real text. */
const MIN_SECRET_CHARS = 8;
const HIDDEN = "[key]";

/** One line, in which neither a control character nor a tag of the conversation is active. */
export function inert(text: string): string {
  return printable(text).replace(ACTIVE_TAG, "&lt;").toWellFormed();
}

/** Any text as one short inert line. */
export function inertLabel(text: string, width: number): string {
  return inert(windowOf(oneLine(text), 0, width));
}

export type Hide = (text: string) => string;

/** Replaces the key, also as JSON or a URL spells it. Apply it before any cut, which could leave half of a key. */
export function keyHider(key: string | undefined, minChars = MIN_SECRET_CHARS): Hide {
  if (key === undefined || key.length < minChars) return (text) => text;
  const inJson = JSON.stringify(key).slice(1, -1);
  const spellings = [...new Set([key, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(key)])];
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text);
}
