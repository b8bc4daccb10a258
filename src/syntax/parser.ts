/** Parses text with one grammar, within a bound on the work done. A failure never outlives the file that caused it. */

import type * as TreeSitter from "web-tree-sitter";
import { SourceText } from "../workspace/text.ts";
import { compile, type Runtime, startRuntime } from "./runtime.ts";

/** A grammar as one runtime has loaded it. */
export interface Grammar {
  library: Runtime["library"];
  language: TreeSitter.Language;
  parser: TreeSitter.Parser;
}

export interface Parsed<Value> {
  value?: Value;
  /** Why the value is missing or covers only the start of the text. */
  skipped?: string;
}

/** The library's input buffer holds this many UTF-16 units. */
const CHUNK = 5119;
/** Some scanners go back to the start of the line for every token, so a read that jumps gets little. */
const SHORT_CHUNK = 256;
/** WASM memory never shrinks, so a runtime that a large file has grown past this is replaced. */
const KEPT_BYTES = 96 << 20;
/** A unit of work is 100 steps of the parser or 1,000 characters read. */
const BASE_WORK = 40_000;
const WORK_PER_CHARACTER = 0.25;
/** Steps of error recovery are slow, and working code needs next to none, so they get a small share. */
const RECOVERY_WORK = 250;

/** The runtime that all grammars share. */
let shared: Promise<Runtime> | undefined;

/** Over the budget the text is cut short, which keeps what was parsed so far. At twice the budget we give up. */
function parseWithinBudget(parser: TreeSitter.Parser, source: string): { tree: TreeSitter.Tree | null; end: number } {
  // The grammars take a NUL for the end of the text, even in a comment or string.
  const text = source.replaceAll("\0", " ");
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
    return work > 2 * budget;
  };
  const tree = parser.parse(read, null, { progressCallback });
  return { tree, end };
}

export class Parser {
  readonly #module: Promise<WebAssembly.Module>;
  readonly #grammars = new WeakMap<Runtime, Grammar>();

  /** `grammar` is a name in `wasm/manifest.json`. */
  constructor(grammar: string) {
    this.#module = compile(grammar);
  }

  /** The tree lives only while `read` runs. */
  async parse<Value>(text: string, read: (root: TreeSitter.Node, grammar: Grammar) => Value): Promise<Parsed<Value>> {
    const starting = shared ??= startRuntime();
    const [runtime, module] = await Promise.all([starting, this.#module]);
    // Another file may have spoilt the runtime meanwhile.
    if (shared !== starting) return this.parse(text, read);
    let reusable = false;
    try {
      const grammar = this.#grammars.get(runtime) ?? this.#load(runtime, module);
      const { tree, end } = parseWithinBudget(grammar.parser, text);
      if (!tree) return { skipped: "too full of syntax errors to parse" };
      const value = read(tree.rootNode, grammar);
      tree.delete();
      reusable = runtime.memory.buffer.byteLength <= KEPT_BYTES;
      if (end === text.length) return { value };
      return { value, skipped: `too full of syntax errors to parse past line ${new SourceText(text).lineAt(end)}` };
    } catch (error) {
      // A RangeError is the call stack running out inside WASM.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
        return { skipped: "more than the parser can take" };
      }
      throw error;
    } finally {
      if (!reusable) shared = undefined;
    }
  }

  #load(runtime: Runtime, module: WebAssembly.Module): Grammar {
    const { library } = runtime;
    const language = library.Language.loadSync(module);
    const grammar = { library, language, parser: new library.Parser().setLanguage(language) };
    this.#grammars.set(runtime, grammar);
    return grammar;
  }
}
