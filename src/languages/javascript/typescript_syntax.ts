/** TypeScript. */

import { endSignatures } from "./call_signatures.ts";
import { computedCaptures } from "./captures.ts";
import { blank } from "../../syntax/names.ts";
import type { Syntax } from "../../syntax/syntax.ts";
import { ecmascript, STRINGS, typings, variablesIn } from "./query.ts";

const HERITAGE = "(class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)])";

const CASTS = "(parenthesized_expression) (non_null_expression) (as_expression) (satisfies_expression)";

const classField: [string, string] = ["public_field_definition", "name"];

const query = ecmascript({ classField, casts: CASTS, heritage: HERITAGE }) + `
(ambient_declaration) @wrapper
(class_body (decorator) @attribute)

(abstract_class_declaration name: (_) @name ${HERITAGE}?) @definition.class
(interface_declaration name: (_) @name (extends_type_clause type: (_) @base)?) @definition.type
[(type_alias_declaration name: (_) @name) (enum_declaration name: (_) @name)] @definition.type
(enum_body [name: (_) @name (enum_assignment name: (_) @name)] @definition.constant)
[
  (internal_module name: [(string) @name (_) @path])
  (module name: [(string) @name (_) @path])
] @definition.module
${
  variablesIn((statement) => `
    (ambient_declaration [(statement_block ${statement}) ${statement}])
    [(internal_module body: (_ ${statement})) (module body: (_ ${statement}))]`)
}

((function_signature name: (_) @name) @definition.function (#set! declaration))
([(class_body [(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @definition.method)
  (interface_body (method_signature name: (_) @name) @definition.method)
  (type_alias_declaration value: (object_type (method_signature name: (_) @name) @definition.method))]
  (#set! declaration))
(interface_body (property_signature name: (_) @name) @definition.variable)

${typings("type: (_)? @type", classField)}
[
  (abstract_class_declaration) (interface_declaration) (type_alias_declaration) (function_type) (constructor_type)
  (function_signature) (method_signature) (abstract_method_signature) (call_signature) (construct_signature)
] @block
(object_type) @block.record
(formal_parameters (_ [(accessibility_modifier) "readonly"] pattern: (_) @field type: (_)? @type value: (_)? @value))
(formal_parameters (_ pattern: (_) @variable type: (_)? @type value: (_)? @value))
(property_signature name: (_) @field type: (_) @type)
(type_parameter name: (_) @generic constraint: (_ (_) @type)?)
[(infer_type . (type_identifier) @generic) (mapped_type_clause name: (_) @generic)]
(call_signature) @signature @type
(type_alias_declaration name: (_) @alias value: (_) @type)
((formal_parameters) . (type_annotation) @type @result)

(import_statement (import_require_clause (identifier) @import.alias source: (_) @import.module)) @import
(export_statement "=" . (identifier) @export.name (#set! export.alias "default"))
`;

/** `load<typeof import("./a")>(`. */
const MODULE_AS_TYPE_ARGUMENT = /<\s*typeof (import\(["'][^\n()]*\)\s*)>\(/g;
/** The `in` and `out` of a type parameter. */
const VARIANCE = /\b(?:in out|in|out)(?= [A-Z]\w*(?: extends | = |[,>]))(?<=(?:<|,|\*\/)\s*[a-z ]{2,6})/g;

/** Rewrites the newer syntax that the grammar lacks. */
function repair(source: string): string {
  let text = endSignatures(source).replaceAll("export type *", "export      *");
  // The import becomes the call's first argument.
  text = text.replace(
    MODULE_AS_TYPE_ARGUMENT,
    (all, module) => `(${blank(all.slice(1, -2 - module.length))}${module} ,`,
  );
  return text.replace(VARIANCE, blank);
}

export const syntax: Syntax = {
  grammar: "typescript",
  query,
  strings: STRINGS,
  computedCaptures,
  repair,
};
