/**
 * Reads the text of a type. The languages write types so much alike that one reader serves them all. Whatever it cannot
 * read to the end is undefined, which means unknown.
 */
import type { TypingRules } from "../../languages/rules.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch } from "../../syntax/facts.ts";

/** Inner types are kept as stretches, and read only if they are needed. */
type WrittenType =
  | { kind: "name"; parts: string[]; typeArguments: Stretch[] }
  | { kind: "list" | "map"; element: Stretch }
  | { kind: "tuple" | "union"; items: Stretch[] }
  | { kind: "function"; parameters: Stretch[]; result: Stretch }
  | { kind: "record"; start: number };

const MODIFIER_WORDS =
  "mut|const|dyn|impl|final|readonly|struct|class|enum|typename|volatile|some|any|inout|out|in|ref";
/** Signs and words that do not change which members a value has. A quote starts a forward reference or a lifetime. */
const PREFIXES = new RegExp(
  String.raw`(?:(?:->|\? +extends\b|'\w+ (?![|])|@\w+|[:*&?|\\"']|(?:${MODIFIER_WORDS}) +(?=[\w*&(\[]))\s*)+`,
  "y",
);
const SUFFIXES = /(?:\s*(?:[?!*"']|&(?!\s*[\w{(])|const\b))+/y;
const SEPARATOR = /\.(?!\.)|::|\\/y;
const NOTHING = /^(?:null|undefined|None|nil|false|void)["']?\s*$/;
/** The name before a type in a list of parameters or results: `size: number`, `size int`. */
const LABEL = /(?!(?:chan|func|map|struct|typeof|keyof)\b)\w+(?:\??:(?!:)| +(?=[\w*[]))/y;

function withoutLabels(text: string, items: Stretch[]): Stretch[] {
  return items.map((item) => {
    const cursor = new Cursor(text, item);
    cursor.take(LABEL);
    return [cursor.at, cursor.end];
  });
}

function rest(cursor: Cursor): Stretch {
  const start = cursor.at;
  cursor.at = cursor.end;
  return [start, cursor.end];
}

function readSquare(cursor: Cursor, items: Stretch[]): WrittenType | undefined {
  if (/[\w*[]/.test(cursor.peek()) && cursor.text[cursor.at + 1] !== "]") {
    return { kind: "list", element: rest(cursor) };
  }
  if (cursor.text.startsWith("[]", cursor.at) && items.length === 0) return { kind: "list", element: rest(cursor) };
  if (items.length !== 1) return { kind: "tuple", items: withoutLabels(cursor.text, items) };
  const [start, end] = items[0]!;
  const sign = /;|(?<!:):(?!:)/.exec(cursor.text.slice(start, end));
  if (sign?.[0] === ":") return { kind: "map", element: [start + sign.index + 1, end] };
  return { kind: "list", element: [start, sign ? start + sign.index : end] };
}

function readNamed(cursor: Cursor, rules: TypingRules): WrittenType | undefined {
  const parts: string[] = [];
  let typeArguments: Stretch[] = [];
  do {
    const name = cursor.takeName();
    if (name === undefined) return undefined;
    parts.push(name);
    typeArguments = cursor.takeList(rules.squareGenerics ? "[" : "<") ?? [];
  } while (cursor.take(SEPARATOR));
  typeArguments = typeArguments.filter(([start, end]) => !/^'\w+$/.test(cursor.text.slice(start, end)));
  return { kind: "name", parts, typeArguments };
}

function readOperand(cursor: Cursor, rules: TypingRules): WrittenType | undefined {
  const { text } = cursor;
  cursor.take(PREFIXES);
  cursor.peek();
  const start = cursor.at;
  if (cursor.take(/map(?=\[)/y)) return cursor.takeList("[") && { kind: "map", element: rest(cursor) };
  cursor.take(/struct\s*(?=\{)/y);
  if (cursor.takeList("{")) return { kind: "record", start };
  const square = cursor.takeList("[");
  if (square) return readSquare(cursor, square);
  const hasKeyword = cursor.take(/func\s*(?=\()/y) !== undefined;
  const round = cursor.takeList("(");
  if (!round) return readNamed(cursor, rules);
  const items = withoutLabels(text, round);
  if (hasKeyword || cursor.take(/[-=]>/y)) return { kind: "function", parameters: items, result: rest(cursor) };
  return { kind: items.length === 1 ? "union" : "tuple", items };
}

export function readType(text: string, stretch: Stretch, rules: TypingRules): WrittenType | undefined {
  const cursor = new Cursor(text, stretch);
  const items: Stretch[] = [];
  let type: WrittenType | undefined;
  let count = 0;
  do {
    cursor.peek();
    const start = cursor.at;
    type = readOperand(cursor, rules);
    if (!type) return undefined;
    cursor.take(SUFFIXES);
    for (let end = cursor.at; cursor.take("[]"); end = cursor.at) type = { kind: "list", element: [start, end] };
    cursor.take(SUFFIXES);
    if (!NOTHING.test(text.slice(start, cursor.at))) items.push([start, cursor.at]);
    count++;
  } while (cursor.take(/[|&+]/y));
  if (cursor.peek() !== "") return undefined;
  return count === 1 ? type : { kind: "union", items };
}
