/** Captures that look through nested casts and parentheses, and that find the module after a list of names. */

import type { Node } from "web-tree-sitter";
import type { Match } from "../../syntax/query.ts";
import type { ComputedCapture } from "../../syntax/syntax.ts";

const DEEPEST_NESTING = 16;
const CAST = /^(?:parenthesized|non_null|as|satisfies)_expression$/;
const CAST_OR_AWAIT = /^(?:parenthesized|non_null|as|satisfies|await)_expression$/;
const FUNCTION = /^(?:arrow_function|function_expression|generator_function)$/;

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

export const computedCaptures: Record<string, ComputedCapture> = {
  // Tree-sitter would keep one unfinished match for each name before the module, and there may be hundreds.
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
