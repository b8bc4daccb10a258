/** PHP. */

import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
[(namespace_definition name: (_) @package) (namespace_definition "namespace" @package !name)]
[(const_declaration) (property_declaration)] @wrapper

[(class_declaration name: (_) @name) (trait_declaration name: (_) @name)] @definition.class
[(interface_declaration name: (_) @name) (enum_declaration name: (_) @name)] @definition.type
(_ name: (name) @name [
  (base_clause (_) @base)
  (class_interface_clause (_) @base)
  body: (_ (use_declaration [(name) (qualified_name)] @base))
]) @definition

((method_declaration name: (_) @name !body) @definition.method (#set! declaration))
(method_declaration name: (_) @name) @definition.method
(function_definition name: (_) @name) @definition.function
[(const_element . (name) @name) (enum_case name: (_) @name)] @definition.constant
(function_call_expression
  function: (name) @_function
  arguments: (_ . (argument [(string) (encapsed_string)] @name))
  (#eq? @_function "define")) @definition.constant
(property_element name: (_ (name) @name)) @definition.variable
(function_call_expression
  function: (name) @_function
  arguments: (_ . (argument [(string) (encapsed_string)] @name) . (argument [(anonymous_function) (arrow_function)]))
  (#any-of? @_function "describe" "it" "test")) @definition.test

(function_call_expression function: [(name) (qualified_name)] @path) @call
(member_call_expression object: (_) @_object name: (name) @name (#eq? @_object "$this") (#set! receiver "this")) @call
(scoped_call_expression scope: (_) @_scope name: (name) @name (#eq? @_scope "parent") (#set! receiver "super")) @call
(scoped_call_expression scope: (_) @_scope name: (name) @name (#eq? @_scope "static") (#set! receiver "self")) @call
[
  (member_call_expression object: (_) @receiver name: (name) @name)
  (nullsafe_member_call_expression object: (_) @receiver name: (name) @name)
  (scoped_call_expression scope: (_) @receiver name: (name) @name)
  (object_creation_expression [(name) (qualified_name)] @path)
  (attribute [(name) (qualified_name)] @path)
] @call

[(function_definition) (method_declaration) (anonymous_function) (arrow_function)] @block.function
(property_promotion_parameter type: (_)? @type name: (_) @field @variable)
(simple_parameter type: (_)? @type name: (_) @variable)
(variadic_parameter name: (_) @variable)
(property_declaration type: (_) @type (property_element name: (_) @field))
(assignment_expression left: (_ object: (_) @_self name: (name) @field) right: (_) @value (#eq? @_self "$this"))
(assignment_expression left: [(variable_name) (list_literal)] @variable right: (_) @value)
(assignment_expression left: (member_access_expression object: (_) @_object name: (name) @property) right: (_) @value
  (#not-eq? @_object "$this"))
(list_literal "=>" . (variable_name) @variable)
(foreach_statement "as" . [(pair (_) @variable) (_) @variable])
(catch_clause type: (_) @type name: (_) @variable)
((formal_parameters) return_type: (_) @type @result)
(return_statement (_) @value @result)

(namespace_use_declaration) @import
(namespace_use_declaration (namespace_name) @import.prefix) @import.group
(namespace_use_clause . [(name) (qualified_name)] @import.path alias: (_)? @import.alias)
(expression_statement (_ . ["require" "require_once" "include" "include_once"] . [
  (parenthesized_expression [(string) (encapsed_string)] @import.module)
  [(string) (encapsed_string)] @import.module
])) @import
(expression_statement (_ . ["require" "require_once" "include" "include_once"] . [
  (binary_expression left: (_) @_folder right: [(string) (encapsed_string)] @import.module)
  (parenthesized_expression (binary_expression left: (_) @_folder right: [(string) (encapsed_string)] @import.module))
]) (#any-of? @_folder "__DIR__" "dirname(__FILE__)") (#set! prefix ".")) @import
`;

const strings = `[(string_content) (escape_sequence) (nowdoc_string) (text)] @string`;

/** The grammar takes only one value after `<?=`. The commas of a list become the operator that joins strings. */
function repair(text: string): string {
  return text.replace(/<\?=[^]{0,1000}?\?>/g, (tag) => {
    let depth = 0;
    return tag.replace(/'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|[()[\]{},]/g, (token) => {
      if (token === ",") return depth === 0 ? "." : token;
      if ("([{".includes(token)) depth++;
      else if (")]}".includes(token)) depth--;
      return token;
    });
  });
}

export const syntax: Syntax = {
  grammar: "php",
  query,
  strings,
  repair,
  hasSeveralPackages: true,
  importSeparator: "\\",
};
