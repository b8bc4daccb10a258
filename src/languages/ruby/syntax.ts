/** Ruby. Most of what other languages have keywords for is a method call here. */

import type { Syntax } from "../../syntax/syntax.ts";

const query = String.raw`
[(block) (do_block)] @local

(module name: (_) @path) @definition.module
(class name: (_) @path superclass: (superclass (_) @base)?) @definition.class
(_
  name: [(constant) (scope_resolution)] @path
  body: (body_statement (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @base)))
  (#any-of? @_method "include" "prepend" "extend")) @definition

; A modifier, as in "private def x".
(call arguments: (argument_list . [(method) (singleton_method)]) @wrapper) @wrapper
(module body: (body_statement (method name: (_) @name) @definition.method))
(method name: (_) @name) @definition.function
(singleton_class body: (body_statement (method name: (_) @name) @definition.method))
(singleton_method name: (_) @name) @definition.method
(alias name: (_) @path) @definition.method
(call !receiver
  method: (_) @_method
  arguments: (_ (simple_symbol) @path)
  (#any-of? @_method "attr" "attr_reader" "attr_writer" "attr_accessor")) @definition.variable
(call
  method: (_) @_method
  arguments: (_ . (simple_symbol) @path)
  (#any-of? @_method "define_method" "alias_method" "scope")) @definition.method
(assignment left: [(constant) (scope_resolution)] @path right: (call block: (_))) @definition.class
(assignment left: [(constant) (scope_resolution)] @path) @definition.constant
(call
  method: (_) @_method
  arguments: (_ . [(string) (constant) (scope_resolution)] @name)
  block: (_) @body
  (#any-of? @_method "describe" "context" "it" "specify" "test" "feature" "scenario" "shared_examples"))
  @definition.test

(call receiver: [(constant) (scope_resolution)] @path method: (_) @ignore (#eq? @ignore "new")) @call
(call receiver: (_)? @receiver method: [(identifier) (constant)] @name) @call

; As for Ruby itself, a bare name is a call unless a parameter or an earlier assignment has that name.
[(setter (_) @ignore) (alias alias: (_) @ignore) (undef (identifier) @ignore)]
([
  (method_parameters (identifier) @name)
  (block_parameters (identifier) @name)
  (lambda_parameters (identifier) @name)
  (destructured_parameter (identifier) @name)
  (optional_parameter name: (_) @name)
  (keyword_parameter name: (_) @name)
  (splat_parameter name: (_) @name)
  (hash_splat_parameter name: (_) @name)
  (block_parameter name: (_) @name)
  (assignment left: (identifier) @name)
  (operator_assignment left: (identifier) @name)
  (left_assignment_list (identifier) @name)
  (destructured_left_assignment (identifier) @name)
  (rest_assignment (identifier) @name)
  (exception_variable (identifier) @name)
  (for pattern: (identifier) @name)
] @call (#set! binds))
((identifier) @name @call (#set! unbound))

(call !receiver
  method: (_) @_method
  arguments: (_ . (string) @import.module)
  (#eq? @_method "require_relative")
  (#match? @import.module "^.\\.\\.?/")) @import
(call !receiver
  method: (_) @_method
  arguments: (_ . (string) @import.module)
  (#eq? @_method "require_relative")
  (#set! prefix "./")) @import
(call !receiver
  method: (_) @_method
  arguments: (_ (string) @import.module .)
  (#any-of? @_method "require" "load" "autoload" "require_dependency")) @import
`;

const strings = `[(string_content) (heredoc_content) (escape_sequence)] @string`;

export const syntax: Syntax = { grammar: "ruby", query, strings, closerReadAsName: "end" };
