/** Java. */

import type { Syntax } from "../../syntax/syntax.ts";

const TYPE = "[(generic_type . (_) @path) (_) @path]";

const query = String.raw`
(package_declaration [(identifier) (scoped_identifier)] @package)
[(field_declaration) (constant_declaration)] @wrapper

[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
[
  (interface_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
  (annotation_type_declaration name: (_) @name)
] @definition.type
[
  (class_declaration name: (_) @name [(superclass (_) @base) (super_interfaces (_ (_) @base))])
  (record_declaration name: (_) @name (super_interfaces (_ (_) @base)))
  (enum_declaration name: (_) @name (super_interfaces (_ (_) @base)))
  (interface_declaration name: (_) @name (extends_interfaces (_ (_) @base)))
] @definition
[
  (method_declaration name: (_) @name body: (_))
  (constructor_declaration name: (_) @name)
  (compact_constructor_declaration name: (_) @name)
] @definition.method
([(method_declaration name: (_) @name) (annotation_type_element_declaration name: (_) @name)] @definition.method
  (#set! declaration))
(enum_constant name: (_) @name) @definition.constant
(constant_declaration declarator: (_ name: (_) @name) @definition.constant)
(field_declaration (modifiers ["static" "final"] ["static" "final"]) declarator: (_ name: (_) @name) @definition.constant)
(field_declaration declarator: (_ name: (_) @name) @definition.variable)

(method_invocation object: (_)? @receiver name: (_) @name) @call
(object_creation_expression type: ${TYPE}) @call
(explicit_constructor_invocation constructor: (_) @name) @call
(method_reference . (_) @receiver (identifier) @name) @call
(method_reference . ${TYPE} "new") @call
[(annotation name: (_) @path) (marker_annotation name: (_) @path)] @call

[
  (class_declaration) (interface_declaration) (record_declaration) (class_body) (method_declaration)
  (constructor_declaration) (lambda_expression) (block) (for_statement) (enhanced_for_statement) (catch_clause)
  (try_with_resources_statement)
] @block
(record_declaration parameters: (_ (_ type: (_) @type name: (_) @field)))
(formal_parameter type: (_) @type name: (_) @variable)
[
  (local_variable_declaration type: (_) @type declarator: (_ name: (_) @variable !dimensions value: (_)? @value))
  (field_declaration type: (_) @type declarator: (_ name: (_) @variable !dimensions))
  (constant_declaration type: (_) @type declarator: (_ name: (_) @variable !dimensions))
  (resource type: (_) @type name: (_) @variable value: (_) @value)
  (catch_formal_parameter (catch_type) @type name: (_) @variable)
  (instanceof_expression right: (_) @type name: (_) @variable)
  (type_pattern . (_) @type . (identifier) @variable)
]
(enhanced_for_statement type: (_) @type name: (_) @variable (#not-eq? @type "var"))
(enhanced_for_statement name: (_) @variable value: (_) @elements)
(variable_declarator name: (_) @variable)
(lambda_expression parameters: [(identifier) (inferred_parameters)] @variable)
(type_parameter (type_identifier) @generic (type_bound . (_) @type)?)
(method_declaration type: (_) @type name: (_) @result)

(import_declaration [(identifier) (scoped_identifier)] @import.path (asterisk)? @import.name) @import
`;

const strings = `[(string_literal) (character_literal)] @string`;

export const syntax: Syntax = { grammar: "java", query, strings };
