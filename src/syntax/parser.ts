/** Parses text with one grammar, within a bound on the work done. One file's failure never affects another. */

import type * as TreeSitter from "web-tree-sitter";
import { savedQueries } from "../../wasm/generated/queries.ts";
import { SourceText } from "../workspace/text.ts";
import { compile, type Runtime, startRuntime } from "./runtime.ts";
import type { SavedQuery } from "./saved_query.ts";

/** A grammar as one runtime has loaded it. */
export interface Grammar {
  runtime: Runtime;
  language: TreeSitter.Language;
  parser: TreeSitter.Parser;
  /** The queries that the build compiled, by their source. */
  savedQueries: Map<string, SavedQuery>;
}

export interface Tree {
  root: TreeSitter.Node;
  /** The line at which parsing stopped, if the bound on the work ended it early. */
  lastLine?: number;
}

/** The library's input buffer holds this many UTF-16 units. */
const CHUNK = 5119;
/** Some scanners go back to the start of the line for every token, so a read that jumps gets a short chunk. */
const SHORT_CHUNK = 256;
/** WASM memory never shrinks, so a runtime is replaced once a large file has grown it past this size. */
const KEPT_BYTES = 96 << 20;
/** A unit of work is 100 steps of the parser or 1,000 characters read. */
const BASE_WORK = 40_000;
const WORK_PER_CHARACTER = 0.25;
/** Steps of error recovery are slow, and valid code needs almost none, so each counts as this much work. */
const RECOVERY_WORK = 250;

/** The runtime that all grammars share. */
let shared: Promise<Runtime> | undefined;

/** When the budget is spent, the text is cut short, which keeps what was parsed. At twice the budget parsing stops. */
function parseWithinBudget(
  parser: TreeSitter.Parser,
  text: string,
  stopsAtError = false,
): { tree: TreeSitter.Tree | null; end: number } {
  const budget = BASE_WORK + WORK_PER_CHARACTER * text.length;
  let end = text.length;
  let readEnd = 0;
  let work = 0;
  const read = (offset: number): string => {
    const chunk = text.slice(offset, Math.min(end, offset + (offset === readEnd ? CHUNK : SHORT_CHUNK)));
    readEnd = offset + chunk.length;
    work += chunk.length / 1000;
    return chunk;
  };
  const progressCallback = ({ currentOffset: byteOffset, hasError }: TreeSitter.ParseState): boolean => {
    work += hasError ? RECOVERY_WORK : 1;
    if (work > budget) end = Math.min(end, byteOffset / 2);
    return work > 2 * budget || (stopsAtError && hasError);
  };
  const tree = parser.parse(read, null, { progressCallback });
  return { tree, end };
}

/** The grammars take a NUL for the end of the text, even in a comment or string. */
function withoutNul(text: string): string {
  return text.replaceAll("\0", " ");
}

export function isOpenComment(comment: string): boolean {
  const closer = comment.startsWith("/*") ? "*/" : comment.startsWith("{-") ? "-}" : "";
  return !comment.trimEnd().endsWith(closer);
}

function endsInOpenComment(root: TreeSitter.Node): boolean {
  const last = root.descendantForIndex(Math.max(0, root.endIndex - 1));
  return last !== null && last.type.includes("comment") && isOpenComment(last.text);
}

/** The parses of one file. Their trees live until it is closed. */
export class ParseSession {
  readonly #trees: TreeSitter.Tree[] = [];

  constructor(readonly grammar: Grammar, private readonly closerReadAsName?: string) {}

  /** Whether a tree has a syntax error. Some grammars report none for an open comment or for a stray `end`. */
  isBroken(root: TreeSitter.Node): boolean {
    if (root.hasError || endsInOpenComment(root)) return true;
    const closer = this.closerReadAsName;
    return closer !== undefined && root.children.some((child) => child.childCount === 0 && child.text === closer);
  }

  /** Undefined if the text is too full of errors to give a tree. */
  parse(text: string): Tree | undefined {
    const { tree, end } = parseWithinBudget(this.grammar.parser, withoutNul(text));
    if (!tree) return void this.grammar.parser.reset();
    this.#trees.push(tree);
    return { root: tree.rootNode, lastLine: end < text.length ? new SourceText(text).lineAt(end) : undefined };
  }

  /** Whether a text parses without an error. It stops at the first, and so spends no time on recovery. */
  accepts(text: string): boolean {
    const { tree, end } = parseWithinBudget(this.grammar.parser, withoutNul(text), true);
    if (!tree) this.grammar.parser.reset();
    const isValid = tree !== null && end === text.length && !this.isBroken(tree.rootNode);
    tree?.delete();
    return isValid;
  }

  close(): void {
    for (const tree of this.#trees) tree.delete();
  }
}

/** The parts of a grammar that every runtime can use. */
interface GrammarFiles extends Pick<Grammar, "savedQueries"> {
  module: WebAssembly.Module;
}

async function loadGrammarFiles(name: string): Promise<GrammarFiles> {
  const [module, saved] = await Promise.all([compile(name), savedQueries[name]?.()]);
  return { module, savedQueries: new Map(saved?.default) };
}

export class Parser {
  readonly #files: Promise<GrammarFiles>;
  readonly #grammars = new WeakMap<Runtime, Grammar>();

  /** `grammar` is a name in `wasm/manifest.json`. */
  constructor(grammar: string, private readonly closerReadAsName?: string) {
    this.#files = loadGrammarFiles(grammar);
  }

  /** Trees live only while `read` runs. Undefined if the file is more than the parser can take. */
  async use<Value>(read: (session: ParseSession) => Value): Promise<Value | undefined> {
    const starting = shared ??= startRuntime();
    const [runtime, files] = await Promise.all([starting, this.#files]);
    // Another file may have corrupted the runtime meanwhile.
    if (shared !== starting) return this.use(read);
    let reusable = false;
    try {
      const session = new ParseSession(
        this.#grammars.get(runtime) ?? this.#load(runtime, files),
        this.closerReadAsName,
      );
      const value = read(session);
      session.close();
      reusable = runtime.memory.buffer.byteLength <= KEPT_BYTES;
      return value;
    } catch (error) {
      // A RangeError is the call stack running out inside WASM.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) return undefined;
      throw error;
    } finally {
      if (!reusable) shared = undefined;
    }
  }

  #load(runtime: Runtime, { module, savedQueries }: GrammarFiles): Grammar {
    const { library } = runtime;
    const language = library.Language.loadSync(module);
    const grammar = { runtime, language, parser: new library.Parser().setLanguage(language), savedQueries };
    this.#grammars.set(runtime, grammar);
    return grammar;
  }
}
