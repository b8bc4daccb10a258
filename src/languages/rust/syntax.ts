/** Rust. A struct is a `class`, and the traits that its file implements for it are its bases. */

import { openMacroBlocks } from "./macros.ts";
import type { Syntax } from "../../syntax/syntax.ts";

const ARGUMENTS = `(token_tree . "(") @call`;
const WORD = "[(identifier) (self) (super) (crate)]";
const PATH = "[(identifier) (scoped_identifier) (crate) (super) (self) (metavariable)]";

function useItems(inside: (item: string) => string): string {
  return `
(${inside(`[(self) @import.path (use_as_clause path: (self) @import.path alias: (_) @import.alias)]`)}
  (#set! import.path ""))
${
    inside(`[
      (use_as_clause path: [(identifier) (scoped_identifier) (crate) (super)] @import.path alias: (_) @import.alias)
      [(identifier) (scoped_identifier) (crate) (super) (use_wildcard)] @import.path
    ]`)
  }`;
}

const query = String.raw`
(attribute_item) @attribute

(function_item name: (_) @name) @definition.function
((function_signature_item name: (_) @name) @definition.function (#set! declaration))
[(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.class
(trait_item name: (_) @name bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @base)?)
  @definition.type
[(enum_item name: (_) @name) (type_item name: (_) @name)] @definition.type
((associated_type name: (_) @name) @definition.type (#set! declaration))
(enum_variant name: (_) @name) @definition.constant
(struct_item body: (_ (field_declaration name: (_) @name) @definition.variable))
((const_item name: (_) @name) @definition.constant (#not-eq? @name "_"))
(static_item name: (_) @name) @definition.variable
(macro_definition name: (_) @name) @definition.macro
(mod_item name: (_) @name body: (_)) @definition.module
(impl_item trait: (_)? @base type: [
  (scoped_type_identifier name: (_) @name)
  (generic_type type: [(scoped_type_identifier name: (_) @name) (_) @name])
  (dynamic_type trait: (_) @name)
  (_) @name
]) @scope
(let_declaration pattern: (identifier) @name value: (closure_expression body: (_) @body)) @definition.function

(call_expression function: [
  (identifier) @name
  (scoped_identifier path: (_)? @receiver name: (_) @name)
  (field_expression value: (_) @receiver field: (field_identifier) @name)
  (generic_function function: [
    (field_expression value: (_) @receiver field: (_) @name)
    [(identifier) (scoped_identifier)] @path
  ])
]) @call
(struct_expression name: [(generic_type_with_turbofish type: (_) @path) (_) @path]) @call
(macro_invocation macro: (_) @path) @call
(attribute . [(identifier) (scoped_identifier)] @path) @call

; A macro's arguments are only tokens, in which a name before parentheses is taken for a call.
(attribute arguments: (token_tree [(identifier) @ignore (token_tree [(identifier) @ignore (_ (identifier) @ignore)])]))
(token_tree ["fn" "struct"] . (identifier) @ignore)
((identifier) @name . "!" . (token_tree) @call)
(${WORD} @receiver . ["." "::"] . (identifier) @name . ${ARGUMENTS})
(["." "::"] . (identifier) @name . ${ARGUMENTS} (#set! receiver "?"))
((identifier) @name . ${ARGUMENTS})

[
  (function_item) (function_signature_item) (closure_expression) (block) (for_expression) (if_expression)
  (while_expression) (match_arm) (impl_item) (trait_item) (struct_item) (enum_item) (type_item)
] @block
(if_expression alternative: (_) @until) @block
(parameter pattern: (_) @variable type: (_) @type)
(closure_parameters (_) @variable)
(let_declaration pattern: (_) @variable type: (_)? @type value: (_)? @value)
(let_condition pattern: (_) @variable value: (_) @value)
(for_expression pattern: (_) @variable value: (_) @elements)
(match_pattern . (_) @variable)
(field_declaration name: (_) @variable type: (_) @type)
[(const_item name: (_) @variable type: (_) @type) (static_item name: (_) @variable type: (_) @type)]
(type_parameter name: (_) @generic bounds: (_)? @type)
(type_item name: (_) @alias type: (_) @type)
[(function_item return_type: (_) @type @result) (function_signature_item return_type: (_) @type @result)]

(mod_item name: (_) @import.module !body (#set! prefix "self::")) @import
(extern_crate_declaration name: (_) @import.module alias: (_)? @import.alias) @import
(use_declaration) @import
((use_declaration (visibility_modifier)) @import (#set! reexport))
(scoped_use_list path: ${PATH} @import.prefix) @import.group
${useItems((item) => `[(use_declaration argument: ${item}) (use_list ${item})]`)}
`;

const strings = `[(string_literal (_) @string) (raw_string_literal (_) @string) (char_literal) @string]`;

export const syntax: Syntax = { grammar: "rust", query, strings, repair: openMacroBlocks, importSeparator: "::" };
