/** Runs a tree-sitter query, and gives its matches with the offsets of their captures. */

import type { Language, Node, Query as CompiledQuery, QueryState } from "web-tree-sitter";
import type { Grammar } from "./parser.ts";
import type { Runtime } from "./runtime.ts";
import { restoreQuery } from "./saved_query.ts";
import { type Source, type Span, spanOf } from "./source.ts";

export interface Pattern {
  /** Its place in the query. */
  index: number;
  captures: string[];
  /** What `#set!` gives. A key without a value has null. */
  settings: Record<string, string | null>;
}

export interface Capture extends Span {
  name: string;
}

export class Match {
  constructor(readonly pattern: Pattern, readonly captures: Capture[]) {}

  span(name: string): Span | undefined {
    for (const capture of this.captures) if (capture.name === name) return capture;
  }

  all(name: string): Span[] {
    return this.captures.filter((capture) => capture.name === name);
  }

  /** The text that `#set!` gives for the capture, or else the source from its first node to its last. */
  text(source: Source, name: string): string | undefined {
    const first = this.span(name);
    const setting = this.pattern.settings[name] ?? undefined;
    if (setting !== undefined || !first) return setting;
    return source.text.slice(first.start, this.captures.findLast((capture) => capture.name === name)!.end);
  }

  has(setting: string): boolean {
    return setting in this.pattern.settings;
  }

  add(name: string, node: Node): true {
    this.captures.push({ name, ...spanOf(node) });
    return true;
  }
}

/** Each step of a query visits every unfinished match, so their number bounds the work on deeply nested source. */
const UNFINISHED_MATCHES = 256;
/**
 * Matches that have captured nothing yet escape that limit, and each level of nesting adds some, so depth has one too.
 */
const DEEPEST_MATCH = 1000;

function isDeeperThan(node: Node, depth: number): boolean {
  if (node.descendantCount <= depth + 1) return false;
  return depth === 0 || node.namedChildren.some((child) => isDeeperThan(child, depth - 1));
}

/** At each child of a syntax error tree-sitter looks ahead for a named one, which is quadratic in a run of tokens. */
const LONGEST_RUN = 500;

/** The offset of the first run of unparsed tokens that is too long to query, or Infinity. */
function endOfReadable(root: Node): number {
  let end = Infinity;
  const flawed = root.hasError ? [root] : [];
  for (const { children, isError } of flawed) {
    for (const child of children) if (child.hasError) flawed.push(child);
    if (!isError) continue;
    let run = 0;
    const last = children.findIndex((child) => {
      run = child.isNamed ? 0 : run + 1;
      return run > LONGEST_RUN;
    });
    if (last >= 0) end = Math.min(end, children[last - LONGEST_RUN]!.startIndex);
  }
  return end;
}

/** Every node type with `comment` in its name is captured as `@comment`. */
export function compileQuery({ library }: Runtime, language: Language, source: string): CompiledQuery {
  const comments = language.types.filter((type, id) => /^\w*comment/.test(type) && language.nodeTypeIsNamed(id));
  const commentPatterns = [...new Set(comments)].map((type) => `(${type}) @comment`);
  return new library.Query(language, [source, ...commentPatterns].join("\n"));
}

export class Query {
  readonly patterns: Pattern[];
  readonly #compiled: CompiledQuery;

  constructor({ runtime, language, savedQueries }: Grammar, source: string) {
    const { library } = runtime;
    const saved = savedQueries.get(source);
    const compiled = saved ? restoreQuery(runtime, language, saved) : compileQuery(runtime, language, source);
    this.#compiled = compiled;
    this.patterns = compiled.captureQuantifiers.map((quantifiers, place) => ({
      index: place,
      captures: compiled.captureNames.filter((_, index) => quantifiers[index] !== library.CaptureQuantifier.Zero),
      settings: compiled.setProperties[place] ?? {},
    }));
  }

  /** `isComplete` is false if a bound on the work made it drop matches. */
  run(root: Node): { matches: Match[]; isComplete: boolean } {
    const end = endOfReadable(root);
    const progressCallback = end === Infinity ? undefined : ({ currentOffset }: QueryState) => currentOffset / 2 > end;
    const bounds = { matchLimit: UNFINISHED_MATCHES, maxStartDepth: DEEPEST_MATCH, progressCallback };
    const found = this.#compiled.matches(root, bounds);
    const matches = found.map(({ patternIndex, captures }) => {
      const kept: Capture[] = [];
      for (const { name, node } of captures) {
        if (name[0] !== "_") kept.push({ name, node, start: node.startIndex, end: node.endIndex });
      }
      return new Match(this.patterns[patternIndex]!, kept);
    });
    const isCut = end !== Infinity || this.#compiled.didExceedMatchLimit() || isDeeperThan(root, DEEPEST_MATCH);
    return { matches, isComplete: !isCut };
  }
}
