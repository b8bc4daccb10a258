/** Go. A struct is a `class`; what it embeds are its bases. */

import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
(package_clause (package_identifier) @package)
; A group in parentheses is no wrapper: each of its members has its own lines.
([(type_declaration) (const_declaration) (var_declaration)] @wrapper @_text (#not-match? @_text "^\\w+\\s*[(]"))
(func_literal) @local
([(var_spec name: (_) @ignore) (const_spec (identifier) @ignore) (field_declaration name: (_) @ignore)] (#eq? @ignore "_"))
(call_expression function: (identifier) @ignore (#eq? @ignore "_N_"))

(function_declaration name: (_) @name body: (_)) @definition.function
((function_declaration name: (_) @name) @definition.function (#set! declaration))
(method_declaration receiver: (_ (parameter_declaration type: (_) @owner)) name: (_) @name) @definition.method
((method_elem name: (_) @name) @definition.method (#set! declaration))
(type_spec name: (_) @name type: (struct_type (_ (field_declaration !name type: (_) @base)?))) @definition.class
(type_spec name: (_) @name type: (interface_type (type_elem . (_) @base .))?) @definition.type
(type_alias name: (_) @name) @definition.type
(type_spec type: (struct_type (_ (field_declaration name: (field_identifier) @name) @definition.variable)))
(const_spec (identifier) @name) @definition.constant
(var_spec . name: (identifier) @name value: (expression_list . (func_literal body: (_) @body) .)) @definition.function
(var_spec name: (identifier) @name) @definition.variable
(short_var_declaration
  left: (_ . (identifier) @name .)
  right: (_ . (func_literal body: (_) @body) .)) @definition.function

((call_expression function: (index_expression operand: [(identifier) (selector_expression)] @path index: (_) @_type)) @call
  (#match? @_type "^([*A-Z]|(string|u?int\\d*|bool|any|byte|float\\d+)$)"))
(call_expression function: [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)]) @call
; The grammar reads a generic call with one argument as a conversion.
(type_conversion_expression type: (generic_type type: (_) @path)) @call
(composite_literal type: [(type_identifier) @path (qualified_type) @path (generic_type type: (_) @path)]) @call

[(function_declaration) (method_declaration) (func_literal)] @block.function
[
  (method_elem) (function_type) (type_spec) (block)
  (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case)
] @block
(struct_type) @block.record
(parameter_declaration name: (_) @variable type: (_) @type)
(variadic_parameter_declaration name: (_) @variable)
[(var_spec name: (identifier) @variable type: (_) @type) (const_spec name: (identifier) @variable type: (_) @type)]
(var_spec . name: (identifier) @variable . value: (_) @value)
(var_spec name: (identifier) @variable)
(short_var_declaration left: (_) @variable right: (_) @value)
(range_clause left: (_) @variable right: (_) @elements (#set! keyed))
(type_switch_statement alias: (_) @variable)
(receive_statement left: (_) @variable right: (_) @value)
(field_declaration name: (_) @field type: (_) @type)
(type_parameter_declaration name: (_) @generic type: (_) @type)
[(type_spec name: (_) @alias type: (_) @type) (type_alias name: (_) @alias type: (_) @type)]
[
  (function_declaration result: (_) @type @result)
  (method_declaration result: (_) @type @result)
  (func_literal result: (_) @type @result)
  (method_elem result: (_) @type @result)
]

(import_spec name: (dot) path: (_) @import.module (#set! import.name "*")) @import
(import_spec name: [(package_identifier) (blank_identifier)]? @import.alias path: (_) @import.module) @import
`;

const strings = `[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string`;

/** A call of `new` whose argument is not plainly a type. */
const NEW_OF_VALUE =
  /new(?<![\w.]new|^func (?:\(.{1,200}\) )?new)(?=\((?![*[\]]*[A-Za-z_][\w.[\]*]*\)|\)|chan |(?:struct|interface) ?\{|func\())/gm;

/** The grammar wants a type after `new`, where Go 1.26 also takes a value. Such a `new` becomes a name that is ignored. */
function repair(text: string): string {
  return text.replace(NEW_OF_VALUE, "_N_");
}

export const syntax: Syntax = { grammar: "go", query, strings, repair };
