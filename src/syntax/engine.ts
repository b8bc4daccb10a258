/** The one extractor for all languages with a grammar: parses, runs the language's query and builds the facts. */

import { perObject } from "../workspace/memory.ts";
import { addHandlers } from "./callbacks.ts";
import { callsOf } from "./calls.ts";
import { type Captured, groupMatches, useOf } from "./captures.ts";
import { definitionsOf } from "./definitions.ts";
import type { Facts } from "./facts.ts";
import { applyExports, importsOf } from "./imports.ts";
import { type Extractor, queriesOf, type Syntax } from "./syntax.ts";
import { blank, unquote } from "./names.ts";
import { assignPackages } from "./packages.ts";
import { type Grammar, Parser, type ParseSession, type Tree } from "./parser.ts";
import { type Capture, Query } from "./query.ts";
import { hasOnlySmallErrors, recover, type Recovered } from "./recovery.ts";
import { inOrder, Source } from "./source.ts";
import { moveTyping, typingsOf } from "./typings.ts";

function factsOf(captured: Captured, syntax: Syntax): Facts {
  addHandlers(captured);
  const placed = definitionsOf(captured, syntax.symbolSeparator ?? ".");
  const definitions = placed.map(({ definition }) => definition);
  const imports = importsOf(captured, syntax.importSeparator ?? ".");
  applyExports(captured, definitions, imports);
  const facts: Facts = { definitions, imports, calls: callsOf(captured, placed) };
  if (captured.typings.length > 0) facts.typings = typingsOf(captured, placed);
  assignPackages(captured, placed, facts, syntax);
  return facts;
}

function masked(text: string, captures: Capture[]): string {
  // Inner nodes come later and overwrite outer ones, so a string inside interpolated code is hidden again.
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

function withoutFacts(skipped: string): Facts {
  return { definitions: [], imports: [], calls: [], skipped };
}

/** Variables do not count, because an error often lets the local ones pass for definitions. */
function countOfBlocks({ definitions }: Facts): number {
  return definitions.filter(({ kind }) => kind !== "variable" && kind !== "constant").length;
}

function summaryOf({ definitions, imports }: Facts): string {
  return JSON.stringify([definitions.map(({ symbol, startLine, endLine }) => [symbol, startLine, endLine]), imports]);
}

/**
 * The line of the first fault that is worth a note. Valid code that the grammar does not know also counts as a fault,
 * so one with paired brackets gets no note if it may be a macro, or if it is inside a function and leaves the outline
 * alone.
 */
function lineOfFlaw(
  text: string,
  { offsets, mistake }: Recovered,
  before: Facts,
  after: Facts,
  syntax: Syntax,
): number | undefined {
  const source = new Source(text);
  const isInFunction = new Uint8Array(source.lineCount + 2);
  for (const { kind, signatureEnd, endLine } of after.definitions) {
    if (kind === "function" || kind === "method" || kind === "test") {
      isInFunction.fill(1, signatureEnd + 1, endLine + 1);
    }
  }
  const offset = syntax.hasPreprocessor ? mistake : mistake ??
    offsets.find((offset) => !isInFunction[source.lineAt(offset)]) ??
    (summaryOf(before) === summaryOf(after) ? undefined : offsets[0]);
  return offset === undefined ? undefined : source.lineAt(offset);
}

export function createEngine(syntax: Syntax): Extractor {
  const { computedCaptures = {} } = syntax;
  const sources = queriesOf(syntax);
  const parser = new Parser(syntax.grammar, syntax.closerReadAsName);
  // A query belongs to one runtime, and is made when it is first used there.
  const maskQuery = perObject((grammar: Grammar) => new Query(grammar, sources.mask));
  const factQuery = perObject((grammar: Grammar) => {
    const query = new Query(grammar, sources.facts);
    return { query, uses: query.patterns.map((pattern) => useOf(pattern, computedCaptures)) };
  });

  function factsIn(grammar: Grammar, text: string, tree: Tree, run = (query: Query) => query.run(tree.root)): Facts {
    const { query, uses } = factQuery(grammar);
    const { matches, isComplete } = run(query);
    const found = factsOf(groupMatches(new Source(text), matches, uses), syntax);
    if (tree.lastLine) return { ...found, skipped: `too full of syntax errors to parse past line ${tree.lastLine}` };
    return isComplete ? found : { ...found, skipped: "too deeply nested to read in full" };
  }

  function recoverIfBroken(session: ParseSession, text: string, tree: Tree): Recovered | undefined {
    // Macros leave small errors in a great many files that are valid.
    if (syntax.hasPreprocessor && hasOnlySmallErrors(tree)) return undefined;
    return session.isBroken(tree.root) ? recover(session, text, tree, maskQuery(session.grammar)) : undefined;
  }

  function extract(session: ParseSession, text: string): Facts {
    const tree = session.parse(text);
    if (!tree) return withoutFacts("too full of syntax errors to parse");
    const first = factsIn(session.grammar, text, tree);
    const recovered = recoverIfBroken(session, text, tree);
    if (!recovered) return first;
    const found = factsIn(session.grammar, recovered.text, recovered.tree, recovered.run);
    // Where the file's layout misleads the search, tree-sitter's own recovery may have done better.
    const { mistake, conflict } = recovered;
    const isWorse = (mistake ?? conflict) === undefined && countOfBlocks(found) < countOfBlocks(first);
    if (isWorse) return first;
    for (const call of found.calls) {
      call.argumentsStart = recovered.offsetInFile(call.argumentsStart);
      call.argumentsEnd = recovered.offsetInFile(call.argumentsEnd);
    }
    for (const typing of found.typings ?? []) moveTyping(typing, recovered.offsetInFile);
    if (conflict !== undefined && conflict <= (mistake ?? conflict)) {
      return { ...found, flaw: { cause: "merge conflict", line: new Source(text).lineAt(conflict) } };
    }
    const line = lineOfFlaw(text, recovered, first, found, syntax);
    const cause = mistake === undefined ? "unknown syntax" : "syntax error";
    return line === undefined ? found : { ...found, flaw: { cause, line } };
  }

  function literalsIn(session: ParseSession, text: string): Capture[] {
    const tree = session.parse(text);
    if (!tree) return [];
    const query = maskQuery(session.grammar);
    const recovered = recoverIfBroken(session, text, tree);
    const captures = (recovered?.run(query) ?? query.run(tree.root)).matches.flatMap(({ captures }) => captures);
    if (!recovered) return captures;
    const { offsetInFile } = recovered;
    return captures.map((capture) => ({
      ...capture,
      start: offsetInFile(capture.start),
      end: offsetInFile(capture.end),
    }));
  }

  return {
    async extract(text) {
      return await parser.use((session) => extract(session, text)) ?? withoutFacts("more than the parser can take");
    },

    async mask(text) {
      return masked(text, await parser.use((session) => literalsIn(session, text)) ?? []);
    },
  };
}
