/** C, and what C++ shares with it. A struct or union is a `class`. */

/** `pointers` names the declarators that make a pointer or reference. */
export function cFamily(pointers: string, functionName: string): string {
  const direct = `(function_declarator declarator: {parenthesized_declarator} ${functionName})`;
  const inPointer = (inner: string) => `(function_declarator declarator: (parenthesized_declarator (_ ${inner})))`;
  const callable = `{${pointers}} [${direct} ${inPointer(`{${pointers}} ${direct}`)}]`;
  const value = (name: string) => {
    const plain = `{${pointers} array_declarator} ${name} @name`;
    return `[${plain} {${pointers}} ${inPointer(plain)}]`;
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
  {${pointers}} (function_declarator declarator: {parenthesized_declarator} ${alias} @name)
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

export default cFamily("pointer_declarator", "(identifier) @name");
