/** C, and what C++ shares with it. A struct or union is a `class`. */

import { DECLARATORS } from "./declarators.ts";
import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
([(preproc_def name: (_) @name) (preproc_function_def name: (_) @name)] @definition.macro (#set! global))
(function_definition declarator: (_) @declarator.function) @definition.function
[(struct_specifier name: (type_identifier) @name body: (_)) (union_specifier name: (type_identifier) @name body: (_))]
  @definition.class
(enum_specifier name: (_) @name body: (_)) @definition.type
(enumerator name: (_) @name) @definition.constant
(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  . declarator: (type_identifier) @name) @definition.class
(type_definition declarator: (_) @declarator.any) @definition.type

; In a function, a line that reads as a prototype is nearly always a macro or an object's construction.
(compound_statement (declaration declarator: (_) @declarator.ignore))
([(declaration type: (_) declarator: (_) @declarator.function) (field_declaration declarator: (_) @declarator.function)]
  @definition.function
  (#set! declaration))
((declaration (storage_class_specifier "extern") declarator: (_ !value) @declarator.value) @definition.variable
  (#set! declaration))
(declaration (type_qualifier ["const" "constexpr"]) declarator: (_) @declarator.value) @definition.constant
[(declaration declarator: (_) @declarator.value) (field_declaration declarator: (_) @declarator.value)]
  @definition.variable
(compound_statement) @local

(call_expression function: [
  (identifier) @name
  (field_expression argument: (_) @receiver field: (field_identifier) @name)
  (parenthesized_expression (pointer_expression argument: [(identifier) (field_expression)] @path))
]) @call

(preproc_include path: [(string_literal) (system_lib_string)] @import.module) @import
`;

const strings = `[(string_literal) (char_literal)] @string`;

export const syntax: Syntax = { grammar: "c", query, strings, computedCaptures: DECLARATORS, hasPreprocessor: true };
