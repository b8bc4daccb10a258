/** Swift. */

import { blank } from "../../syntax/names.ts";
import { blankConditionals } from "../shared/preprocessor.ts";
import type { Syntax } from "../../syntax/syntax.ts";

/** The grammar lets a call or member bind looser than an operator: it reads `a + b.f(x)` as `(a + b).f(x)`. */
function lastOperand(pattern: string): string {
  return `(_ rhs: ${pattern}) (_ end: ${pattern}) (_ expr: ${pattern}) (prefix_expression target: ${pattern})`;
}

const RECEIVER = `[(simple_identifier) (navigation_expression) (self_expression) (super_expression)] @receiver`;
const CALLEE = `[
  (simple_identifier) @name
  (_ . [${lastOperand(RECEIVER)} (_) @receiver] suffix: (_ suffix: (simple_identifier) @name))
]`;

const query = String.raw`
[(lambda_literal) (computed_property) (willset_didset_block)] @local

(class_declaration declaration_kind: "extension" name: (_) @path) @scope
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.type
(class_declaration name: (type_identifier) @name) @definition.class
(protocol_declaration name: (_) @name) @definition.type
(_ name: (_) @name (inheritance_specifier inherits_from: (_) @base)) @definition
[(typealias_declaration "typealias" . (_) @name) (associatedtype_declaration "associatedtype" . (_) @name)]
  @definition.type

(function_declaration "func" . name: _ @name) @definition.function
((protocol_function_declaration name: (simple_identifier) @name) @definition.method (#set! declaration))
((init_declaration "init" @name !body) @definition.method (#set! declaration))
[
  (init_declaration "init" @name)
  (deinit_declaration "deinit" @name)
  (subscript_declaration "subscript" @name (computed_property) @body)
] @definition.method
(macro_declaration (simple_identifier) @name) @definition.macro

(enum_entry name: (simple_identifier) @name) @definition.constant
(source_file
  (property_declaration (value_binding_pattern "let") name: (pattern bound_identifier: (_) @name)) @definition.constant)
[
  (property_declaration name: (pattern bound_identifier: (_) @name))
  (protocol_property_declaration name: (pattern bound_identifier: (_) @name))
] @definition.variable

; Without the bracket it would be a subscript.
(call_expression
  . (prefix_expression operation: "." target: (simple_identifier) @name)
  (call_suffix . [(value_arguments "(") (lambda_literal)])
  (#set! receiver "?")) @call
(call_expression . [${lastOperand(CALLEE)} ${CALLEE}] (call_suffix . [(value_arguments "(") (lambda_literal)])) @call
(constructor_expression constructed_type: (user_type) @path) @call

[
  (class_declaration) (function_declaration) (protocol_function_declaration) (init_declaration) (lambda_literal)
  (computed_property) (for_statement) (if_statement) (switch_entry) (statements)
] @block
[(parameter (simple_identifier) @variable . ":" (_) @type .) (lambda_parameter (simple_identifier) @variable . ":" (_) @type .)]
(lambda_parameter name: (simple_identifier) @variable)
(property_declaration name: (_) @variable . (type_annotation)? @type value: (_)? @value)
(protocol_property_declaration name: (_) @variable (type_annotation) @type)
(for_statement item: (_) @variable collection: (_) @elements)
((value_binding_pattern) . (simple_identifier) @variable . (type_annotation)? @type . "=" . (_) @value)
[(didset_clause (simple_identifier) @variable) (willset_clause (simple_identifier) @variable)] @block
(if_statement (else) @until) @block
(pattern bound_identifier: (_) @variable)
(pattern (pattern (simple_identifier) @variable))
([(if_statement (pattern) @variable) (guard_statement (pattern) @variable)])
(capture_list_item name: (simple_identifier) @variable value: (_) @value)
(switch_pattern (_) @variable)
(type_parameter . (_) @generic (user_type)? @type)
[(function_declaration "->" . (_) @type @result) (protocol_function_declaration "->" . (_) @type @result)]

(import_declaration ["typealias" "struct" "class" "enum" "protocol" "let" "var" "func"] (identifier) @import.path)
  @import
((import_declaration "import" . (identifier) @import.module) @import @_statement
  (#not-match? @_statement "import\\s+\\w+\\s+\\w")
  (#set! import.name "*"))
`;

const strings = `[(line_str_text) (multi_line_str_text) (raw_str_part) (raw_str_end_part) (str_escaped_char)] @string`;

/** A raw string that is never closed matches too, so that no text is scanned twice. */
const RAW_STRING = /(?<![#"\w])(#{1,8})(?:"""[^]*?(?:("""\1)|(?![^]))|".*?(?:("\1)|$))/gm;

function plainString(raw: string, _hashes: string, multilineEnd?: string, end?: string): string {
  if (!multilineEnd && !end) return raw;
  const quote = multilineEnd ? '"""' : '"';
  return quote + blank(raw).slice(quote.length, -quote.length) + quote;
}

/** This build of the grammar reads nothing that starts with `#`, and lacks some modifiers of Swift 6. */
function repair(text: string): string {
  return blankConditionals(text)
    .replace(RAW_STRING, plainString)
    .replace(/#(?:un)?available\([^()\n]*\)/g, (check) => "true".padEnd(check.length))
    .replace(/^[ \t]*#(?:error|warning)\(.*\)$|(?<=nonisolated)\(\w+\)|(?<=: |-> )sending(?= [@\w(])/gm, blank)
    .replace(/#(?=[A-Za-z])/g, " ");
}

export const syntax: Syntax = { grammar: "swift", query, strings, repair };
