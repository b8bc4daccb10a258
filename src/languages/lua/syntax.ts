/** Lua. */

import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
(variable_declaration) @wrapper
(function_definition) @local

(function_declaration name: (_) @path) @definition.function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @path)
  (expression_list . value: (function_definition body: (_)? @body))) @definition.function
((field name: (identifier) @name value: (function_definition body: (_)? @body)) @definition.function @_field
  (#not-match? @_field "^\\["))
(function_call
  name: (identifier) @_function
  arguments: (_ . (string) @name . (function_definition body: (_)? @body))
  (#any-of? @_function "describe" "context" "it" "test")) @definition.test

; A variable that holds a module is an import.
(assignment_statement
  (variable_list . name: (identifier) @ignore)
  (expression_list . value: (function_call name: (identifier) @_function))
  (#eq? @_function "require"))
(chunk [
  (variable_declaration (assignment_statement (variable_list name: (identifier) @path)))
  (assignment_statement (variable_list name: [(identifier) (dot_index_expression table: (identifier))] @path))
] @definition.constant (#match? @path "(^|\\.)_*[A-Z][A-Z0-9_]+$"))
(chunk [
  (variable_declaration (assignment_statement (variable_list name: (identifier) @path)))
  (assignment_statement (variable_list name: [(identifier) (dot_index_expression table: (identifier))] @path))
] @definition.variable)

(function_call name: [
  (identifier) @name
  (dot_index_expression table: (_) @receiver field: (_) @name)
  (method_index_expression table: (_) @receiver method: (_) @name)
]) @call

(assignment_statement
  (variable_list . name: (identifier) @import.alias)
  (expression_list . value: (function_call name: (_) @_function arguments: (_ . (string) @import.module)))
  (#eq? @_function "require")) @import
(function_call name: (identifier) @_function arguments: (_ . (string) @import.module) (#eq? @_function "require"))
  @import
`;

const strings = `(string_content) @string`;

export const syntax: Syntax = { grammar: "lua", query, strings };
