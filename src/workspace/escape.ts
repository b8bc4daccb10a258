/** Escapes text that comes from files, so that it can neither control a terminal nor forge a line of output. */
import { messageOf } from "./errors.ts";

/**
 * Control characters other than the tab, the line and paragraph separators, and the marks that change text direction.
 */
// deno-lint-ignore no-control-regex
const ACTIVE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
/** Those of them that `JSON.stringify` leaves as they are. */
const ACTIVE_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
/** A colon that would make a path look like a note, or like a citation of another file, as in `a.py:1-9 b.py`. */
const FORGING_COLON = /:(?=\d+-\d+\s)|(?<=^note):/g;
const MAX_ERROR_CHARS = 1000;

function escapeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line of text or one path, with each active character spelled as `\uXXXX`. */
export function printable(text: string): string {
  return text.replace(ACTIVE, escapeOf);
}

/** The path that starts a citation. */
export function printablePath(path: string): string {
  return printable(path.replace(FORGING_COLON, escapeOf));
}

/**
 * An error's message as one line. A long one loses its middle, since the cause may stand before or after a quoted
 * input.
 */
export function printableError(error: unknown): string {
  const message = messageOf(error);
  if (message.length <= MAX_ERROR_CHARS) return printable(message);
  return printable(`${message.slice(0, MAX_ERROR_CHARS / 2)}…${message.slice(-MAX_ERROR_CHARS / 2)}`.toWellFormed());
}

/** JSON or TOML that means the same, with no active character left in its strings. */
export function printableData(serialized: string): string {
  return serialized.replace(ACTIVE_IN_JSON, escapeOf);
}

export function toJson(value: unknown): string {
  return `${printableData(JSON.stringify(value))}\n`;
}

/** Reverses `printable`. */
export function unescaped(printed: string): string {
  return printed.replace(/\\u([0-9a-f]{4})/g, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
}
