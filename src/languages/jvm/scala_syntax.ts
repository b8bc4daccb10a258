/** Scala 2 and 3. */

import type { Syntax } from "../../syntax/syntax.ts";

const CALLEE = `[(identifier) @name (field_expression value: (_) @receiver field: (_) @name)]`;
const PATH = `(identifier) @import.path ("." . (identifier) @import.path)*`;

const query = String.raw`
(compilation_unit (package_clause name: (_) @package)+)
[(block) (indented_block) (lambda_expression) (case_block)] @local

[
  (class_definition name: (_) @name)
  (object_definition name: (_) @name)
  (trait_definition name: (_) @name)
  (full_enum_case name: (_) @name)
] @definition.class
(package_object name: (_) @name) @definition.module
[(enum_definition name: (_) @name) (type_definition name: (_) @name)] @definition.type
(_ name: (_) @name extend: (extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (projected_type) (function_type) (annotated_type)] @base)) @definition

(function_definition name: (_) @name) @definition.function
((function_declaration name: (_) @name) @definition.function (#set! declaration))
(simple_enum_case name: (_) @name) @definition.constant
[
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (_) @name)
  (var_declaration name: (_) @name)
  (given_definition name: (_) @name)
] @definition.variable

(call_expression
  function: (call_expression function: (identifier) @_function arguments: (arguments . (string) @name))
  arguments: (_) @body
  (#any-of? @_function "test" "it" "describe" "property" "testM" "suite")) @definition.test
(infix_expression
  left: [(string) @name (infix_expression right: (string) @name)]
  operator: (_) @_operator
  right: (block) @body
  (#any-of? @_operator "in" "should" "must" "when" "-")) @definition.test

(call_expression function: [(generic_function function: ${CALLEE}) ${CALLEE}]) @call
(generic_function function: ${CALLEE}) @call
(instance_expression . [
  (type_identifier) @path
  (stable_type_identifier) @path
  (generic_type type: (_) @path)
  (compound_type . [(generic_type type: (_) @path) (_) @path])
]) @call
(extends_clause . [(generic_type type: (_) @path) (_) @path] . (arguments)) @call
; A method without parameters is called without brackets.
((field_expression value: (_) @receiver field: (_) @name) @call (#match? @name "^[a-z]"))
(infix_expression
  left: (_) @receiver
  operator: (_) @name
  (#not-match? @name "^([-+*/%<>&|^]|[=!<>+-]=|&&|\\|\\||->)$")) @call

[
  (class_definition) (trait_definition) (object_definition) (function_definition) (function_declaration) (block)
  (indented_block) (lambda_expression) (case_clause) (for_expression)
] @block
(class_parameter name: (_) @field type: (_) @type)
[(parameter name: (_) @variable type: (_) @type) (val_declaration name: (_) @variable type: (_) @type)]
[(binding name: (_) @variable type: (_)? @type) (typed_pattern pattern: (_) @variable type: (_) @type)]
(val_definition pattern: (_) @variable type: (_)? @type value: (_) @value)
(var_definition pattern: (_) @variable type: (_)? @type value: (_) @value)
(enumerator . (_) @variable . "<-" . (_) @elements)
(enumerator . (_) @variable . "=" . (_) @value)
[(lambda_expression parameters: (identifier) @variable) (case_clause pattern: (_) @variable)]
(infix_pattern [left: (identifier) @variable right: (identifier) @variable])
(type_parameters name: (_) @generic)
[(function_definition return_type: (_) @type @result) (function_declaration return_type: (_) @type @result)]

(import_declaration ["import" ","] . ${PATH} . [
  (namespace_wildcard) @_all
  (namespace_selectors (namespace_wildcard) @_all)
] (#set! import.name "*")) @import
(import_declaration ["import" ","] . ${PATH} . [
  (as_renamed_identifier name: (_) @import.name alias: (_) @import.alias)
  (namespace_selectors [(_ name: (_) @import.name alias: (identifier) @import.alias) (identifier) @import.name])
]) @import
(import_declaration ["import" ","] . ${PATH} . "." . (identifier) @import.path .) @import
`;

const strings = `[(string) (interpolated_string) (character_literal)] @string (interpolation) @code`;

export const syntax: Syntax = { grammar: "scala", query, strings };
