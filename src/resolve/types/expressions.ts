/**
 * Reads the text of an expression as a chain of steps, such as `a.b().c[0]`. One reader serves all languages. Whatever
 * it cannot read to the end is undefined, which means that its type is unknown.
 */
import type { TypingRules } from "../../languages/rules.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch } from "../../syntax/facts.ts";
import { readBranches } from "./written_types.ts";

export interface CallStep {
  kind: "call";
  items: Stretch[];
  typeArguments: Stretch[];
  hasBraces?: boolean;
}

export type Step =
  /** A variable or another name, if it is the first step, and otherwise a member. */
  | { kind: "name"; name: string; isAfterArrow?: boolean; typeArguments?: Stretch[] }
  | CallStep
  | { kind: "index" | "slice" | "unwrap" | "literal" }
  /** A cast or a construction. The steps before it do not matter. */
  | { kind: "typed"; type: Stretch }
  /** A choice is one of its items, as in `test ? a : b`. A fallback is `a ?? b`. */
  | { kind: "group" | "array" | "object" | "choice" | "fallback"; items: Stretch[] }
  /** A function that is written in place. It has a `body` only if that is one expression. */
  | { kind: "function"; isAsync: boolean; resultType?: Stretch; body?: Stretch };

/** A receiver that is longer than this, with all the arguments in it, is not read. */
const LONGEST_RECEIVER = 4000;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };
const NAME_CHARACTER = /[\p{L}\p{N}\p{M}_$#]/u;
const PREFIXES = /(?:(?:[&*]|mut\b|try\b[?!]?|const\b)\s*)+/y;

/** `new Box<T>(…)`, `[]Box{…}` and `(Box) value`. */
function readTyped(cursor: Cursor, rules: TypingRules): Step | undefined {
  const before = cursor.at;
  if (cursor.take(/new\s+/y)) {
    const start = cursor.at;
    if (!cursor.take(/[\p{L}\p{N}_$\\.:]+/uy)) return void (cursor.at = before);
    cursor.takeList(rules.squareGenerics ? "[" : "<");
    const type: Stretch = [start, cursor.at];
    cursor.takeList("(");
    // `new Box[2]` is an array.
    if (cursor.peek() === "[") return void (cursor.at = before);
    cursor.takeList("{");
    return { kind: "typed", type };
  }
  if (rules.typeAssertions && cursor.take(/(?:\[[\w.]*\]|map\[[\w.*]+\]|\*)+(?:struct\s*(?=\{)|[\w.]+)/y)) {
    if (/struct\s*$/.test(cursor.text.slice(before, cursor.at))) cursor.takeList("{");
    const type: Stretch = [before, cursor.at];
    if (cursor.takeList("{") ?? cursor.takeList("(")) return { kind: "typed", type };
  }
  const [type] = (rules.prefixCasts && cursor.takeList("(")) || [];
  if (type && /[\p{L}_("]/u.test(cursor.peek())) {
    cursor.at = cursor.end;
    return { kind: "typed", type };
  }
  cursor.at = before;
}

/** The parameters of a function that is written in place, if one starts here. */
export function takeParameters(cursor: Cursor): Stretch[] | undefined {
  cursor.take(/async\b/y);
  cursor.take(/function\b\*?/y);
  const name = cursor.takeName();
  const nameEnd = cursor.at;
  cursor.takeList("<");
  return cursor.takeList("(") ?? (name === undefined ? undefined : [[nameEnd - name.length, nameEnd]]);
}

function readFunction(cursor: Cursor, { lambdaArrow }: TypingRules): Step | undefined {
  if (!lambdaArrow || !/^(?:[(<]|async\b|[\w$]+ ?[-=]>)/.test(cursor.text.substr(cursor.at, 40))) return undefined;
  const ahead = new Cursor(cursor.text, [cursor.at, cursor.end]);
  if (!takeParameters(ahead)) return undefined;
  const typeStart = ahead.at;
  const hasType = ahead.take(":") !== undefined;
  const typeEnd = hasType ? ahead.skipPast(/=>/y) : undefined;
  if (hasType ? typeEnd === undefined : !ahead.take(lambdaArrow)) return undefined;
  const isAsync = cursor.take(/async\b/y) !== undefined;
  cursor.takeRest();
  const body = ahead.peek() === "{" ? undefined : ahead.takeRest();
  return { kind: "function", isAsync, body, resultType: hasType ? [typeStart, typeEnd!] : undefined };
}

/** The key of an item in an object literal, and its value. A method or a bare name is its own value. */
export function readProperty(text: string, item: Stretch): { key?: string; value: Stretch } {
  const cursor = new Cursor(text, item);
  cursor.take(/async +(?=\w)/y);
  const key = cursor.takeName() ?? cursor.takeString()?.slice(1, -1);
  return { key, value: cursor.take(":") ? cursor.takeRest() : item };
}

function readFirst(cursor: Cursor, rules: TypingRules): Step | undefined {
  cursor.peek();
  const whole = readFunction(cursor, rules) ?? readTyped(cursor, rules);
  if (whole) return whole;
  const properties = rules.objectLiterals && cursor.takeList("{");
  if (properties) return { kind: "object", items: properties };
  cursor.take(/[a-z]{1,2}(?=["'])|\\/y);
  if (cursor.takeString() ?? cursor.take(/\d\w*|\/(?:[^/\\\n]|\\.)+\/[a-z]*/y)) return { kind: "literal" };
  const name = cursor.takeName();
  if (name !== undefined) return { kind: "name", name };
  const group = cursor.takeList("(");
  if (group) return { kind: "group", items: group };
  const items = cursor.takeList("[");
  return items && { kind: "array", items };
}

function readCall(cursor: Cursor, rules: TypingRules): CallStep | undefined {
  const before = cursor.at;
  cursor.take("::");
  const typeArguments = cursor.takeList("<") ?? [];
  const items = cursor.takeList("(");
  // Braces hold the fields of a value that is constructed, or a function that is passed as the last argument.
  const braces = rules.dynamicVariables ? undefined : cursor.takeList("{");
  if (items || braces) {
    return { kind: "call", items: [...items ?? [], ...braces ?? []], typeArguments, hasBraces: !!braces };
  }
  cursor.at = before;
}

function readNext(cursor: Cursor, rules: TypingRules): Step | undefined {
  const call = readCall(cursor, rules);
  if (call) return call;
  const index = cursor.takeList("[");
  if (index) return { kind: /^[^"'`?]*:(?!:)|\.\./.test(cursor.text.slice(...index[0] ?? [0, 0])) ? "slice" : "index" };
  if (cursor.take(/\?\.(?=[([])|!+(?!=)|\?(?=[.?]*\.|->|\s*[;),]|\s*$)/y)) return { kind: "unwrap" };
  if (cursor.text[cursor.at] === "?" && cursor.at + 1 === cursor.end && cursor.take("?")) return { kind: "unwrap" };
  if (cursor.take(/as const\b/y)) return readNext(cursor, rules);
  if (cursor.take(/satisfies\s/y)) return void cursor.takeRest();
  if (cursor.take(/as[?!]?\s/y)) {
    const type: Stretch = [cursor.at, cursor.end];
    const last = cursor.text.slice(...type).lastIndexOf(" as ");
    cursor.at = cursor.end;
    return { kind: "typed", type: last < 0 ? type : [type[0] + last + " as ".length, type[1]] };
  }
  const before = cursor.at;
  const operator = rules.memberOperators.find((operator) => cursor.take(operator));
  if (operator === undefined) return undefined;
  const [type] = (rules.typeAssertions && cursor.takeList("(")) || [];
  if (type) return { kind: "typed", type };
  // As in `Lists.<Row>of()`.
  const typeArguments = cursor.takeList("<");
  const name = cursor.takeName();
  if (name === undefined) return void (cursor.at = before);
  return name === "await" ? { kind: "unwrap" } : { kind: "name", name, isAfterArrow: operator === "->", typeArguments };
}

export function readExpression(text: string, stretch: Stretch, rules: TypingRules): Step[] | undefined {
  const cursor = new Cursor(text, stretch);
  const isDereferenced = cursor.take(PREFIXES)?.includes("*") === true && rules.memberOperators.includes("->");
  let isUnwrapped = cursor.take(/await\b/y) !== undefined || isDereferenced;
  const isReceived = rules.typeAssertions && cursor.take("<-");
  let steps: Step[] = [];
  for (let step = readFirst(cursor, rules); step; step = readNext(cursor, rules)) {
    if (step.kind === "typed" && steps.length > 0) [steps, isUnwrapped] = [[], false];
    const last = steps.at(-1);
    if (step.kind === "call" && last?.kind === "name") step.typeArguments = last.typeArguments ?? step.typeArguments;
    steps.push(step);
  }
  const branches = cursor.peek() === "" ? undefined : readBranches(new Cursor(text, [cursor.at, cursor.end]));
  if (branches) return [{ kind: "choice", items: branches }];
  if (steps.length === 0) return undefined;
  const hasLastOperand = rules.objectLiterals && cursor.take(/=(?![=>])|&&(?!=)/y);
  if (hasLastOperand) return [{ kind: "group", items: [cursor.takeRest()] }];
  const leftEnd = cursor.at;
  if (cursor.take(rules.objectLiterals ? /\?\?=?|\|\|=?/y : /\?\?|\?:/y)) {
    return [{ kind: "fallback", items: [[stretch[0], leftEnd], cursor.takeRest()] }];
  }
  if (isReceived) steps.push({ kind: "index" });
  if (isUnwrapped) steps.push({ kind: "unwrap" });
  if (cursor.peek() === "") return steps;
  const items = new Cursor(text, stretch).takeItems();
  return items.length > 1 ? [{ kind: "group", items }] : undefined;
}

/** The offset after the last character before `at` that is neither white space nor in a comment at a line's end. */
function endOfCodeBefore(text: string, at: number): number {
  while (at > 0 && text[at - 1]! <= " ") {
    if (text[--at] !== "\n") continue;
    const tail = text.slice(Math.max(0, at - 200), at);
    at -= /(?:^|\s)(?:\/\/|# )[^\n]*$/.exec(tail.slice(tail.lastIndexOf("\n") + 1))?.[0].length ?? 0;
  }
  return at;
}

/** The offset of the bracket that pairs with the one before `end`, or -1. */
function openerBefore(text: string, end: number, limit: number): number {
  const closer = text[end - 1]!;
  for (let at = end - 1, depth = 0; at >= limit; at--) {
    const character = text[at]!;
    if (character === closer && !(closer === ">" && text[at - 1] === "=")) depth++;
    else if (character === OPENERS[closer] && --depth === 0) return at;
    else if (character === '"' || character === "'") {
      let quote = at - 1;
      while (quote >= limit && text[quote] !== "\n" && (text[quote] !== character || text[quote - 1] === "\\")) quote--;
      if (text[quote] === character) at = quote;
    }
  }
  return -1;
}

/** The offset at which the member operator before `at` starts, or -1 if there is none. */
function operatorBefore(text: string, at: number, rules: TypingRules): number {
  let end = endOfCodeBefore(text, at);
  if (rules.prefixCasts && text[end - 1] === ">" && text[end - 2] !== "-" && end === at) {
    end = openerBefore(text, end, Math.max(0, end - LONGEST_RECEIVER));
  }
  const operator = rules.memberOperators.find((operator) => text.endsWith(operator, end));
  return operator === undefined || text.endsWith("...", end) ? -1 : end - operator.length;
}

/** The start of the name or literal, with any brackets after it, that ends at `end`; or -1. */
function linkBefore(text: string, end: number, limit: number): number {
  let at = end;
  for (let last = text[at - 1] ?? "";; last = text[at - 1] ?? "") {
    if (last === "?" || (last === "!" && /[\w)\]!]/.test(text[at - 2] ?? ""))) at--;
    else if (last in OPENERS && (last !== ">" || text[at] === "(")) {
      at = openerBefore(text, at, limit);
      if (at < 0) return -1;
      if (last === "}" && text[at - 1] === " ") at--;
      if (last === ">" && text.endsWith("::", at)) at -= 2;
    } else break;
  }
  const quote = text[at - 1] ?? "";
  if (at === end && /["'`]/.test(quote)) return text.lastIndexOf(quote, at - 2);
  while (at > limit && NAME_CHARACTER.test(text[at - 1]!)) at--;
  return at < end ? at : -1;
}

/** The expression before the member whose name starts at `at`: `a.b()` for the `c` in `a.b().c`. */
export function receiverBefore(text: string, at: number, rules: TypingRules): Stretch | undefined {
  const limit = Math.max(0, at - LONGEST_RECEIVER);
  const end = operatorBefore(text, at, rules);
  let start = -1;
  for (let operator = end; operator >= 0; operator = operatorBefore(text, start, rules)) {
    start = linkBefore(text, endOfCodeBefore(text, operator), limit);
    if (start <= limit && (start < 0 || limit > 0)) return undefined;
  }
  if (start < 0) return undefined;
  const keyword = /\bnew\s+\\?$/.exec(text.slice(Math.max(0, start - 12), start))?.[0] ?? "";
  // In `new a.Box()`, the `a` is not constructed.
  return [text.slice(start, end).includes("(") ? start - keyword.length : start, end];
}
