/** What JavaScript, TypeScript and TSX share. */

const FUNCTIONS = "(arrow_function) (function_expression) (generator_function)";
const FUNCTION = `[${FUNCTIONS}] @cast.function`;
const KEY = "[(property_identifier) (private_property_identifier) (string) (computed_property_name) (number)] @name";
const BOUND_NAMES = `[
  (identifier) @name
  (array_pattern [(identifier) @name (assignment_pattern left: (identifier) @name)])
  (object_pattern [
    (shorthand_property_identifier_pattern) @name
    (_ left: (shorthand_property_identifier_pattern) @name)
    (_ value: (identifier) @name)
  ])
]`;
const REQUIRE = `(call_expression
  function: [(identifier) (import)] @_require @ignore
  arguments: (_ . (string) @import.module)
  (#any-of? @_require "require" "import"))`;
const TEST_NAMES = "describe|it|test|suite|context|specify";
const TEST_MODIFIERS =
  `${TEST_NAMES}|only|skip|ignore|each|for|concurrent|sequential|serial|failing|fails|skipIf|runIf`;

export const JSX = `
([(jsx_opening_element name: (_) @path) (jsx_self_closing_element name: (_) @path)] @call
  (#match? @path "^[A-Z]|[.]"))
`;

export const STRINGS = "[(string) (template_string) (regex_pattern)] @string (template_substitution) @code";
export const JSX_STRINGS = `${STRINGS} (jsx_text) @string`;

/** Variables count only directly in a file or namespace, whose node is `holder`. */
export function variablesIn(holder: (statement: string) => string): string {
  const declarations = `[
    (_ kind: "const" (variable_declarator name: ${BOUND_NAMES}) @definition.constant)
    (_ kind: "let" (variable_declarator name: ${BOUND_NAMES}) @definition.variable)
    (variable_declaration (variable_declarator name: ${BOUND_NAMES}) @definition.variable)
  ]`;
  return holder(declarations);
}

interface Variant {
  /** The node of a class field, and the field that holds its name. */
  classField: [string, string];
  /** The nodes that wrap an expression without changing its value, such as parentheses and casts. */
  casts: string;
  /** The pattern for a class's bases. */
  heritage: string;
}

function definitions({ classField: [field, fieldName], casts, heritage }: Variant): string {
  const value = `[${FUNCTIONS} ${casts}] @cast.function`;
  const assigned = `[(assignment_expression right: ${FUNCTION}) ${value}]`;
  return String.raw`
[(export_statement) (lexical_declaration) (variable_declaration)] @wrapper

([(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @definition.function)
([(arguments (function_expression name: (_) @name) @definition.function)
  (return_statement (function_expression name: (_) @name) @definition.function)
  (arrow_function body: (function_expression name: (_) @name) @definition.function)])
(call_expression function: (parenthesized_expression (function_expression name: (_) @name) @definition.function))
(class_declaration name: (_) @name ${heritage}?) @definition.class
(method_definition name: ${KEY}) @definition.method
(pair key: ${KEY} value: ${value}) @definition.method
(${field} ${fieldName}: ${KEY} value: ${value}) @definition.method
(${field} ${fieldName}: ${KEY}) @definition.variable

(variable_declarator name: (identifier) @name value: ${assigned}) @definition.function
(variable_declarator name: (identifier) @name value: (class ${heritage}? body: (_) @body)) @definition.class
((variable_declarator
  name: (identifier) @name
  value: (call_expression function: (_) @_wrapper arguments: (_ . ${FUNCTION}))) @definition.function
  (#match? @_wrapper "^(React[.])?(useCallback|memo|forwardRef)$"))
${variablesIn((statement) => `(program ${statement}) (export_statement ${statement})`)}
(variable_declarator name: (identifier) @name value: (object)) @scope

(export_statement "default" declaration: (_ name: (_) @name) @definition (#set! default))
(export_statement "default" @name value: [
  (class ${heritage}?) @definition.class
  ${value} @definition.function
] (#set! default))
(export_statement "default" value: (identifier) @export.name (#set! export.alias "default"))
(export_statement (export_clause (export_specifier name: (_) @export.name alias: _? @export.alias)) !source)

; CommonJS exports, and functions assigned to properties.
((assignment_expression left: (member_expression) @_target right: (identifier) @export.name)
  (#eq? @_target "module.exports") (#set! export.alias "default"))
((assignment_expression left: (member_expression) @_target right: (object
    (pair key: (property_identifier) @export.alias value: (identifier) @export.name)))
  (#eq? @_target "module.exports"))
((assignment_expression
  left: (_ object: (_) @_target property: (_) @export.alias) right: (identifier) @export.name)
  (#any-of? @_target "exports" "module.exports"))
(assignment_expression left: (_ property: (_) @ignore) @_target right: [
  (function_expression name: (_) @name) @definition.function
  (class name: (_) @name ${heritage}?) @definition.class
] (#eq? @_target "module.exports") (#set! default))
(assignment_expression left: (_ property: (_) @name) @_target right: [
  (class ${heritage}?) @definition.class
  ${FUNCTION} @definition.function
] (#eq? @_target "module.exports") (#set! name "default") (#set! default))
((assignment_expression left: (_ object: (_) @_target property: (_) @name) right: ${assigned})
  @definition.function
  (#any-of? @_target "exports" "module.exports" "this" "window" "globalThis"))
((assignment_expression
  left: (_ object: (_) @_target property: (_) @name)
  right: (class ${heritage}? body: (_) @body)) @definition.class
  (#not-eq? @_target "module"))
(program (expression_statement
  (assignment_expression left: (_ object: (_) @_target property: (_) @name) right: (_) @_value)
    @definition.constant)
  (#any-of? @_target "exports" "module.exports")
  (#not-match? @_value "^([\\w$]+$|void 0$|exports[.]|require[(])"))
((assignment_expression
  left: (_ object: (_ object: (_) @owner property: (_) @_key) property: (_) @name)
  right: ${assigned}) @definition.method
  (#eq? @_key "prototype"))
((assignment_expression left: (_ object: (_) @path property: (_) @_key) right: (object)) @scope
  (#eq? @_key "prototype"))
((assignment_expression left: (_ object: (_) @owner property: (_) @name) @_target right: ${assigned})
  @definition.function
  (#match? @owner "^[\\w$.]+$") (#not-eq? @_target "module.exports"))
(assignment_expression left: (identifier) @name right: ${FUNCTION}) @definition.function
(assignment_expression left: (identifier) @name right: (class ${heritage}? body: (_) @body)) @definition.class

((call_expression function: (_) @_runner arguments: (_ . [(string) (template_string)] @name ${FUNCTION}))
  @definition.test
  (#match? @_runner "^(Deno[.]|QUnit[.]|t[.])?[fx]?(${TEST_NAMES})([.](${TEST_MODIFIERS}))*($|[(<\\x60])"))
`;
}

function calls({ casts }: Variant): string {
  const callees = `(identifier) @name (_ object: (_) @receiver property: (_) @name)`;
  return `
(call_expression function: [${callees} (super) @name [(await_expression) ${casts}] @cast.callee]) @call
(new_expression constructor: [${callees} [${casts}] @cast.callee]) @call
(decorator [(identifier) (member_expression)] @path @call)
`;
}

/** Only TypeScript has the node types that `annotation` names. */
export function typings(annotation: string, [field, fieldName]: Variant["classField"]): string {
  return `
[${FUNCTIONS} (function_declaration) (generator_function_declaration) (method_definition)] @block.function
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (class_declaration)] @block
(variable_declarator name: (_) @variable ${annotation} value: (_)? @value)
(for_in_statement left: (_) @variable "of" right: (_) @elements)
[(for_in_statement left: (_) @variable) (catch_clause parameter: (_) @variable) (arrow_function parameter: (_) @variable)]
(${field} ${fieldName}: (_) @field ${annotation} value: (_)? @value)
(assignment_expression
  left: [(identifier) @assigned (array_pattern) @assigned (object_pattern) @assigned (_ object: (this) property: (_) @field)]
  right: (_) @value)
(augmented_assignment_expression left: [(identifier) @assigned (_ object: (this) property: (_) @field)] ["||=" "??="]
  right: (_) @value)
(array_pattern (member_expression object: (this) property: (_) @field))
(assignment_expression
  left: (member_expression object: [(identifier) (member_expression) (call_expression) (subscript_expression)] property: (_) @property)
  right: [(identifier) (member_expression) (subscript_expression) (call_expression) (new_expression) (await_expression)
    (ternary_expression) (binary_expression) (parenthesized_expression) (array) (object) (this)] @value)
(return_statement (_) @value @result)
(arrow_function body: (expression) @value @result)
`;
}

const IMPORTS = `
(import_statement source: (_) @import.module) @import
(import_statement (import_clause (identifier) @import.alias) source: (_) @import.module (#set! import.name "default"))
(import_statement
  (import_clause [
    (namespace_import (identifier) @import.alias)
    (named_imports (import_specifier name: _ @import.name alias: _? @import.alias))
  ])) @import @statement.source
(export_statement
  [
    "*" @import.name
    (namespace_export (_) @import.alias)
    (export_clause (export_specifier name: _ @import.name alias: _? @import.alias))
  ]
  (#set! reexport)) @import @statement.source

${REQUIRE} @import
(variable_declarator
  name: [
    (identifier) @import.alias @ignore
    (object_pattern [
      (shorthand_property_identifier_pattern) @import.name @ignore
      (_ key: (_) @import.name value: (identifier) @import.alias @ignore)
    ])
  ]) @import @statement.require
(variable_declarator
  name: (identifier) @import.alias @ignore
  value: (_ object: ${REQUIRE} property: (_) @import.name)) @import
((assignment_expression left: (_) @_target right: ${REQUIRE}) @import
  (#eq? @_target "module.exports") (#set! import.name "*") (#set! reexport))
((assignment_expression left: (_ object: (_) @_target property: (_) @import.alias) right: ${REQUIRE})
  @import
  (#any-of? @_target "exports" "module.exports") (#set! import.name "default") (#set! reexport))
`;

export function ecmascript(variant: Variant): string {
  return `
${definitions(variant)}
${calls(variant)}
${IMPORTS}
`;
}
