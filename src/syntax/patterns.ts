/** Finds the names that a declaration binds, in `x`, `*x`, `a, b`, `[a, b]`, `{ a, b: c }` and `Some(x)`. */
import { Cursor } from "./cursor.ts";
import type { Part, Stretch } from "./facts.ts";

interface BoundName {
  name: string;
  start: number;
  /** The way from the whole value to this name's part of it. Undefined if that is not known. */
  parts?: Part[];
}

const DEEPEST_PATTERN = 4;
const PLAIN_NAME = /^[\w$]+$/;
const MODIFIERS = /(?:[*&]\s*|(?:mut|ref|const|let|var|val)\s+)+/y;
const QUALIFIER = /(?:(?:::|\.)\w+)+/y;
/** These patterns take the value out of an optional one. */
const UNWRAPPERS = ["Some", "Ok"];

function namesInItem(text: string, item: Stretch, parts: Part[] | undefined, depth: number): BoundName[] {
  if (depth > DEEPEST_PATTERN) return [];
  const cursor = new Cursor(text, item);
  // The rest of a pattern is only a part of the value, but a rest parameter has the type that is written for it.
  if (cursor.take("...") && depth > 0) parts = undefined;
  cursor.take(MODIFIERS);
  const name = cursor.takeName();
  const start = cursor.at - (name?.length ?? 0);
  if (name !== undefined) cursor.take(QUALIFIER);
  const inner = (stretch: Stretch, part: Part | undefined) =>
    namesInItem(text, stretch, parts && part !== undefined ? [...parts, part] : undefined, depth + 1);

  const positional = cursor.takeList("(") ?? (name === undefined ? cursor.takeList("[") : undefined);
  if (positional) {
    const isKnown = name === undefined || UNWRAPPERS.includes(name);
    return positional.flatMap((stretch, position) => inner(stretch, isKnown ? position : undefined));
  }
  const members = cursor.takeList("{");
  if (!members) return name === undefined || name === "_" ? [] : [{ name, start, parts }];
  return members.flatMap((stretch) => {
    const member = new Cursor(text, stretch);
    const key = member.takeName();
    return inner(member.take(":") ? [member.at, member.end] : stretch, name === undefined ? key : undefined);
  });
}

export function namesInPattern(text: string, [start, end]: Stretch): BoundName[] {
  const whole = text.slice(start, end);
  if (PLAIN_NAME.test(whole)) return whole === "_" ? [] : [{ name: whole, start, parts: [] }];
  const items = new Cursor(text, [start, end]).takeItems();
  return items.flatMap((item, position) => namesInItem(text, item, items.length > 1 ? [position] : [], 0));
}
