/** Kotlin. */

import { blank } from "../../syntax/names.ts";
import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
(package_header (qualified_identifier) @package)
[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @local

(class_declaration "interface" name: (_) @name (class_body)? @body) @definition.type
(class_declaration name: (_) @name (enum_class_body) @body) @definition.type
[
  (class_declaration name: (_) @name (class_body)? @body)
  (object_declaration name: (_) @name (class_body)? @body)
] @definition.class
(_ name: (_) @name (delegation_specifiers (delegation_specifier [(user_type) @base (_ . (user_type) @base)])))
  @definition
(type_alias type: (_) @name) @definition.type
; After an annotation with arguments, the grammar may read "open class A {}" as an infix call of "class".
(annotated_expression) @wrapper
(infix_expression
  (identifier) @ignore
  . [(identifier) @name (call_expression . (identifier) @name (annotated_lambda) @body)]
  (#eq? @ignore "class")) @definition.class
(infix_expression
  (identifier) @_keyword
  . (call_expression
    (_ (lambda_literal (function_declaration name: (_) @name (function_body) @body) @definition.method)))
  (#eq? @_keyword "class"))

(function_declaration name: (_) @name (function_body) @body) @definition.function
((function_declaration name: (_) @name) @definition.function (#set! declaration))
(secondary_constructor "constructor" @name (block)? @body) @definition.method

(enum_entry (identifier) @name) @definition.constant
(property_declaration (modifiers (property_modifier)) (variable_declaration (identifier) @name)) @definition.constant
(property_declaration (variable_declaration (identifier) @name)) @definition.variable
(class_parameter ["val" "var"] . (identifier) @name) @definition.variable

(call_expression . [
  (identifier) @name
  (navigation_expression . (_) @receiver (identifier) @name .)
  (unary_expression argument: [(identifier) @name (navigation_expression . (_) @receiver (identifier) @name .)])
]) @call
[(constructor_invocation . (user_type) @path) (annotation (user_type) @path)] @call
(infix_expression . (_) @receiver . (identifier) @name . (_)) @call
; The grammar reads f<T>(x) as two comparisons.
(binary_expression
  left: (binary_expression
    left: [(identifier) @name (navigation_expression . (_) @receiver (identifier) @name .)]
    operator: "<")
  operator: ">"
  right: [(parenthesized_expression) (lambda_literal)]) @call

[(function_declaration) (lambda_literal) (anonymous_function)] @block.function
[(class_declaration) (object_declaration) (secondary_constructor) (block) (for_statement) (catch_block)] @block
[
  (parameter (identifier) @variable . (_) @type)
  (class_parameter (identifier) @variable . ":" . (_) @type)
  (variable_declaration (identifier) @variable . (_) @type)
  (catch_block (identifier) @variable . (_) @type)
]
(property_declaration (variable_declaration (identifier) @variable) "=" . (_) @value)
(for_statement (variable_declaration (identifier) @variable) . (_) @elements)
(setter) @block
[(variable_declaration (identifier) @variable) (setter . (identifier) @variable)]
(type_parameter (identifier) @generic (user_type)? @type)
(function_declaration ":" . (_) @type @result)
(function_body "=" @result . (_) @value)

(import (qualified_identifier) @import.path ["*" @import.name (identifier) @import.alias]?) @import
`;

const strings = `[(string_content) (escape_sequence) (character_literal)] @string`;

/** Strings and comments, the keywords of types, braces, and the spaces at which a member may end within a line. */
const TYPE_BODY_TOKEN =
  /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'\\?.'|\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<!::)\b(?:class|interface|object)\b|\{|(?<=[^\s{;,])(?<!->) \}|\}|(?<=\}) (?=(?:fun|va[lr]|override|private) )/g;

/** The grammar wants a line end or a semicolon after each member, so `class A { fun b() }` gets one in place of a space. */
function endMembers(text: string): string {
  const isTypeBody: boolean[] = [];
  let isInHeader = false;
  return text.replace(TYPE_BODY_TOKEN, (token) => {
    if (token === " ") return isTypeBody.at(-1) ? ";" : token;
    if (token === " }" || token === "}") return isTypeBody.pop() ? token.replace(" ", ";") : token;
    if (token === "{") isTypeBody.push(isInHeader);
    if (/^[{a-z]/.test(token)) isInHeader = token !== "{";
    return token;
  });
}

function repair(text: string): string {
  return endMembers(text)
    // A guard, `is Text if ready ->`, becomes a second condition.
    .replace(/^([ \t]*!?is [\w.]+(?:<[^<>\n]*>)? )if\b/gm, "$1, ")
    // A string with a longer interpolation prefix: `$$"…"`.
    .replace(/(?<=[\s(])\$\$+(?=")/g, blank)
    // The parameters of a context, and the annotation of an accessor.
    .replace(/^[ \t]*(?:context\(.*\)$|@\w+(?:\(.*\))?(?=\n[ \t]*[gs]et\())/gm, blank)
    // The grammar takes `suspend` before a block for a modifier.
    .replace(/\bsuspend(?= \{)/g, blank)
    // The grammar takes an infix call of `get` for an accessor, and a variable `where` for the keyword.
    .replace(/\} get (?=[\w(])/g, "}  +  ")
    .replace(/([^(,={]\n[ \t]*) (?=where(?:\??\.| = ))/g, "$1;");
}

export const syntax: Syntax = { grammar: "kotlin", query, strings, repair };
