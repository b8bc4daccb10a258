/**
 * Reads the text of a type. The languages write types so much alike that one reader serves them all. Whatever it cannot
 * read to the end is undefined, which means unknown.
 */
import type { TypingRules } from "../../languages/rules.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch } from "../../syntax/facts.ts";

export interface WrittenParameter {
  type: Stretch;
  isOptional: boolean;
  isRest: boolean;
}

/** Inner types are kept as stretches, and read only if they are needed. */
export type WrittenType =
  | { kind: "name"; parts: string[]; typeArguments: Stretch[] }
  | { kind: "list" | "map" | "dictionary"; element: Stretch }
  /** The items of a conditional type are its branches. */
  | { kind: "tuple" | "union" | "intersection" | "conditional"; items: Stretch[] }
  | { kind: "function"; parameters: WrittenParameter[]; result: Stretch }
  | { kind: "record"; stretch: Stretch }
  /** `typeof disk` */
  | { kind: "typeOf"; expression: Stretch }
  /** `Rack["disk"]`, or without a key `Disks[number]`. */
  | { kind: "indexed"; owner: Stretch; key?: string }
  /** `"red"`, `404` */
  | { kind: "literal" };

const MODIFIER_WORDS =
  "mut|const|dyn|impl|final|readonly|struct|class|enum|typename|volatile|some|any|inout|out|in|ref";
/** Signs and words that do not change which members a value has. A quote starts a forward reference or a lifetime. */
const PREFIXES = new RegExp(
  String.raw`(?:(?:->|\? +extends\b|'\w+ (?![|])|@\w+|[:*&?|\\"']|(?:${MODIFIER_WORDS}) +(?=[\w*&(\[]))\s*)+`,
  "y",
);
const SUFFIXES = /(?:\s*(?:[?!*"']|&(?!\s*[\w{(])|const\b))+/y;
const SEPARATOR = /\.(?!\.)|::|\\/y;
const NOTHING = /^(?:null|undefined|None|nil|false|void|never)["']?\s*$/;
/** The name before a type in a list of parameters or results: `size: number`, `size int`. */
const LABEL = /(?:\.\.\.)?(?:(?!(?:chan|func|map|struct|typeof|keyof)\b)\w+|\{[^{}]*\})(?:\??:(?!:)| +(?=[\w*[]))/y;
const LONGEST_CONDITIONAL = 8000;
const QUESTION_MARK = /(?<=\s)\?(?=\s)/y;

function withoutLabels(text: string, items: Stretch[]): Stretch[] {
  return items.map((item) => {
    const cursor = new Cursor(text, item);
    cursor.take(LABEL);
    return [cursor.at, cursor.end];
  });
}

function parametersIn(text: string, items: Stretch[]): WrittenParameter[] {
  const given = items.filter(([start]) => !text.startsWith("this:", start));
  return withoutLabels(text, given).map((type, i) => {
    const label = text.slice(given[i]![0], type[0]);
    return { type, isOptional: label.endsWith("?:"), isRest: label.startsWith("...") };
  });
}

/** Reads the `{ [key: string]: Row }` and `{ [K in Keys]: Row }` whose only member stands for all members. */
function readDictionary(text: string, [start, end]: Stretch): WrittenType | undefined {
  const cursor = new Cursor(text, [start + 1, end - 1]);
  cursor.take(/[-+]?readonly\b/y);
  if (!cursor.takeList("[") || !cursor.take(/[-+]?\??:/y)) return undefined;
  const [from, to] = cursor.takeRest();
  return { kind: "dictionary", element: [from, from + text.slice(from, to).replace(/[;,]\s*$/, "").length] };
}

/** Reads the `? A : B` that follows a condition, in a type or in an expression. `A` may hold further conditions. */
export function readBranches(cursor: Cursor): Stretch[] | undefined {
  if (cursor.skipPast(QUESTION_MARK) === undefined) return undefined;
  cursor.peek();
  const start = cursor.at;
  for (let open = 1;;) {
    const sign = cursor.skipPast(/(?<=\s)[?:](?=\s)/y);
    if (sign === undefined) return undefined;
    open += cursor.text[sign] === "?" ? 1 : -1;
    if (open === 0) return [[start, sign], cursor.takeRest()];
  }
}

function readSquare(cursor: Cursor, items: Stretch[]): WrittenType | undefined {
  if (/[\w*[]/.test(cursor.peek()) && cursor.text[cursor.at + 1] !== "]") {
    return { kind: "list", element: cursor.takeRest() };
  }
  if (cursor.text.startsWith("[]", cursor.at) && items.length === 0) {
    return { kind: "list", element: cursor.takeRest() };
  }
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

/** The forms that only a language with computed types has. */
function readComputed(cursor: Cursor): WrittenType | undefined {
  if (cursor.takeString() ?? cursor.take(/-?\d+|true\b/y)) return { kind: "literal" };
  const path = cursor.take(/typeof +[\w$.]+/y);
  return path ? { kind: "typeOf", expression: [cursor.at - path.length + "typeof ".length, cursor.at] } : undefined;
}

function readOperand(cursor: Cursor, rules: TypingRules): WrittenType | undefined {
  const { text } = cursor;
  if (rules.computedTypes) {
    cursor.take(/:/y);
    cursor.take(/[|&]/y);
    const computed = readComputed(cursor);
    if (computed) return computed;
    cursor.take(/new\b/y);
    cursor.takeList("<");
  }
  cursor.take(PREFIXES);
  cursor.peek();
  const start = cursor.at;
  const isChannel = rules.typeAssertions && cursor.take(/<-chan |chan(?:<-)? /y);
  if (isChannel) return { kind: "list", element: cursor.takeRest() };
  if (cursor.take(/map(?=\[)/y)) return cursor.takeList("[") && { kind: "map", element: cursor.takeRest() };
  cursor.take(/struct\s*(?=\{)/y);
  if (cursor.takeList("{")) {
    const stretch: Stretch = [start, cursor.at];
    return (rules.computedTypes && readDictionary(text, stretch)) || { kind: "record", stretch };
  }
  const square = cursor.takeList("[");
  if (square && rules.computedTypes) return { kind: "tuple", items: withoutLabels(text, square) };
  if (square) return readSquare(cursor, square);
  const hasKeyword = cursor.take(/func\s*(?=\()/y) !== undefined;
  const round = cursor.takeList("(");
  if (!round) return readNamed(cursor, rules);
  if (hasKeyword || cursor.take(/[-=]>|(?<=\)):/y)) {
    return { kind: "function", parameters: parametersIn(text, round), result: cursor.takeRest() };
  }
  const items = rules.computedTypes ? round : withoutLabels(text, round);
  return { kind: items.length === 1 ? "union" : "tuple", items };
}

/** Reads an operand with the square brackets that follow it. */
function readIndexed(cursor: Cursor, rules: TypingRules): WrittenType | undefined {
  const start = cursor.at;
  let type = readOperand(cursor, rules);
  cursor.take(SUFFIXES);
  for (let end = cursor.at, items; type && (items = cursor.takeList("[")); end = cursor.at) {
    const key = items[0] && cursor.text.slice(...items[0]).trim();
    if (key === undefined) type = { kind: "list", element: [start, end] };
    else if (key === "number") type = { kind: "indexed", owner: [start, end] };
    else if (/^["']\w+["']$/.test(key)) type = { kind: "indexed", owner: [start, end], key: key.slice(1, -1) };
    else return undefined;
  }
  cursor.take(SUFFIXES);
  return type;
}

/** The branches of a conditional type, and of those that are nested in it. */
function branchesOf(text: string, stretch: Stretch): Stretch[] {
  return readBranches(new Cursor(text, stretch))?.flatMap((branch) => branchesOf(text, branch)) ?? [stretch];
}

export function readType(text: string, stretch: Stretch, rules: TypingRules): WrittenType | undefined {
  const cursor = new Cursor(text, stretch);
  const isSomething = (item: Stretch) => !NOTHING.test(text.slice(...item));
  const items: Stretch[] = [];
  const operators: string[] = [];
  let type: WrittenType | undefined;
  for (let operator: string | undefined = ""; operator !== undefined; operator = cursor.take(/[|&+]/y)) {
    cursor.peek();
    const start = cursor.at;
    type = readIndexed(cursor, rules);
    if (!type) break;
    items.push([start, cursor.at]);
    if (operator) operators.push(operator);
  }
  if (!type || cursor.peek() !== "") {
    const branches = rules.computedTypes && stretch[1] - stretch[0] < LONGEST_CONDITIONAL
      ? branchesOf(text, stretch)
      : [];
    return branches.length > 1 ? { kind: "conditional", items: branches.filter(isSomething) } : undefined;
  }
  if (items.length === 1) return type;
  return { kind: operators.includes("|") ? "union" : "intersection", items: items.filter(isSomething) };
}
