/** C, and what C++ shares with it. A struct or union is a `class`. */

/** A declarator inside any number of these, up to three. */
export function within(wrappers: (inner: string) => string, declarator: string): string {
  return [1, 2, 3].reduce((inner) => `[${declarator} ${wrappers(inner)}]`, declarator);
}

export interface Dialect {
  /** What may stand around the declarator of a function: its result's pointers. */
  pointers(inner: string): string;
  functionName: string;
}

export function cFamily({ pointers, functionName }: Dialect): string {
  const direct = `(function_declarator declarator: [${functionName} (parenthesized_declarator . ${functionName} .)])`;
  const returningFunction = `(function_declarator declarator: (parenthesized_declarator ${pointers(direct)}))`;
  const callable = within(pointers, `[${direct} ${returningFunction}]`);
  const value = (name: string) => {
    const plain = within((inner) => `${pointers(inner)} (array_declarator declarator: ${inner})`, `${name} @name`);
    const toFunction = `(function_declarator declarator: (parenthesized_declarator ${pointers(plain)}))`;
    return `[${plain} ${within(pointers, toFunction)}]`;
  };
  const variable = `[${value("(identifier)")} (init_declarator declarator: ${value("(identifier)")})]`;
  const alias = "[(type_identifier) (primitive_type)]";
  return String.raw`
([(preproc_def name: (_) @name) (preproc_function_def name: (_) @name)] @definition.macro (#set! global))
(function_definition declarator: ${callable}) @definition.function
[(struct_specifier name: (type_identifier) @name body: (_)) (union_specifier name: (type_identifier) @name body: (_))]
  @definition.class
(enum_specifier name: (_) @name body: (_)) @definition.type
(enumerator name: (_) @name) @definition.constant
(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  . declarator: (type_identifier) @name) @definition.class
(type_definition declarator: [
  ${value(alias)}
  ${within(pointers, `(function_declarator declarator: [${alias} @name (parenthesized_declarator ${alias} @name)])`)}
]) @definition.type

; In a function, a line that reads as a prototype is nearly always a macro or an object's construction.
(compound_statement (declaration declarator: ${callable.replace(/@(name|path)/g, "@ignore")}))
([(declaration type: (_) declarator: ${callable}) (field_declaration declarator: ${callable})] @definition.function
  (#set! declaration))
((declaration (storage_class_specifier "extern") declarator: ${value("(identifier)")}) @definition.variable
  (#set! declaration))
(declaration (type_qualifier ["const" "constexpr"]) declarator: ${variable}) @definition.constant
(declaration declarator: ${variable}) @definition.variable
(field_declaration declarator: ${value("(field_identifier)")}) @definition.variable
(compound_statement) @local

(call_expression function: [
  (identifier) @name
  (field_expression argument: (_) @receiver field: (field_identifier) @name)
  (parenthesized_expression (pointer_expression argument: [(identifier) (field_expression)] @path))
]) @call

(preproc_include path: [(string_literal) (system_lib_string)] @import.module) @import

[(string_literal) (char_literal)] @string
`;
}

export default cFamily({
  pointers: (inner) => `(pointer_declarator declarator: ${inner})`,
  functionName: "(identifier) @name",
});
