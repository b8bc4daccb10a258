/** Zig. A type is a constant whose value is a container. */

import type { Syntax } from "../../syntax/syntax.ts";

const CALLEE = `[(identifier) @name (field_expression object: (_) @receiver member: (_) @name)]`;
const IMPORT = `(builtin_function (builtin_identifier) @_builtin (arguments (string) @import.module))`;

const query = String.raw`
(block) @local

(variable_declaration "const" . (identifier) @name (struct_declaration)) @definition.class
(variable_declaration
  "const"
  . (identifier) @name
  [(enum_declaration) (union_declaration) (opaque_declaration) (error_set_declaration)]) @definition.type
((function_declaration name: (_) @name !body) @definition.function (#set! declaration))
(struct_declaration (function_declaration name: (_) @name) @definition.method)
(function_declaration name: (_) @name) @definition.function
(test_declaration [(string) (identifier)] @name (block) @body) @definition.test

; A constant that holds a module is an import.
(variable_declaration . (identifier) @ignore [
  (builtin_function (builtin_identifier) @_builtin)
  (field_expression object: (builtin_function (builtin_identifier) @_builtin))
] (#eq? @_builtin "@import"))
(variable_declaration "const" . (identifier) @name) @definition.constant
(variable_declaration "var" . (identifier) @name) @definition.variable
(enum_declaration (container_field name: (_) @name) @definition.constant)

((call_expression function: (field_expression !object member: (_) @name)) @call (#set! receiver "?"))
; The grammar reads !f(x) as a call of the type !f.
(call_expression function: [
  (field_expression object: (error_union_type ok: (_) @receiver) member: (_) @name)
  (_ [(_ ${CALLEE} .) ${CALLEE}] .)
  ${CALLEE}
]) @call

(variable_declaration . (identifier) @import.alias [
  ${IMPORT}
  (field_expression object: ${IMPORT} member: (_) @import.name)
] (#eq? @_builtin "@import")) @import
(${IMPORT} @import (#eq? @_builtin "@import"))
`;

const strings = `[(string) (multiline_string) (character)] @string`;

export const syntax: Syntax = { grammar: "zig", query, strings };
