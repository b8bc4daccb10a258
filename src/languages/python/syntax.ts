/** Python. */

import type { Syntax } from "../../syntax/syntax.ts";

const TARGETS = "[(identifier) @name (pattern_list (identifier) @name) (tuple_pattern (identifier) @name)]";

const query = String.raw`
(decorated_definition) @wrapper
(lambda) @local

(decorated_definition
  (decorator [(identifier) @_decorator (attribute attribute: (_) @_decorator)])
  definition: (function_definition name: (_) @name) @definition
  (#any-of? @_decorator "overload" "abstractmethod")
  (#set! declaration))
(function_definition name: (_) @name body: (block . (expression_statement . (string) @doc .))?) @definition.function
(class_definition name: (_) @name body: (block . (expression_statement . (string) @doc .))?) @definition.class
(class_definition
  name: (_) @name
  superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base)) @definition
(type_alias_statement left: (type [(identifier) @name (generic_type . (identifier) @name)])) @definition.type

; A chained assignment nests to the right.
(assignment right: (assignment)) @wrapper
(assignment left: (identifier) @name right: (lambda)) @definition.function
((assignment left: ${TARGETS}) @definition.constant (#match? @name "^_*[A-Z][A-Z0-9_]+$"))
(assignment left: ${TARGETS}) @definition.variable

(call function: (attribute object: (call function: (identifier) @receiver) attribute: (_) @name)
  (#eq? @receiver "super")) @call
; The grammar reads *f(x) in a list or tuple as a call of *f.
(call function: [
  (identifier) @name
  (attribute object: [(list_splat (_) @receiver) (_) @receiver] attribute: (_) @name)
  (list_splat [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)])
]) @call
(decorator [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)] @call)

[(function_definition) (lambda)] @block.function
[(class_definition) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @block
(parameters [
  (identifier) @variable
  (typed_parameter . (identifier) @variable type: (_) @type)
  (_ name: (_) @variable type: (_)? @type)
])
[(lambda_parameters) (list_splat_pattern) (dictionary_splat_pattern) (as_pattern_target)] @variable
(assignment left: (_ object: (_) @_self attribute: (_) @field) type: (_)? @type right: (_)? @value (#eq? @_self "self"))
(assignment left: [(identifier) (pattern_list) (tuple_pattern)] @variable type: (_)? @type right: (_)? @value)
(assignment left: (attribute object: (_) @_object attribute: (_) @property) right: (_) @value (#not-eq? @_object "self"))
(pattern_list (attribute object: (_) @_self attribute: (_) @field) (#eq? @_self "self"))
(case_pattern (dotted_name . (identifier) @variable .))
(named_expression name: (_) @variable value: (_) @value)
[(for_statement left: (_) @variable right: (_) @elements) (for_in_clause left: (_) @variable right: (_) @elements)]
(function_definition return_type: (_) @type @result)
(return_statement (_) @value @result)

(import_statement name: [
  (dotted_name) @import.module
  (aliased_import name: (_) @import.module alias: (_) @import.alias)
]) @import
(import_from_statement module_name: (_) @import.module [
  name: (dotted_name) @import.name
  (aliased_import name: (_) @import.name alias: (_) @import.alias)
  (wildcard_import) @import.name
]) @import
(future_import_statement "__future__" @import.module name: (dotted_name) @import.name) @import
`;

const strings = `(string (string_content) @string)`;

export const syntax: Syntax = { grammar: "python", query, strings };
