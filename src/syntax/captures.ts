/**
 * The vocabulary of captures that every language's query uses, and the grouping of matches by their captures.
 *
 * `(#set! CAPTURE "text")` stands in for the text of a capture; one that is repeated has the text from its first node
 * to its last. Captures that start with `_` serve only predicates.
 * Where several patterns capture the same name node, the first of them in the query decides. Where the alternatives of
 * one pattern capture a node and a part of it as the name or receiver, the part decides.
 * A language can add captures of its own, as `Syntax.computedCaptures`.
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
 *   #set! binds       It is not a call: the name is a variable from here to the end of the enclosing definition.
 *   #set! unbound     A bare name, which is a call unless it is such a variable.
 *
 * Typings. Each of the first seven captures a name, or a pattern of names such as `a, b` or `{ a, b: c }`.
 *   @variable         A parameter or variable. One that is also a definition directly in a type becomes a field.
 *   @assigned         A variable that is declared elsewhere and gets another value here.
 *   @field            A field of the type around it, wherever in that type it is declared or assigned.
 *   @property         A member of any object that gets a value here: the `size` of `box.size = 1`.
 *   @generic          A type parameter. Its @type is its bound.
 *   @alias            A type that is defined as its @type.
 *   @result           Any node of a function. Its @type is what the function returns, or its @value one thing returned.
 *   @signature        A call signature of the type around it. It is also captured as its own @type.
 *   @type             The type that is written for the name.
 *   @value            The expression that it is given.
 *   @elements         In place of @value, a collection that it runs through. With `#set! keyed`, the first name is the key.
 *   @block            A node that limits the scope of the names declared in it.
 *   @until            With @block, a node inside it at which that scope ends, such as an `else`.
 *   @block.function   A block that is a function. Needed only where an anonymous function can have a @result.
 *   @block.parameters Parameters whose function has no node. Their scope runs to the end of its definition.
 *   @block.record     A type without a name, which owns the fields in it: `{ size: number }`, `struct { … }`.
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
 * Masking. These are for `Syntax.strings`, which only `maskCode` runs.
 *   @string           Text to blank. The quotes at its ends are kept.
 *   @code             Code inside a string, which is kept.
 */

import type { Node } from "web-tree-sitter";
import { TYPING_ROLES } from "./facts.ts";
import type { Match, Pattern } from "./query.ts";
import { holds, inOrder, type Source, type Span } from "./source.ts";
import type { ComputedCapture } from "./syntax.ts";

const MARKS = ["wrapper", "attribute", "ignore", "comment"];
const KINDS = ["function", "method", "class", "type", "constant", "variable", "macro", "module", "test"];

type List = "definitions" | "locals" | "calls" | "imports" | "exports" | "packages" | "typings" | "blocks";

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
  ...Object.fromEntries(TYPING_ROLES.map((role) => [role, "typings"])),
  "block": "blocks",
  "block.function": "blocks",
  "block.parameters": "blocks",
  "block.record": "blocks",
};
const PARTS =
  "name path owner body base doc receiver type value elements until import.name import.alias import.prefix export.alias";

export interface Captured extends Record<List, Match[]> {
  source: Source;
  /** Holds 1 at each offset where a name is neither a definition nor a call. */
  ignored: Uint8Array;
  /** The node ids of the names of definitions. */
  defined: Set<number>;
  /** Comments and attributes, by the offset at which their visible text ends. */
  comments: Map<number, Span>;
  attributes: Map<number, Span>;
  /** The children of `@wrapper` nodes, by node id. */
  wrapped: Map<number, { wrapper: Span; siblings: Node[]; index: number }>;
}

/** What a pattern's matches are used for. */
interface PatternUse {
  lists: List[];
  marks: boolean;
  /** Completes a match that has a computed capture, and tells whether to keep it. */
  compute?(match: Match): boolean;
}

export function useOf({ captures }: Pattern, computed: Record<string, ComputedCapture>): PatternUse {
  const known = [...Object.keys({ ...LISTS, ...computed }), ...MARKS, ...PARTS.split(" ")];
  const unknown = captures.find((capture) => !capture.startsWith("_") && !known.includes(capture));
  if (unknown) throw new Error(`cannot read the query: @${unknown} is not in the vocabulary`);
  const lists = [...new Set(captures.flatMap((capture) => LISTS[capture] ?? []))];
  if (!captures.some((capture) => capture in computed)) {
    return { lists, marks: captures.some((capture) => MARKS.includes(capture)) };
  }
  const compute = (match: Match): boolean => {
    const capture = match.captures.find(({ name }) => name in computed);
    return !capture || computed[capture.name]!(match, capture.node);
  };
  // A computed capture may add a mark.
  return { lists, marks: true, compute };
}

function mark({ source, ignored, comments, attributes, wrapped }: Captured, { captures }: Match): void {
  for (const span of captures) {
    const { name } = span;
    if (name === "ignore" || name === "comment") ignored.fill(1, span.start, span.end);
    if (name === "comment" || name === "attribute") {
      const byEnd = name === "comment" ? comments : attributes;
      const end = source.visibleEnd(span.end);
      if (span.start < (byEnd.get(end)?.start ?? end)) byEnd.set(end, span);
    } else if (name === "wrapper") {
      const siblings = span.node.namedChildren.filter((child) => !child.isExtra);
      siblings.forEach((child, index) => wrapped.set(child.id, { wrapper: span, siblings, index }));
    }
  }
}

/** `uses` has one entry for each pattern of the query. */
export function groupMatches(source: Source, matches: Match[], uses: PatternUse[]): Captured {
  const lists = {
    definitions: [],
    locals: [],
    calls: [],
    imports: [],
    exports: [],
    packages: [],
    typings: [],
    blocks: [],
  };
  const marks = { defined: new Set<number>(), comments: new Map(), attributes: new Map(), wrapped: new Map() };
  const captured: Captured = { source, ignored: new Uint8Array(source.text.length), ...marks, ...lists };
  for (const match of matches) {
    const use = uses[match.pattern.index]!;
    if (use.compute && !use.compute(match)) continue;
    for (const list of use.lists) captured[list].push(match);
    if (use.marks) mark(captured, match);
  }
  return captured;
}

export interface Named {
  name: Span;
  match: Match;
}

function isIgnored({ ignored, defined }: Captured, { node, start, end }: Span): boolean {
  return end === start || defined.has(node.id) || (ignored[start] === 1 && ignored[end - 1] === 1);
}

function receiverLength(match: Match): number {
  const receiver = match.span("receiver");
  return receiver ? receiver.end - receiver.start : 0;
}

function byPrecedence({ match: a }: Named, { match: b }: Named): number {
  return a.pattern.index - b.pattern.index || b.captures.length - a.captures.length ||
    receiverLength(a) - receiverLength(b) || inOrder(a.captures[0]!, b.captures[0]!);
}

/** Whether the same pattern also captured a part of this name, which is more exact and so replaces it. */
function isFallbackFor({ name, match }: Named, next: Named | undefined): boolean {
  return next?.match.pattern === match.pattern && next.name.node.id !== name.node.id && holds(name, next.name) &&
    next.match.captures[0]!.node.id === match.captures[0]!.node.id;
}

/** Orders matches by their name node and then by their pattern, and leaves out those with an ignored or empty name. */
export function byName(captured: Captured, matches: Match[]): Named[] {
  const named: Named[] = [];
  for (const match of matches) {
    const name = match.span("name") ?? match.span("path");
    if (name && !isIgnored(captured, name)) named.push({ name, match });
  }
  named.sort((a, b) => inOrder(a.name, b.name) || byPrecedence(a, b));
  return named.filter((entry, index) => !isFallbackFor(entry, named[index + 1]));
}
