/**
 * Escapes text from files, users and the model, so that it cannot act as markup in a prompt or an answer. Also redacts
 * the API key.
 */
import { printable } from "../workspace/escape.ts";
import { oneLine } from "../syntax/names.ts";
import { windowOf } from "../result/answer.ts";

/** The `<` of the tags that structure a conversation, and of the special tokens of chat templates. */
const START_OF_PROMPT_TAG =
  /<(?=\s{0,8}\/?\s{0,8}(?:query|final_answer|head_start|tool_call|tool_response|think)\b|[|｜][\w▁]{1,40}[|｜]>)/gi;

/**
 * A key shorter than this is a placeholder such as `ollama` or `test`, and redacting that word would damage real text.
 */
const MIN_SECRET_CHARS = 8;
const REDACTED = "[key]";

/** Escapes control characters, including line ends, and the tags that structure the conversation. */
export function escapeLine(text: string): string {
  return printable(text).replace(START_OF_PROMPT_TAG, "&lt;").toWellFormed();
}

/** Puts any text on one line, cuts it to `width` characters and escapes it. */
export function escapeLabel(text: string, width: number): string {
  return escapeLine(windowOf(oneLine(text), 0, width));
}

export type Redact = (text: string) => string;

/**
 * Returns a function that replaces the key, also in its JSON and URL encodings. Apply it before shortening any text,
 * since a cut could leave half of a key that no longer matches.
 */
export function keyRedactor(key: string | undefined, minChars = MIN_SECRET_CHARS): Redact {
  if (key === undefined || key.length < minChars) return (text) => text;
  const inJson = JSON.stringify(key).slice(1, -1);
  const spellings = [...new Set([key, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(key)])];
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, REDACTED), text);
}
