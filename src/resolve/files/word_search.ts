/** Finds a name in text as a whole word, and the rest of its line. */
import { escaped } from "../../workspace/text.ts";

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
/** How many characters are examined on each side of a name. The limit keeps the search linear in a minified file. */
export const REACH = 160;

/** The offsets at which the name stands as a whole word. */
export function* occurrences(text: string, name: string, caseless = false): Generator<number> {
  if (name === "") return;
  const pattern = caseless ? new RegExp(escaped(name), "gi") : undefined;
  const next = (from: number) => pattern ? pattern.exec(text)?.index ?? -1 : text.indexOf(name, from);
  const isEdge = (inner: string, outer = "") => !WORD_CHARACTER.test(outer) || !WORD_CHARACTER.test(inner);
  for (let start = next(0); start >= 0; start = next(start + name.length)) {
    if (isEdge(name[0]!, text[start - 1]) && isEdge(name.at(-1)!, text[start + name.length])) yield start;
  }
}

export function holdsWord(text: string, name: string, caseless = false): boolean {
  return !occurrences(text, name, caseless).next().done;
}

/** The rest of the line before and after `text[start..end]`. */
export function around(text: string, start: number, end: number): [before: string, after: string] {
  const before = text.slice(Math.max(0, start - REACH), start);
  return [before.slice(before.lastIndexOf("\n") + 1), text.slice(end, end + REACH).split("\n", 1)[0]!];
}
