/**
 * The vocabulary of captures that every language's query uses, and the sorting of matches by it.
 *
 * `(#set! CAPTURE "text")` stands in for the text of a capture; one that is repeated has the text from its first node
 * to its last. Captures that start with `_` serve only predicates.
 * Where several patterns capture the same name node, the first of them in the query decides.
 *
 * Definitions
 *   @definition.KIND  The whole definition; KIND is a `DefinitionKind`. A `function` in a class, type or scope, or
 *                     with an owner, becomes a `method`. A `variable` or `constant` in a function or test is dropped.
 *   @definition       Adds bases, a doc or settings to what another pattern defines with the same name node.
 *   @name             Its name. Quotes are removed, so a string can name a test.
 *   @path             In place of @name, a qualified name such as `Box<T>::seal`: the last part is the name, the rest
 *                     the owner (or for a call, the receiver).
 *   @owner            The type that it belongs to, where the nesting does not say so.
 *   @body             Ends the signature, and extends the range if it is a sibling. The default is the field `body`.
 *   @base             Something that it extends or implements; any number.
 *   @doc              Its docstring. The default is the comments directly above.
 *   #set! declaration The body is elsewhere.
 *   #set! default     It is the module's default export.
 *   #set! global      Its symbol has no owners, wherever it stands.
 *   #set! merge       Neighbours of the same name that both set this are one definition: a function's equations.
 *   @scope            With @name or @path: owns the definitions in it without being one (`impl`, `extension`). Its
 *                     bases go to the type of that name, if this file defines it.
 *
 * Marks, which may be patterns of their own
 *   @wrapper          A parent whose range a definition takes: `export …`, `template<…> …`, a decorated definition.
 *   @attribute        A sibling before a definition that belongs to it: `#[test]`.
 *   @local            An anonymous function or block, whose variables and constants are dropped.
 *   @ignore           A node in which no name is a definition or a call.
 *   @package          The name of the file's package or namespace.
 *   @comment          A comment. Every node type with `comment` in its name is one already.
 *
 * Calls
 *   @call             The call, or its last node, with @name or @path. A definition's own name is never a call.
 *   @receiver         What precedes the name. Anything but a chain of names becomes `?`.
 *   #set! binds       No call after all: the name is a variable from here to the end of the enclosing definition.
 *   #set! unbound     A bare name, which is a call unless it is such a variable.
 *
 * Imports. Matches with the same module node are one import.
 *   @import           The statement. It may be captured by another pattern than its parts.
 *   @import.module    The module. Quotes are removed, and `#set! prefix "text"` is put before it.
 *   @import.name      A name taken from it; set it to `*` or `default` where the source has no such word.
 *   @import.alias     The local name of @import.name, or without one, of the module.
 *   @import.path      In place of module and name: `java.util.List`. Its last part is the name, unless @import.name is
 *                     given too.
 *   @import.group     A node whose @import.prefix precedes each @import.path in it: `a::{b, c::{d}}`.
 *   #set! reexport    The names are exported again. It may be set where @import alone is captured.
 *   @export.name      A local name that a separate statement exports, as @export.alias if that is given.
 *
 * Masking. These patterns are run only by `maskCode`.
 *   @string           Text to blank. The quotes at its ends are kept.
 *   @code             Code inside a string, which is kept.
 */

import type { Match } from "./matcher.ts";
import type { Pattern } from "./pattern.ts";
import { NONE, type Tree } from "./tree.ts";

export const WRAPPER = 1;
export const ATTRIBUTE = 2;
export const IGNORE = 4;
export const COMMENT = 8;

const MARKS: Record<string, number> = { wrapper: WRAPPER, attribute: ATTRIBUTE, ignore: IGNORE, comment: COMMENT };
const KINDS = ["function", "method", "class", "type", "constant", "variable", "macro", "module", "test"];

type List = "definitions" | "locals" | "calls" | "imports" | "exports" | "packages";

const LISTS: Record<string, List> = {
  ...Object.fromEntries(KINDS.map((kind) => [`definition.${kind}`, "definitions"])),
  "definition": "definitions",
  "scope": "definitions",
  "local": "locals",
  "call": "calls",
  "import": "imports",
  "import.module": "imports",
  "import.path": "imports",
  "import.group": "imports",
  "export.name": "exports",
  "package": "packages",
};
const PARTS = "name path owner body base doc receiver import.name import.alias import.prefix export.alias string code";

export interface Captured extends Record<List, Match[]> {
  tree: Tree;
  /** By node: the sum of its marks. */
  marks: Uint8Array;
}

/** What a pattern's matches are used for. */
export interface Role {
  lists: List[];
  marks: string[];
}

export function roleOf({ captures }: Pattern): Role {
  for (const capture of captures) {
    if (capture in LISTS || capture in MARKS || capture.startsWith("_") || PARTS.split(" ").includes(capture)) continue;
    throw new Error(`cannot read the query: @${capture} is not in the vocabulary`);
  }
  const lists = [...captures].flatMap((capture) => LISTS[capture] ?? []);
  return { lists: [...new Set(lists)], marks: [...captures].filter((capture) => capture in MARKS) };
}

/** `roles` goes by the rank of a match's pattern. */
export function sortMatches(tree: Tree, matches: Match[], roles: Role[]): Captured {
  const marks = new Uint8Array(tree.size);
  const lists = { definitions: [], locals: [], calls: [], imports: [], exports: [], packages: [] };
  const captured: Captured = { tree, marks, ...lists };
  for (const match of matches) {
    const role = roles[match.rank]!;
    for (const list of role.lists) captured[list].push(match);
    for (const mark of role.marks) for (const node of match.all(mark)) marks[node]! |= MARKS[mark]!;
  }
  return captured;
}

export function nameNodeOf(match: Match): number {
  const name = match.node("name");
  return name === NONE ? match.node("path") : name;
}

/** Orders matches by their name node and then by their pattern, and leaves out those with an ignored or empty name. */
export function byName({ tree, marks }: Captured, matches: Match[]): { node: number; match: Match }[] {
  return matches
    .map((match) => ({ node: nameNodeOf(match), match }))
    .filter(({ node }) => node !== NONE && (marks[node]! & IGNORE) === 0 && tree.end[node]! > tree.start[node]!)
    .sort((a, b) => a.node - b.node || a.match.rank - b.match.rank);
}
