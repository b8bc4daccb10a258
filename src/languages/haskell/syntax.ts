/** Haskell. A function is its signature and its equations, and any use of its name is a call. */

import { blankConditionals } from "../shared/preprocessor.ts";
import type { Syntax } from "../../syntax/syntax.ts";

const NAME = `[(variable) @name (prefix_id (operator) @name)]`;
const EQUATION = `[
  (function name: ${NAME})
  (function . (infix operator: [(operator) @name (infix_id (variable) @name)]))
]`;
const QUALIFIED = `(qualified module: (_) @receiver id: (variable) @name)`;

/** A name alone, in a list or tuple, or given to a constructor. */
const USED = `[
  (variable) @name
  (_ element: (variable) @name)
  (_ argument: (variable) @name)
  (_ expression: (_ argument: (variable) @name))
]`;

/** A function, not a constructor, applied to at most `count` arguments. */
function applied(count: number): string {
  return `[(variable) (_ id: (variable)) ${count > 0 ? `(_ function: ${applied(count - 1)})` : ""}]`;
}

const comments = "[(haddock) (pragma)] @comment";

const query = String.raw`
(header module: (_) @package)

[
  (data_type name: (_) @name)
  (newtype name: (_) @name)
  (type_synomym name: (_) @name)
  (type_family name: (_) @name)
  (data_family name: (_) @name)
] @definition.type
(class name: (_) @name declarations: (_)? @body) @definition.class
(class context: (context context: [(_ constructor: (_) @base) (_ !constructor (_ constructor: (_) @base))]) name: (_) @name)
  @definition
; A constructor's range is its name, so that the fields belong to the type.
[
  (data_constructor constructor: (_ name: (constructor) @name @definition.constant))
  (newtype_constructor name: (constructor) @name @definition.constant)
  (gadt_constructor name: (constructor) @name @definition.constant)
]
(field name: (field_name (variable) @name)) @definition.variable
(instance patterns: (type_patterns . [
  (name) @name
  (qualified id: (_) @name)
  (parens [(_ constructor: (name) @name) (_ constructor: (_ constructor: (name) @name))])
  (_) @name
])) @scope

((signature name: ${NAME}) @definition.function (#set! declaration) (#set! merge))
(${EQUATION} @definition.function (#set! merge))
; A local value without a signature is a variable.
([
  (declarations (bind name: ${NAME}) @definition.function)
  (class_declarations (bind name: ${NAME}) @definition.function)
  (instance_declarations (bind name: ${NAME}) @definition.function)
] (#set! merge))
((signature) . (bind name: ${NAME}) @definition.function (#set! merge))
((signature) . (comment)+ . (bind name: ${NAME}) @definition.function (#set! merge))
([
  (infix left_operand: (_ function: (variable) @_function argument: (literal (string) @name)))
  (apply function: (_ function: (variable) @_function argument: (literal (string) @name)))
] @definition.test (#any-of? @_function "describe" "context" "it" "prop" "testGroup" "testCase" "testProperty"))

((function . (infix (variable) @name @call)) (#set! binds))
(apply function: ${QUALIFIED}) @call
((apply function: (variable) @name) @call (#set! unbound))
${QUALIFIED} @call
([
  (match expression: ${USED})
  (_ expression: (variable) @name)
  (conditional ${USED})
  (exp ${USED})
  (boolean ${USED})
  (infix_id (variable) @name)
  (left_section left_operand: ${USED})
  (right_section right_operand: ${USED})
  (infix left_operand: ${USED} operator: [(operator) (infix_id) (qualified)])
  (apply function: ${applied(8)} argument: ${USED})
] @call (#set! unbound))
((infix operator: [(operator) (infix_id) (qualified)] right_operand: ${USED}) @call (#set! unbound))
((infix operator: (operator) @name) @call (#not-match? @name "^([-+*/<>$.]|[=/<>]=|&&|\\|\\||\\+\\+|<>|<[$*]>|>>=?)$"))
; The grammar gives patterns and expressions the same nodes, so a name in any other place is taken for a variable.
[(exports) (import) (binding_list) (fixity)] @ignore
((variable) @name @call (#set! binds))

(import module: (_) @import.module alias: (_)? @import.alias) @import
((import module: (_) @import.module names: (import_list (import_name . (_) @import.name))) @_statement
  (#not-match? @_statement "\\bhiding\\b"))
((import module: (_) @import.module "hiding") (#set! import.name "*"))
((import !names !alias module: (_) @import.module) @_statement
  (#not-match? @_statement "\\bqualified\\b")
  (#set! import.name "*"))
`;

const strings = `[(string) (char) (quasiquote_body)] @string`;

export const syntax: Syntax = {
  grammar: "haskell",
  query,
  strings,
  comments,
  // The grammar would skip every branch of an `#if` but the first.
  repair: blankConditionals,
};
