/** Keeps text from files inert: it can neither drive a terminal nor start a line of its own. */

/** Controls but the tab, line and paragraph separators, and the overrides that reorder what a reader sees. */
// deno-lint-ignore no-control-regex
const ACTIVE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/** Those of them that `JSON.stringify` leaves as they are. */
const ACTIVE_IN_JSON = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

function escapeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line of text or one path, with each active character spelled as `\uXXXX`. */
export function printable(text: string): string {
  return text.replace(ACTIVE, escapeOf);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value).replace(ACTIVE_IN_JSON, escapeOf)}\n`;
}
