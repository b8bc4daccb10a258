/** C#. */

import { tokensWithoutDirectives } from "../shared/preprocessor.ts";
import { Rewriter } from "../shared/rewriter.ts";
import { blank } from "../../syntax/names.ts";
import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
[(file_scoped_namespace_declaration name: (_) @package) (namespace_declaration name: (_) @package)]
[(field_declaration) (event_field_declaration) (variable_declaration)] @wrapper

[(class_declaration name: (_) @name) (record_declaration name: (_) @name) (struct_declaration name: (_) @name)]
  @definition.class
[(interface_declaration name: (_) @name) (enum_declaration name: (_) @name) (delegate_declaration name: (_) @name)]
  @definition.type
[
  (class_declaration name: (_) @name (base_list [(identifier) (generic_name) (qualified_name)] @base))
  (struct_declaration name: (_) @name (base_list (_) @base))
  (record_declaration name: (_) @name (base_list (_) @base))
  (interface_declaration name: (_) @name (base_list (_) @base))
] @definition

((method_declaration name: (_) @name !body) @definition.method (#set! declaration))
[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name)] @definition.method
(destructor_declaration "~" @name name: (_) @name) @definition.method
(operator_declaration "operator" @name . operator: _ @name) @definition.method
(conversion_operator_declaration "operator" @name type: (_) @name) @definition.method
(indexer_declaration "this" @name accessors: (_)? @body) @definition.method
(local_function_statement name: (_) @name) @definition.function

(enum_member_declaration name: (_) @name) @definition.constant
(field_declaration
  (modifier) @_modifier
  (variable_declaration (variable_declarator name: (_) @name) @definition.constant)
  (#eq? @_modifier "const"))
[
  (field_declaration (variable_declaration (variable_declarator name: (_) @name) @definition.variable))
  (event_field_declaration (variable_declaration (variable_declarator name: (_) @name) @definition.variable))
]
[(property_declaration name: (_) @name) (event_declaration name: (_) @name)] @definition.variable

(invocation_expression function: (identifier) @ignore (#eq? @ignore "nameof"))
(invocation_expression
  function: (member_access_expression expression: "base" name: [(generic_name . (_) @name) (_) @name])
  (#set! receiver "super")) @call
(invocation_expression function: [
  (identifier) @name
  (postfix_unary_expression [(identifier) @name (member_access_expression expression: _ @receiver name: (_) @name)])
  (generic_name . (_) @name)
  (member_access_expression expression: _ @receiver name: [(generic_name . (_) @name) (_) @name])
  (conditional_access_expression
    condition: _ @receiver
    (member_binding_expression name: [(generic_name . (_) @name) (_) @name]))
]) @call
(object_creation_expression type: [(identifier) (generic_name) (qualified_name)] @path) @call
(attribute name: (_) @path) @call

[
  (class_declaration) (struct_declaration) (record_declaration) (interface_declaration) (delegate_declaration)
  (method_declaration) (constructor_declaration) (local_function_statement) (lambda_expression) (block)
  (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_section) (switch_expression_arm)
] @block
(record_declaration (parameter_list (_ type: (_) @type name: (_) @field)))
(parameter type: (_)? @type name: (_) @variable)
(implicit_parameter) @variable
(variable_declaration type: (_) @type (variable_declarator name: (_) @variable (_)? @value))
(property_declaration type: (_) @type name: (_) @field)
(foreach_statement type: (implicit_type) left: (_) @variable right: (_) @elements)
(foreach_statement type: (_) @type left: (_) @variable)
[
  (declaration_pattern type: (_) @type name: (_) @variable)
  (declaration_expression type: (_) @type name: (_) @variable)
  (catch_declaration type: (_) @type name: (_) @variable)
]
(from_clause name: (_) @variable)
[(let_clause . (identifier) @variable) (join_clause (identifier) @variable . "in") (join_into_clause (identifier) @variable)]
[(tuple_pattern name: (_) @variable) (recursive_pattern name: (_) @variable) (var_pattern name: (_) @variable)]
(type_parameter name: (_) @generic)
(method_declaration returns: (_) @type name: (_) @result)

(using_directive name: (_) @import.alias . (_) @import.module) @import
(using_directive !name (_) @import.module (#set! import.name "*")) @import
`;

const strings =
  `[(string_literal) (verbatim_string_literal) (raw_string_content) (character_literal) (string_content)] @string`;

/** The grammar takes an empty collection for an error. The `[]` of an array type follows a name and no operator. */
const EMPTY_COLLECTION = /\[\](?<=(?:(?:[=(,:?]|=>)\s{1,200}|[=(,]|\breturn )\[\])/g;

/** As in C, an `#if` may stand in the middle of a statement, where the grammar does not accept it. */
function repair(source: string): string {
  const text = source.replace(EMPTY_COLLECTION, "0 ")
    // It knows `params` only before an array.
    .replace(/\bparams(?= [\w.]+<)/g, blank)
    // It takes a collection of one name for an attribute.
    .replace(/ = \[([\w.]+)\];/g, " = ($1);");
  if (!text.includes("#if")) return text;
  const rewriter = new Rewriter(text);
  tokensWithoutDirectives(rewriter);
  return rewriter.toString();
}

export const syntax: Syntax = { grammar: "c_sharp", query, strings, repair, hasSeveralPackages: true };
