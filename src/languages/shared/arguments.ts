/** Reads the arguments of a call from its text, by the brackets, strings and commas that most languages share. */
import type { Argument, RouteCall, Selector } from "../routes.ts";

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`/;
const COMMENT = /(?<!\\)\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=\s)#(?:[ \t#].*|(?=\n))/;
const TOKEN = new RegExp(`${STRING.source}|${COMMENT.source}|[()[\\]{},]|(?<=\\s)do\\b`, "g");
const BLANK = new RegExp(`(?:\\s+|${COMMENT.source})*`, "y");
const KEY = /^(?:(?:(["'])([^"'\n]*)\1|:(\w+))\s*(?:=>|:(?!:))|([\w$]+)\s*(?::(?!:)|=(?![=>])))\s*/;
const WHOLE_STRING = new RegExp(`^[a-zA-Z@$]{0,2}(${STRING.source})$`);
const LIST = /^(?:%[iw]|array|arrayOf|listOf|new ?\w*\[\] ?)?[[({]/;
const FUNCTION =
  /^(?:(?:async|static|move)\s+)*(?:(?:function|func|fn|lambda)\b|\||(?:[\w$]+|\((?:[^()]|\([^()]*\))*\))(?:\s*:[^=]{1,200})?\s*[=-]>(?=\s|[({]))/;

/** The offset of the first character from `at` on that is neither white space nor in a comment. */
export function skipBlanks(text: string, at: number): number {
  BLANK.lastIndex = at;
  return BLANK.test(text) ? BLANK.lastIndex : at;
}

/** The items between commas from `start` on. They end at `end`, at a bracket that closes them, or at a `do` block. */
export function readItems(source: string, start: number, end: number): Argument[] {
  const text = source.slice(start, end);
  const items: Argument[] = [];
  let from = 0;
  const addItem = (to: number): void => {
    const first = skipBlanks(text, from);
    const written = text.slice(first, to).trimEnd();
    const [keyed = "", , quoted, symbol, bare] = KEY.exec(written) ?? [];
    const range = { start: start + first, end: start + first + written.length };
    if (written) items.push({ key: quoted ?? symbol ?? bare, text: written.slice(keyed.length), ...range });
  };
  let depth = 0;
  let trailingComment: number | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (/^[/#]/.test(token)) {
      const endsItem = /^[,)\]}]?$/.test(text[skipBlanks(text, index)] ?? "");
      if (depth === 0 && endsItem) trailingComment ??= index;
    } else if ("([{".includes(token)) depth++;
    else if (depth > 0) depth -= ")]}".includes(token) ? 1 : 0;
    else if (!/^["'`]/.test(token)) {
      addItem(trailingComment ?? index);
      if (token !== ",") return items;
      from = index + 1;
      trailingComment = undefined;
    }
  }
  addItem(trailingComment ?? text.length);
  return items;
}

/** The arguments in the text that follows a call's name. Type arguments are skipped, and parentheses are optional. */
export function readArguments(source: string, start: number, end: number): Argument[] {
  const opening = /^(?:(?:::)?<[^()]*>)?\s*\(/.exec(source.slice(start, end));
  return readItems(source, start + (opening?.[0].length ?? 0), end);
}

/** The items of a list or object that is written out. Any other expression is its own only item. */
export function itemsOf(text: string): Argument[] {
  const opening = LIST.exec(text)?.[0];
  if (!opening) return [{ text, start: 0, end: text.length }];
  const listed = opening.startsWith("%") ? text.replace(/\w+(?=[\s\])}])/g, '"$&",') : text;
  return readItems(listed, opening.length, listed.length);
}

/** The value of a string or a symbol. Undefined for any other expression. */
export function literalOf(text = ""): string | undefined {
  return WHOLE_STRING.exec(text)?.[1]?.slice(1, -1) ?? /^:(\w+)$/.exec(text)?.[1];
}

/** The strings and symbols of a list, or the one that is given in place of a list. */
export function literalsOf(text = ""): string[] {
  return itemsOf(text).flatMap((item) => literalOf(item.text) ?? []);
}

export function isFunction(text = ""): boolean {
  return FUNCTION.test(text);
}

/** The text of the argument that the selector picks. A keyword is also looked for in an object of options. */
export function pick(call: RouteCall, selector?: Selector): string | undefined {
  if (typeof selector !== "string") return selector?.(call);
  const positional = call.arguments.filter(({ key }) => key === undefined);
  const options = () => positional.flatMap(({ text }) => /^[[{]/.test(text) ? itemsOf(text) : []);
  for (const choice of selector.split(" ")) {
    const found = /^-?\d/.test(choice)
      ? positional.at(Number(choice))
      : [...call.arguments, ...options()].find(({ key, text }) => (key ?? text) === choice);
    if (found) return found.text;
  }
}

/** Whether a call is chained to, or stands inside, a call with one of these names. */
export function isUnder(call: RouteCall, names: RegExp): boolean {
  return callsAround(call).some(({ name }) => names.test(name));
}

/** The calls that a call is chained to or stands inside, the nearest first. */
export function* callsAround(call: RouteCall): Generator<RouteCall> {
  for (let next = call.previous ?? call.enclosing; next; next = next.previous ?? next.enclosing) yield next;
}
