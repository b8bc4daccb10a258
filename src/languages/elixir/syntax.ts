/** Elixir. To the grammar every definition, import and attribute is a call. */

import type { Syntax } from "../../syntax/syntax.ts";

const HEAD = `[(_ target: (identifier) @name) (identifier) @name]`;
const GUARDED = `[(_ left: ${HEAD} operator: "when") ${HEAD}]`;
const TYPED = `[(_ left: ${HEAD}) (_ left: (_ left: ${HEAD})) ${HEAD}]`;
const CLAUSE = `(call target: (identifier) @_keyword (arguments . ${GUARDED}) (do_block)? @body)`;
const FUNCTION_KEYWORDS = `"def" "defp" "defdelegate" "defn" "defnp"`;
const MACRO_KEYWORDS = `"defmacro" "defmacrop" "defguard" "defguardp"`;

const comments = `
(unary_operator operator: "@" operand: (_ target: (_) @_name) (#any-of? @_name "doc" "typedoc" "moduledoc")) @comment
`;

const query = String.raw`
(source (call target: (_) @_keyword (arguments . (alias) @package)) (#any-of? @_keyword "defmodule" "defprotocol"))
(unary_operator operator: "@" operand: (_ target: (_) @_name) (#any-of? @_name "spec" "impl" "tag" "deprecated"))
  @attribute

(call target: (_) @_keyword (arguments . (alias) @path) (do_block)? @body
  (#any-of? @_keyword "defmodule" "defprotocol")) @definition.module
(call
  target: (_) @_keyword
  (arguments . (alias) @path)
  (do_block (_ operand: (_ target: (_) @_name (arguments . [(string) (sigil)]))) @doc)
  (#eq? @_name "moduledoc")) @definition
(call
  (arguments . (alias) @path)
  (do_block [
    (_ target: (_) @_name (arguments . (alias) @base))
    (_ operand: (_ target: (_) @_name (arguments . (alias) @base)))
  ])
  (#any-of? @_name "use" "behaviour")) @definition
(call target: (_) @_keyword (arguments (keywords (pair value: (alias) @path))) (#eq? @_keyword "defimpl")) @scope

(${CLAUSE} @definition.function (#any-of? @_keyword ${FUNCTION_KEYWORDS}) (#set! merge))
(${CLAUSE} @definition.macro (#any-of? @_keyword ${MACRO_KEYWORDS}) (#set! merge))
(call target: (_) @_keyword (arguments . (string) @name) (do_block) @body
  (#any-of? @_keyword "describe" "test" "property")) @definition.test
(unary_operator operator: "@" operand: (_ target: (_) @_name (arguments . ${TYPED}))
  (#any-of? @_name "type" "typep" "opaque")) @definition.type
(unary_operator operator: "@" operand: (_ target: (_) @_name (arguments . ${TYPED}))
  (#any-of? @_name "callback" "macrocallback")
  (#set! declaration)) @definition.function
(unary_operator operator: "@" operand: (_ target: (identifier) @name)
  (#not-match? @name "^(\\w*doc|\\w*tag|spec|impl|typep?|opaque|\\w*callbacks?|behaviour|derive|compile|deprecated)$")
  (#not-any-of? @name "dialyzer" "enforce_keys" "before_compile" "after_compile" "external_resource" "on_load"))
  @definition.constant

; Types are written like calls.
(unary_operator operator: "@" operand: (_ target: (_) @_name) @ignore (#eq? @_name "spec"))
(unary_operator
  operator: "@"
  operand: (call
    target: (_) @_name
    (arguments (binary_operator [left: (call (arguments) @ignore) right: (_) @ignore])))
  (#any-of? @_name "type" "typep" "opaque" "callback" "macrocallback"))
(call target: (identifier) @name
  (#not-match? @name "^(def(p|n|np|module|protocol|impl|struct|exception|delegate|overridable|macrop?|guardp?)?)$")
  (#not-match? @name "^(if|unless|case|cond|with|for|try|receive|quote|unquote|alias|import|require|use)$")
  (#not-match? @name "^(spec|typep?|opaque|\\w*doc|callback|impl|behaviour|tag)$")) @call
; Without brackets, a member of a variable is a key of a map.
(call target: (dot left: [(alias) (atom)] @receiver right: (identifier) @name)) @call
(call target: (dot left: (_) @receiver right: (identifier) @name) (arguments)) @call
(binary_operator operator: "|>" right: (identifier) @name @call)
(unary_operator operator: "&" operand: (binary_operator left: (identifier) @name @call operator: "/"))

(call
  target: (_) @_keyword
  (arguments . (alias) @import.module (keywords (pair value: (alias) @import.alias))?)
  (#any-of? @_keyword "alias" "require")) @import
(call target: (_) @_keyword (arguments . (dot left: (_) @import.module right: (tuple (alias) @import.name)))
  (#any-of? @_keyword "alias" "require" "import")) @import
(call target: (_) @_keyword (arguments . (alias) @import.module) (#any-of? @_keyword "import" "use")
  (#set! import.name "*")) @import
`;

const strings = `[(quoted_content) (escape_sequence)] @string`;

export const syntax: Syntax = { grammar: "elixir", query, strings, comments, closerReadAsName: "end" };
