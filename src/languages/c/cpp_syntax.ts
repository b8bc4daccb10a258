/** C++. */

import type { Syntax } from "../../syntax/syntax.ts";
import { syntax as c } from "./c_syntax.ts";

const NAME = `[
  (identifier) @name
  (field_identifier) @name
  (destructor_name) @name
  (operator_name) @path
  (qualified_identifier) @path
  (template_function name: (_) @path)
  (template_method name: (_) @path)
]`;
const CAST = `(operator_cast "operator" @name type: (_) @name)`;
const TYPE_NAME = "[(type_identifier) @name (template_type name: (_) @name) (qualified_identifier) @path]";
const BASES = "(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)?";

const query = String.raw`
[(template_declaration) (friend_declaration)] @wrapper

; The blocks of GoogleTest, Boost.Test, Catch2 and doctest.
((function_definition !type declarator: (function_declarator
    declarator: (identifier) @_macro @ignore
    parameters: (_ (parameter_declaration type: (_) @owner)? . (parameter_declaration type: (_) @name) .)))
  @definition.test
  (#match? @_macro "^([A-Z]+_)*TEST(_[A-Z]+)*$"))
((expression_statement
    (call_expression function: (identifier) @_macro @ignore arguments: (_ [
      (string_literal) @name
      (binary_expression left: (string_literal) @name)
    ]))) @definition.test
  . (compound_statement) @body
  (#match? @_macro "^([A-Z]+_)*(TEST|SCENARIO|SECTION|SUBCASE)(_[A-Z]+)*$"))

(namespace_definition name: [(namespace_identifier) (nested_namespace_specifier)] @path) @definition.module
[
  (class_specifier name: ${TYPE_NAME} ${BASES} body: (_))
  (struct_specifier name: ${TYPE_NAME} ${BASES} body: (_))
] @definition.class
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @definition.type
(function_definition declarator: [${CAST} (qualified_identifier scope: (_) @owner name: ${CAST})]) @definition.function
((declaration !type declarator: [${CAST} (function_declarator declarator: ${NAME})]) @definition.function
  (#not-match? @name "^[A-Z0-9]+_[A-Z0-9_]+$")
  (#set! declaration))
((function_definition
  declarator: (function_declarator declarator: ${NAME})
  [(pure_virtual_clause) (delete_method_clause)]) @definition
  (#set! declaration))
(declaration declarator: (init_declarator declarator: (identifier) @name value: (lambda_expression body: (_) @body)))
  @definition.function

(call_expression function: [
  (template_function name: (_) @name)
  (qualified_identifier scope: (_)? @receiver name: (template_function name: (_) @name))
  (qualified_identifier) @path
  (field_expression argument: (_) @receiver field: [
    (template_method name: (_) @name)
    (dependent_name (template_method name: (_) @name))
    (qualified_identifier) @path
  ])
] (#not-match? @name "^(static|dynamic|const|reinterpret)_cast$")) @call
(new_expression type: ${TYPE_NAME}) @call
(compound_literal_expression type: ${TYPE_NAME}) @call
(declaration type: ${TYPE_NAME} declarator: (init_declarator value: [(argument_list) (initializer_list)]) @call)
(compound_statement (declaration type: ${TYPE_NAME} declarator: (function_declarator) @call))
; A local variable without a value is constructed too. Names that end in _t are taken for plain numbers.
(compound_statement (declaration type: ${TYPE_NAME} @_type declarator: (identifier) @call) (#not-match? @_type "_t$"))
(template_function
  name: (_) @_maker
  arguments: (_ . (_ type: ${TYPE_NAME})) @call
  (#any-of? @_maker "make_unique" "make_shared"))

[
  (template_declaration) (class_specifier) (struct_specifier) (function_definition) (lambda_expression)
  (compound_statement) (for_statement) (for_range_loop) (if_statement)
] @block
(parameter_list) @block.parameters
(for_range_loop type: (placeholder_type_specifier) declarator: (_) @variable right: (_) @elements)
(declaration type: (_) @type declarator: (init_declarator declarator: (_) @variable value: (_) @value))
(compound_statement (declaration type: (_) @type declarator: (function_declarator declarator: (identifier) @variable)))
((_ type: (_) @type declarator: (_) @variable) (#not-match? @variable "^[^=]*[(]"))
((_ type: (_) @type declarator: (_) @result) (#match? @result "^[^=]*[(]"))
(lambda_capture_initializer left: (_) @variable right: (_) @value)
(type_parameter_declaration (type_identifier) @generic)
[(alias_declaration name: (_) @alias type: (_) @type) (type_definition type: (_) @type declarator: (type_identifier) @alias)]
` + c.query;

const strings = `${c.strings} (raw_string_content) @string`;

export const syntax: Syntax = { ...c, grammar: "cpp", query, strings, symbolSeparator: "::" };
