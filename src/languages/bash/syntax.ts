/** Bash, and the tests of Bats. */

import type { Syntax } from "../../syntax/syntax.ts";
import { siblings } from "../shared/siblings.ts";

const TEST = `(command name: (_) @_command . argument: (_) @name) @definition.test`;

const query = String.raw`
(declaration_command) @wrapper

(function_definition name: (_) @name) @definition.function
${siblings(`${TEST} . (compound_statement) @body (#eq? @_command "@test")`)}
(declaration_command "readonly" (variable_assignment name: (variable_name) @name) @definition.constant)
[
  (program (variable_assignment name: (variable_name) @name) @definition.variable)
  (declaration_command (variable_assignment name: (variable_name) @name) @definition.variable)
]

(command name: (command_name (word) @name) (#not-any-of? @name "." ":" "@test")) @call
; These commands run their first argument.
(command
  name: (_) @_command
  . argument: (word) @name
  (#any-of? @_command "run" "command" "exec" "sudo" "time" "trap" "nohup")
  (#match? @name "^[A-Za-z_][\\w:.-]*$")) @call

(command name: (_) @_command . argument: (_) @import.module (#any-of? @_command "source" "." "load")) @import
`;

const strings =
  `[(string_content) (raw_string) (ansi_c_string) (heredoc_body)] @string (heredoc_body [(expansion) (simple_expansion) (command_substitution)] @code)`;

/** The grammar does not know Bats, so `@test "title" {` is rewritten as a command that is followed by a group. */
function repair(text: string): string {
  return text.replace(/^([ \t]*@test .{1,500}?) \{(?=\s)/gm, "$1;{");
}

export const syntax: Syntax = { grammar: "bash", query, strings, repair };
