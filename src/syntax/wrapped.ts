/**
 * Finds what a query cannot, or only slowly: the inside of any nesting of C declarators or JavaScript casts, and the
 * module after a list of names. A pattern captures the outermost node under one of the names below. The match gains
 * the inner captures, or is dropped.
 */

import type { Node } from "web-tree-sitter";
import type { Match } from "./query.ts";

const DEEPEST_NESTING = 16;
const DECLARATOR = /^(?:pointer|reference|array|function|parenthesized|init)_declarator$/;
const CAST = /^(?:parenthesized|non_null|as|satisfies)_expression$/;
const CAST_OR_AWAIT = /^(?:parenthesized|non_null|as|satisfies|await)_expression$/;
const FUNCTION = /^(?:arrow_function|function_expression|generator_function)$/;
const PLAIN_NAME = /^(?:identifier|field_identifier|type_identifier|primitive_type|destructor_name)$/;

/** The declarator nearest to the name tells what is declared: `*f()` is a function and `(*f)()` is a value. */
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

function withoutCasts(node: Node, casts: RegExp): Node {
  for (let depth = 0; depth < DEEPEST_NESTING && casts.test(node.type); depth++) {
    node = node.namedChildren.find((child) => !child.isExtra) ?? node;
  }
  return node;
}

function addField(match: Match, capture: string, node: Node, field: string): boolean {
  const child = node.childForFieldName(field);
  return child !== null && match.add(capture, child);
}

export const WRAPPED: Record<string, (match: Match, node: Node) => boolean> = {
  "declarator.function": addFunction,
  "declarator.ignore": (match, node) => addFunction(match, node, "ignore"),
  "declarator.value": (match, node) => addName(match, node, false),
  "declarator.any": (match, node) => addName(match, node, true),
  // A pattern that went on to the module would keep a match unfinished for each of hundreds of names before it.
  "statement.source": (match, node) => addField(match, "import.module", node, "source"),
  "statement.require"(match, node) {
    const value = node.childForFieldName("value");
    const call = value?.type === "await_expression" ? value.lastNamedChild : value;
    const callee = call?.type === "call_expression" ? call.firstChild : null;
    const loads = callee?.type === "import" || (callee?.type === "identifier" && callee.text === "require");
    const module = loads ? call!.childForFieldName("arguments")?.firstNamedChild : null;
    return module?.type === "string" && match.add("import.module", module);
  },
  "cast.function"(match, node) {
    const value = withoutCasts(node, CAST);
    return FUNCTION.test(value.type) && addField(match, "body", value, "body");
  },
  "cast.callee"(match, node) {
    const callee = withoutCasts(node, CAST_OR_AWAIT);
    if (callee.type === "identifier") return match.add("name", callee);
    return addField(match, "receiver", callee, "object") && addField(match, "name", callee, "property");
  },
};

/** Tells whether the match stands. */
export function unwrap(match: Match): boolean {
  const wrapped = match.captures.find(({ name }) => name in WRAPPED);
  return !wrapped || WRAPPED[wrapped.name]!(match, wrapped.node);
}
