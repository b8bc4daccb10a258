/** The signature of a route, and helpers for joining the results of operations. */
import type { Snapshot } from "../../index/snapshot.ts";
import { filesNamed } from "../../rank/query/locate.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionAt, outlinesByPath } from "../../resolve/symbols.ts";
import { type Citation, type CitationDraft, cite, type Findings } from "../../result/answer.ts";
import { addTo, sortedBy } from "../../workspace/lists.ts";
import { isInScope, type Scope } from "../../workspace/scope.ts";
import type { Intent } from "../question/intent.ts";

export interface RouteOptions {
  maxResults: number;
  maxTokens: number;
  /** A route may leave it to its caller to drop the results outside this, but must not cut its list before that. */
  scope?: Scope;
}

/** The limits for an operation that knows no scope. Its list must be whole if it is still to be filtered. */
export function limitsOf({ maxResults, scope }: RouteOptions): { maxResults: number } {
  return { maxResults: scope ? Infinity : maxResults };
}

export interface Routed extends Findings {
  /** An empty result is the answer. Without this flag, an empty result sends the question on to the ranked search. */
  isFinal?: boolean;
}

export type Route = (
  resolver: Resolver,
  intent: Intent,
  options: RouteOptions,
) => Routed | undefined | Promise<Routed | undefined>;

/** The files that a path may mean, those in the scope first. */
export function filesMeant(snapshot: Snapshot, written: string, { scope }: RouteOptions): string[] {
  return sortedBy(filesNamed(snapshot, written), (path) => !isInScope(path, scope));
}

/** Cites lines under the name of the definition that holds them. */
export async function citeLines(snapshot: Snapshot, drafts: CitationDraft[]): Promise<Citation[]> {
  const outlines = await outlinesByPath(snapshot, drafts);
  return drafts.map((draft) => {
    const symbol = definitionAt(outlines.get(draft.path)!, draft.startLine)?.symbol;
    return cite(snapshot.source(draft.path), { symbol, ...draft });
  });
}

/** The result as one line, without its quoted code. */
export function secondary({ lines: _, ...citation }: Citation, reason = citation.reason): Citation {
  return { ...citation, primary: false, reason };
}

/** Concatenates lists, drops repeated locations, and lowers scores so that they never rise down the list. */
export function joinResults(...lists: Citation[][]): Citation[] {
  const results = new Map<string, Citation>();
  let score = 1;
  for (const result of lists.flat()) {
    score = Math.min(score, result.score);
    if (!results.has(result.file)) results.set(result.file, { ...result, score });
  }
  return [...results.values()];
}

/** A result takes at least this many tokens to print. */
const TOKENS_PER_RESULT = 15;

/** How many results to cite: `maxResults` if it is given, and otherwise as many as could fit in the budget. */
export function citedCount({ maxResults, maxTokens }: RouteOptions): number {
  return Number.isFinite(maxResults) ? maxResults : Math.ceil(maxTokens / TOKENS_PER_RESULT);
}

/** Sorts by `rank`, and within one rank puts each file's first line before any file's second. */
export function spread<Item extends { path: string }>(items: Item[], rank: (item: Item) => number): Item[] {
  const turns = new Map<string, number>();
  return sortedBy(items, (item) => {
    const order = rank(item);
    return [order, addTo(turns, `${order} ${item.path}`, 1)];
  });
}
