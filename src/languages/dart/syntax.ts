/** Dart. The grammar has no node for a whole function or call: each is a run of siblings. */

import type { Syntax } from "../../syntax/syntax.ts";
import { siblings } from "../shared/siblings.ts";

const SIGNATURE = `[
  (function_signature name: (_) @name)
  (getter_signature name: (_) @name)
  (setter_signature name: (_) @name)
  (operator_signature "operator" @name . _ @name . (formal_parameter_list))
  (_ (identifier) @name . (formal_parameter_list))
]`;
const DOTTED = `[
  (unconditional_assignable_selector (identifier) @name)
  (conditional_assignable_selector (identifier) @name)
]`;
const MEMBER = `[(selector ${DOTTED}) ${DOTTED}]`;
const CALLED = `${MEMBER} . (selector "!")? . (selector (argument_part)) @call`;
const FIRST = `[(identifier) (this) (super)] @receiver`;
/** A type is a run of siblings. One with an import prefix is not read. */
const TYPE = "(type_identifier) @type . (type_arguments)? @type . (nullable_type)?";
const WHOLE = String.raw`(#not-match? @import "\\s(as|show)\\s") (#set! import.name "*")`;

const query = String.raw`
(library_name (dotted_identifier_list) @package)
(annotation) @attribute
[(declaration) (static_final_declaration_list) (initialized_identifier_list)] @wrapper
[(function_body) (function_expression_body)] @local

[(class_definition name: (_) @name) (mixin_declaration (identifier) @name (class_body) @body)] @definition.class
[
  (enum_declaration name: (_) @name)
  (extension_declaration name: (_) @name)
  (extension_type_declaration name: (_) @name)
] @definition.type
(type_alias "typedef" . (type_identifier) @name . [(type_parameters) "="]) @definition.type
(type_alias (type_identifier) @name . (formal_parameter_list)) @definition.type
; In "prefix.Base" the grammar takes the prefix for a type as well.
(_ name: (_) @name [
  (superclass [(type_identifier) @base (mixins (type_identifier) @base)])
  (interfaces (type_identifier) @base)
  (mixins (type_identifier) @base)
] (#match? @base "^[_$]*[A-Z]")) @definition

${siblings(`(method_signature ${SIGNATURE}) @definition.method . (function_body) @body`)}
${siblings(`${SIGNATURE} @definition.function . (function_body) @body`)}
(lambda_expression parameters: ${SIGNATURE}) @definition.function
(declaration [
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
]) @definition.method
((declaration ${SIGNATURE}) @definition.method (#set! declaration))
(program (function_signature name: (_) @name) @definition.function (#set! declaration))

[(enum_constant name: (_) @name) (static_final_declaration . (identifier) @name)] @definition.constant
(initialized_identifier . (identifier) @name) @definition.variable
(expression_statement
  . (identifier) @_function
  . (selector (argument_part (arguments . (argument (string_literal) @name))))
  (#any-of? @_function "group" "test" "testWidgets")) @definition.test

((identifier) @name . (selector "!")? . (selector (argument_part)) @call)
((identifier) @receiver . (selector (type_arguments)) . ${CALLED})
(${FIRST} . (selector "!")? . ${CALLED})
(${FIRST} . (selector [(unconditional_assignable_selector) (conditional_assignable_selector)]) @receiver . ${CALLED})
(${CALLED} (#set! receiver "?"))
(cascade_section [(cascade_selector (identifier) @name) ${DOTTED}] . (argument_part) @call
  (#set! receiver "?"))
[
  (new_expression (type_identifier)? @receiver [(type_identifier) (identifier)] @name . (type_arguments)? . (arguments))
  (const_object_expression
    (type_identifier)? @receiver [(type_identifier) (identifier)] @name . (type_arguments)? . (arguments))
] @call
[
  (constructor_invocation . (type_identifier) @receiver (identifier) @name)
  (redirection (identifier) @name (arguments))
  (annotation name: (_) @path)
] @call
; The grammar reads f<T>(x) as two comparisons.
(relational_expression
  (relational_expression
    [((identifier) @receiver . ${MEMBER}) (identifier) @name] . (relational_operator))
  (parenthesized_expression)) @call

[(class_definition) (block) (function_expression) (for_statement)] @block
(formal_parameter_list) @block.parameters
(formal_parameter ${TYPE} . name: (_) @variable)
(formal_parameter (identifier) @variable)
(initialized_variable_definition ${TYPE} . name: (_) @variable)
(initialized_variable_definition name: (_) @variable value: (_)+ @value)
(declaration ${TYPE} . (_ (_ . (identifier) @variable)))
[(initialized_identifier . (identifier) @variable (_)+ @value) (static_final_declaration . (identifier) @variable (_)+ @value)]
(for_loop_parts name: (_) @variable value: (_)+ @elements)
(variable_pattern ${TYPE} . (identifier) @variable)
[(variable_pattern (identifier) @variable) (pattern_variable_declaration (_ (constant_pattern (identifier) @variable)))]
[(catch_parameters (identifier) @variable) (for_loop_parts (_ (constant_pattern (identifier) @variable)))]
(type_parameter . (type_identifier) @generic)
[(function_signature ${TYPE} . name: (_) @result) (getter_signature ${TYPE} . "get" . name: (_) @result)]

(import_specification (_ (uri) @import.module) (identifier) @import.alias) @import
(import_specification (_ (uri) @import.module) (combinator "show" (identifier) @import.name)) @import
((import_specification (_ (uri) @import.module)) @import ${WHOLE})
((library_export (_ (uri) @import.module) (combinator "show" (identifier) @import.name)) @import (#set! reexport))
((library_export (_ (uri) @import.module)) @import ${WHOLE} (#set! reexport))
((part_directive (uri) @import.module) @import (#set! import.name "*") (#set! reexport))
`;

const strings = `(string_literal) @string (template_substitution) @code`;

export const syntax: Syntax = { grammar: "dart", query, strings };
