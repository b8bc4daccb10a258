/** What the engine must be told about a language, and what it offers in return. */

import type { Node } from "web-tree-sitter";
import type { Facts } from "./facts.ts";
import type { Match } from "./query.ts";

export interface Syntax {
  /** The name of the grammar in `wasm/manifest.json`. */
  grammar: string;
  /** The patterns that find definitions, calls and imports. `captures.ts` lists the captures that they may use. */
  query: string;
  /** The patterns that capture `@string` and `@code`. */
  strings: string;
  /** Patterns for comments whose node type does not have `comment` in its name. */
  comments?: string;
  /** Further captures that `query` may use, by name. */
  computedCaptures?: Record<string, ComputedCapture>;
  /** Rewrites valid source that the grammar cannot read. Every offset and line must stay where it is. */
  repair?(text: string): string;
  /** Joins a symbol to its owners. The default is `.`. */
  symbolSeparator?: string;
  /** Joins the parts of an imported path. The default is `.`. */
  importSeparator?: string;
  /** A file may declare several namespaces. Each holds its `body`, or without one, all up to the next. */
  hasSeveralPackages?: true;
  /** Macros may stand among the declarations, so text there that does not parse need not be an error. */
  hasPreprocessor?: true;
  /** A keyword such as `end` that the grammar reads as a name, without an error, when there is no block to close. */
  closerReadAsName?: string;
}

/** The sources of the two queries that the engine runs: one for the facts, and one for strings and comments. */
export function queriesOf({ query, strings, comments = "" }: Syntax): { facts: string; mask: string } {
  return { facts: query + comments, mask: strings + comments };
}

/**
 * Finds in code what a pattern cannot find, or only slowly. It gets the captured node, adds the ordinary captures to
 * the match, and returns false if the match should be dropped.
 */
export type ComputedCapture = (match: Match, node: Node) => boolean;

/** Reads the files of one language. The engine makes one from a `Syntax`; a language with no grammar writes its own. */
export interface Extractor {
  extract(text: string, path: string): Facts | Promise<Facts>;
  /** The text with its comments and the contents of its strings replaced by spaces. */
  mask(text: string): string | Promise<string>;
}
