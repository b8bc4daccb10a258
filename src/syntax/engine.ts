/** The one extractor for all languages with a grammar: parses, runs the language's query and builds the facts. */

import { callsOf } from "./calls.ts";
import { COMMENT, IGNORE, type Role, roleOf, sortMatches } from "./captures.ts";
import { definitionsOf } from "./definitions.ts";
import type { Facts } from "./facts.ts";
import { applyExports, importsOf } from "./imports.ts";
import type { Extractor, Syntax } from "./languages.ts";
import { Matcher } from "./matcher.ts";
import { blank, oneLine, unquote } from "./names.ts";
import { Parser } from "./parser.ts";
import { type Pattern, readPatterns } from "./pattern.ts";

function masks({ captures }: Pattern): boolean {
  return captures.has("string") || captures.has("code");
}

export class Engine implements Extractor {
  readonly #factMatcher: Matcher;
  readonly #roles: Role[];
  readonly #maskPatterns: Pattern[];
  #maskMatcher: Matcher | undefined;

  static async load(syntax: Syntax): Promise<Engine> {
    const [parser, query] = await Promise.all([Parser.load(syntax.grammar), syntax.query()]);
    return new Engine(syntax, parser, query.default);
  }

  private constructor(private syntax: Syntax, private parser: Parser, query: string) {
    const { grammar } = parser;
    const comments = grammar.typeNames.filter((name) => /^\w*comment/.test(name)).map((name) => `(${name}) @comment`);
    const patterns = readPatterns(grammar, [query, ...comments].join("\n"));
    const factPatterns = patterns.filter((pattern) => !masks(pattern));
    this.#roles = factPatterns.map(roleOf);
    this.#factMatcher = new Matcher(grammar, factPatterns);
    this.#maskPatterns = patterns.filter((pattern) => masks(pattern) || pattern.captures.has("comment"));
  }

  extract(text: string): Facts {
    const { tree, skipped } = this.parser.parse(text);
    if (!tree) return { definitions: [], imports: [], calls: [], skipped };
    const captured = sortMatches(tree, this.#factMatcher.matches(tree), this.#roles);
    for (let node = 1; node < tree.size; node++) {
      captured.marks[node]! |= captured.marks[tree.parent[node]!]! & (COMMENT | IGNORE);
    }

    const placed = definitionsOf(captured, this.syntax.symbolSeparator ?? ".");
    const definitions = placed.map(({ definition }) => definition);
    const imports = importsOf(captured, this.syntax.importSeparator ?? ".");
    applyExports(captured, definitions, imports);
    const facts: Facts = { definitions, imports, calls: callsOf(captured, placed) };
    const declared = captured.packages[0]?.all("package").map((node) => tree.text(node)).join(".");
    if (declared) facts.package = oneLine(unquote(declared));
    if (skipped) facts.skipped = skipped;
    return facts;
  }

  mask(text: string): string {
    const { tree } = this.parser.parse(text);
    if (!tree) return text;
    this.#maskMatcher ??= new Matcher(tree.grammar, this.#maskPatterns);
    const spans = this.#maskMatcher.matches(tree).flatMap((match) =>
      ["comment", "string", "code"].flatMap((capture) => match.all(capture).map((node) => ({ node, capture })))
    );
    // An inner node comes later and overrules the outer one: a string in code in a string.
    const hidden = new Uint8Array(text.length);
    for (const { node, capture } of spans.sort((a, b) => a.node - b.node)) {
      const start = tree.start[node]!;
      const end = tree.end[node]!;
      const quotes = capture === "string" ? (end - start - unquote(tree.text(node)).length) / 2 : 0;
      hidden.fill(capture === "code" ? 0 : 1, start + quotes, end - quotes);
    }
    let masked = "";
    for (let at = 0; at < text.length;) {
      const change = hidden.indexOf(hidden[at] ? 0 : 1, at);
      const end = change < 0 ? text.length : change;
      masked += hidden[at] ? blank(text.slice(at, end)) : text.slice(at, end);
      at = end;
    }
    return masked;
  }
}
