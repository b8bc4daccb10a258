/**
 * Names the callbacks that are registered under a string: `bus.on("saved", () => …)` defines the handler `saved`. They
 * are found among the calls that the query has matched, so no language needs a pattern for them.
 */

import type { Node } from "web-tree-sitter";
import type { Captured } from "./captures.ts";
import { Match } from "./query.ts";
import { type Span, spanOf } from "./source.ts";

/** What follows the name of a call whose first argument is a plain string, or a type and then one: `allow(User, "edit"`. */
const FIRST_STRING = /(?:<[^()\n]{0,200}>)?[( ]\s*(?:[A-Z][a-z]\w{0,60},\s*)?(["'`])([^"'`\\\n]{0,160})\1/y;
/** The grammars' names for an anonymous function, and for a block that follows a call. */
const CALLBACK =
  /lambda|closure|^(?:arrow_function|anonymous_function|function_(?:expression|definition)|func_literal|do_block)$/;
/** These take a string and a function too, but the string is data or a message and names nothing. */
const NOT_REGISTERING = new RegExp(
  "^(?:(?:replace|assert|expect|preg_|readFile|writeFile|each_)\\w*|g?subn?|scan|split|open|glob|chdir|(?:for)?each|map|" +
    "filter|sort|find|read|readdir|write|walk|walkDir|raises|throws|fetch|getattr|setattr|object|stub|spy\\w*|mock\\w*|method|setdefault|log|debug|warn)$",
  "i",
);
const HTTP_METHOD = /^(?:Map)?(get|post|put|patch|delete|head|options)$/i;
/** How many levels a callback may lie below its argument, as in `guarded(() => …)`. */
const DEEPEST_WRAPPER = 3;
const MOST_ARGUMENTS = 12;

function callbackIn(argument: Node): Node | undefined {
  let node: Node | null = argument;
  for (let depth = 0; node && depth <= DEEPEST_WRAPPER; depth++, node = node.lastNamedChild) {
    if (CALLBACK.test(node.type)) return node;
    if (!/call|invocation|argument/.test(node.type)) return undefined;
  }
}

/** The last function among the arguments after the string, or the block that follows them. */
function callbackAfter(string: Node): Node | undefined {
  const isWrapped = string.parent?.endIndex === string.endIndex && /argument$/.test(string.parent.type);
  const list = (isWrapped ? string.parent! : string).parent;
  if (!list || list.namedChildCount > MOST_ARGUMENTS) return undefined;
  const block = list.nextNamedSibling ?? list.parent?.nextNamedSibling;
  const isBlock = block && block.startIndex <= list.endIndex + 1 &&
    (CALLBACK.test(block.type) || block.id === list.parent?.childForFieldName("block")?.id);
  return isBlock ? block : list.namedChildren.slice(1).map(callbackIn).findLast(Boolean);
}

/** The function at the end of a chain such as `.command("seed").option("-f").action(() => …)`. */
function actionAfter(call: Node): Node | undefined {
  for (let link = call.parent; link?.startIndex === call.startIndex; link = link.parent) {
    if (link.childForFieldName("function")?.lastNamedChild?.text !== "action") continue;
    const argument = link.childForFieldName("arguments")?.lastNamedChild;
    return argument ? callbackIn(argument) : undefined;
  }
}

function handlerOf({ source }: Captured, call: Span, callee: Span, taken: Set<number | undefined>): Match | undefined {
  FIRST_STRING.lastIndex = callee.end;
  const title = FIRST_STRING.exec(source.text)?.[2];
  if (title === undefined || /[$#]\{/.test(title)) return undefined;
  const end = FIRST_STRING.lastIndex;
  const start = end - title.length - 2;
  const called = source.textOf(callee).split(/\W/).at(-1)!;
  if (taken.has(start) || taken.has(start + 1) || NOT_REGISTERING.test(called)) return undefined;
  const isCommand = called === "command";
  if (!isCommand && !/^\s*(?:,|\)?\s*(?:do\b|\{))/.test(source.text.slice(end, end + 40))) return undefined;
  const string = call.node.namedDescendantForIndex(start, end);
  if (string?.startIndex !== start || string.endIndex !== end) return undefined;
  const callback = callbackAfter(string) ?? (isCommand ? actionAfter(call.node) : undefined);
  const method = /^(?:\/|$)/.test(title) ? HTTP_METHOD.exec(called)?.[1]?.toUpperCase() : undefined;
  const name = method ? `${method} ${title || "/"}` : isCommand ? title.replace(/ [<[{].*/, "") : title;
  if (!callback || !/[\p{L}/*]/u.test(name)) return undefined;
  taken.add(start);
  // A path says enough by itself, so it is not qualified by the function that registers it.
  const settings = { name, ...name.includes("/") && { global: null } };
  return new Match({ index: Number.MAX_SAFE_INTEGER, captures: [], settings }, [
    // It starts after the name of the call, so that the call itself still belongs to the code around it.
    { name: "definition.handler", node: string, start: callee.end, end: Math.max(call.end, callback.endIndex) },
    // The signature then starts on the line of the call, even if the string is on the next one.
    { name: "name", node: string, start: callee.end, end },
    { name: "body", ...spanOf(callback.childForFieldName("body") ?? callback) },
  ]);
}

/** Adds a definition for each call with a string and a callback, unless the query has made it one, such as a test. */
export function addHandlers(captured: Captured): void {
  const taken = new Set(captured.definitions.map((match) => match.span("name")?.start));
  for (const match of captured.calls) {
    const callee = match.span("name") ?? match.span("path");
    const handler = callee && handlerOf(captured, match.span("call")!, callee, taken);
    if (handler) captured.definitions.push(handler);
  }
}
