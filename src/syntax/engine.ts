/** The one extractor for all languages with a grammar: parses, runs the language's query and builds the facts. */

import { callsOf } from "./calls.ts";
import { type Captured, roleOf, sortMatches } from "./captures.ts";
import { definitionsOf } from "./definitions.ts";
import type { Facts } from "./facts.ts";
import { applyExports, importsOf } from "./imports.ts";
import type { Extractor, Patterns, Syntax } from "./languages.ts";
import { blank, oneLine, unquote } from "./names.ts";
import { type Grammar, Parser } from "./parser.ts";
import { type Capture, Query } from "./query.ts";
import { inOrder, Source } from "./source.ts";

/** Compiling a query is slow, so it waits for the first use in each runtime. */
function onFirstUse<Value>(make: (grammar: Grammar) => Value): (grammar: Grammar) => Value {
  const made = new WeakMap<Grammar, Value>();
  return (grammar) => made.get(grammar) ?? made.set(grammar, make(grammar)).get(grammar)!;
}

function factsOf(captured: Captured, syntax: Syntax): Facts {
  const placed = definitionsOf(captured, syntax.symbolSeparator ?? ".");
  const definitions = placed.map(({ definition }) => definition);
  const imports = importsOf(captured, syntax.importSeparator ?? ".");
  applyExports(captured, definitions, imports);
  const facts: Facts = { definitions, imports, calls: callsOf(captured, placed) };
  const declared = captured.packages[0]?.all("package").map((span) => captured.source.textOf(span)).join(".");
  if (declared) facts.package = oneLine(unquote(declared));
  return facts;
}

function masked(text: string, captures: Capture[]): string {
  // An inner node comes later and overrules the outer one: a string in code in a string.
  const hidden = new Uint8Array(text.length);
  for (const { name, start, end } of captures.sort(inOrder)) {
    const quotes = name === "string" ? (end - start - unquote(text.slice(start, end)).length) / 2 : 0;
    hidden.fill(name === "code" ? 0 : 1, start + quotes, end - quotes);
  }
  let result = "";
  for (let at = 0; at < text.length;) {
    const change = hidden.indexOf(hidden[at] ? 0 : 1, at);
    const end = change < 0 ? text.length : change;
    result += hidden[at] ? blank(text.slice(at, end)) : text.slice(at, end);
    at = end;
  }
  return result;
}

export function createEngine(syntax: Syntax, { default: facts, STRINGS, COMMENTS = "" }: Patterns): Extractor {
  const parser = new Parser(syntax.grammar);
  const maskQuery = onFirstUse((grammar) => new Query(grammar, STRINGS + COMMENTS));
  const factQuery = onFirstUse((grammar) => {
    const query = new Query(grammar, facts + COMMENTS);
    return { query, roles: query.patterns.map(roleOf) };
  });

  return {
    async extract(text) {
      const { value, skipped } = await parser.parse(text, (root, grammar) => {
        const { query, roles } = factQuery(grammar);
        const { matches, isComplete } = query.run(root);
        const found = factsOf(sortMatches(new Source(text), matches, roles), syntax);
        return isComplete ? found : { ...found, skipped: "too deeply nested to read in full" };
      });
      const found = value ?? { definitions: [], imports: [], calls: [] };
      return skipped ? { ...found, skipped } : found;
    },

    async mask(text) {
      const { value } = await parser.parse(text, (root, grammar) => maskQuery(grammar).run(root));
      return masked(text, value?.matches.flatMap(({ captures }) => captures) ?? []);
    },
  };
}
