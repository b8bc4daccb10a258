/** Captures that find the name inside nested declarators, as in `int (*table[2])(void)`. A pattern cannot recurse. */

import type { Node } from "web-tree-sitter";
import type { Match } from "../../syntax/query.ts";
import type { ComputedCapture } from "../../syntax/syntax.ts";

const DEEPEST_NESTING = 16;
const DECLARATOR = /^(?:pointer|reference|array|function|parenthesized|init)_declarator$/;
const PLAIN_NAME = /^(?:identifier|field_identifier|type_identifier|primitive_type|destructor_name)$/;

/** The declarator nearest to the name decides what is declared: `*f()` is a function and `(*f)()` is a value. */
function declared(outermost: Node): { name: Node; isFunction: boolean } {
  let name = outermost;
  let isFunction = false;
  for (let depth = 0; depth < DEEPEST_NESTING; depth++) {
    const { type } = name;
    const inner = DECLARATOR.test(type) && (name.childForFieldName("declarator") ?? name.lastNamedChild);
    if (!inner) break;
    if (type !== "parenthesized_declarator") isFunction = type === "function_declarator";
    name = inner;
  }
  return { name, isFunction };
}

function addFunction(match: Match, declarator: Node, as?: string): boolean {
  const { name, isFunction } = declared(declarator);
  if (!isFunction) return false;
  const { type } = name;
  if (PLAIN_NAME.test(type)) return match.add(as ?? "name", name);
  if (type === "operator_name" || type === "qualified_identifier") return match.add(as ?? "path", name);
  return type.startsWith("template_") && match.add(as ?? "path", name.childForFieldName("name")!);
}

function addName(match: Match, declarator: Node, mayBeFunction: boolean): boolean {
  const { name, isFunction } = declared(declarator);
  return (mayBeFunction || !isFunction) && PLAIN_NAME.test(name.type) && match.add("name", name);
}

export const DECLARATORS: Record<string, ComputedCapture> = {
  "declarator.function": addFunction,
  "declarator.ignore": (match, node) => addFunction(match, node, "ignore"),
  "declarator.value": (match, node) => addName(match, node, false),
  "declarator.any": (match, node) => addName(match, node, true),
};
