/** Solidity. A contract, library or struct is a `class`. An interface, enum, event or error is a `type`. */

import type { Node } from "web-tree-sitter";
import type { ComputedCapture, Syntax } from "../../syntax/syntax.ts";

const BASES = "(inheritance_specifier ancestor: (_) @base)?";

const query = String.raw`
[
  (contract_declaration name: (_) @name ${BASES})
  (library_declaration name: (_) @name)
  (struct_declaration name: (_) @name)
] @definition.class
[
  (interface_declaration name: (_) @name ${BASES})
  (enum_declaration name: (_) @name)
  (event_definition name: (_) @name)
  (error_declaration name: (_) @name)
  (user_defined_type_definition name: (_) @name)
] @definition.type
[
  (function_definition name: (_) @name body: (_))
  (modifier_definition name: (_) @name body: (_))
  (constructor_definition "constructor" @name)
  (fallback_receive_definition ["fallback" "receive"] @name)
] @definition.function
([(function_definition name: (_) @name) (modifier_definition name: (_) @name)] @definition.function (#set! declaration))
[
  (constant_variable_declaration name: (_) @name)
  (state_variable_declaration "constant" name: (_) @name)
  (enum_value) @name
] @definition.constant
[(state_variable_declaration name: (_) @name) (struct_member name: (_) @name)] @definition.variable

[
  (call_expression function: (_) @callee)
  (emit_statement name: (_) @callee)
  (revert_statement error: (_) @callee)
] @call
(call_expression function: (_ (new_expression name: (_ (user_defined_type) @path)))) @call
(new_expression name: (_ (user_defined_type) @path)) @call
(inheritance_specifier ancestor: (_) @path (call_argument)) @call
(modifier_invocation (identifier)? @receiver . (identifier) @name .) @call
(modifier_invocation (identifier)? @receiver . (identifier) @name . (call_argument)) @call

(import_directive import_name: (_) @import.name . alias: (_) @import.alias source: (_) @import.module) @import
(import_directive import_name: (_) @import.name . ["," "}"] source: (_) @import.module) @import
(import_directive "*" alias: (_) @import.alias source: (_) @import.module) @import
(import_directive source: (_) @import.module alias: (_) @import.alias) @import
((import_directive source: (_) @import.module !import_name !alias) @import (#set! import.name "*"))
`;

const DEEPEST_NESTING = 64;
const ENDS_IN_OPERAND = /^(?:expression|(?:binary|unary|ternary|assignment|augmented_assignment)_expression)$/;

/** The grammar lets a call or a member bind looser than an operator: it reads `a + b.f(x)` as `(a + b).f(x)`. */
function lastOperand(node: Node): Node {
  for (let depth = 0; depth < DEEPEST_NESTING && ENDS_IN_OPERAND.test(node.type); depth++) {
    node = node.lastNamedChild ?? node;
  }
  return node;
}

const callee: ComputedCapture = (match, node) => {
  let called = lastOperand(node);
  // In `pay{value: 1}(x)`, the options stand between the name and the arguments.
  if (called.type === "struct_expression") called = lastOperand(called.childForFieldName("type") ?? called);
  if (called.type === "identifier") return match.add("name", called);
  const receiver = called.childForFieldName("object");
  const name = called.childForFieldName("property");
  return receiver !== null && name !== null && match.add("receiver", lastOperand(receiver)) && match.add("name", name);
};

export const syntax: Syntax = {
  grammar: "solidity",
  query,
  strings: "[(string) (hex_string_literal) (unicode_string_literal)] @string",
  computedCaptures: { callee },
};
