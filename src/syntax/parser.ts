/** Parses text with one grammar, within a bound on the work done. A failure never outlives the file that caused it. */

import { loadWasm } from "./assets.ts";
import { flatten } from "./flatten.ts";
import { type Grammar, readGrammar } from "./grammar.ts";
import { link, type Linked, type Modules } from "./link.ts";
import type { Tree } from "./tree.ts";

export interface Parsed {
  tree?: Tree;
  /** Why the tree is missing or covers only the start of the text. */
  skipped?: string;
}

interface Instance extends Linked {
  parser: number;
  input: number;
  /** The runtime's data and heap before any parse. Writing them back frees a whole tree at once. */
  pristine: Uint8Array;
}

/** The runtime's input buffer holds this many UTF-16 units. */
const CHUNK = 5119;
/** Some scanners go back to the start of the line for every token, so a read that jumps gets little. */
const SHORT_CHUNK = 256;
const SPACE = 0x20;
/** WASM memory never shrinks, so an instance that a large file has grown past this is replaced. */
const KEPT_BYTES = 32 << 20;
/** A unit of work is 100 steps of the parser or 1,000 characters read. */
const BASE_WORK = 40_000;
const WORK_PER_CHARACTER = 0.25;
/** Steps of error recovery are slow, and working code needs next to none, so they get a small share. */
const RECOVERY_WORK = 250;

let runtimeModule: Promise<WebAssembly.Module> | undefined;

async function compile(name: string): Promise<WebAssembly.Module> {
  return new WebAssembly.Module(await loadWasm(name));
}

export class Parser {
  readonly grammar: Grammar;
  #instance: Instance | undefined;
  #text = "";
  /** Where the parser is told that the text ends. */
  #textEnd = 0;
  #readEnd = 0;
  #work = 0;
  #budget = 0;

  static async load(grammar: string): Promise<Parser> {
    runtimeModule ??= compile("web-tree-sitter");
    return new Parser(await Promise.all([runtimeModule, compile(grammar)]));
  }

  private constructor(private modules: Modules) {
    this.#instance = this.#start();
    this.grammar = readGrammar(this.#instance.memory.buffer, this.#instance.language);
  }

  parse(text: string): Parsed {
    const { runtime, memory, parser, input, pristine, runtimeBase } = this.#instance ??= this.#start();
    this.#text = text;
    this.#textEnd = text.length;
    this.#readEnd = this.#work = 0;
    this.#budget = BASE_WORK + WORK_PER_CHARACTER * text.length;
    let reusable = false;
    try {
      const address = runtime.ts_parser_parse_wasm(parser, input, 0, 0, 0);
      if (address === 0) return { skipped: "too many syntax errors to parse" };
      const tree = flatten(memory.buffer, address, this.grammar, text);
      if (memory.buffer.byteLength <= KEPT_BYTES) {
        new Uint8Array(memory.buffer).set(pristine, runtimeBase);
        reusable = true;
      }
      if (this.#textEnd === text.length) return { tree };
      return { tree, skipped: `too many syntax errors to parse past line ${tree.lineAt(this.#textEnd)}` };
    } catch (error) {
      // A RangeError is the call stack running out inside WASM.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
        return { skipped: "the parser failed on it" };
      }
      throw error;
    } finally {
      this.#text = "";
      if (!reusable) this.#instance = undefined;
    }
  }

  #start(): Instance {
    const linked = link(this.modules, {
      read: (buffer, offset, _row, _column, lengthAddress) => this.#read(buffer, offset, lengthAddress),
      progress: (byteOffset, isRecovering) => this.#progress(byteOffset / 2, isRecovering ? RECOVERY_WORK : 1),
    });
    const transfer = linked.runtime.ts_init();
    linked.runtime.ts_parser_new_wasm();
    const [parser, input] = new Uint32Array(linked.memory.buffer, transfer, 2);
    if (!linked.runtime.ts_parser_set_language(parser!, linked.language)) {
      throw new Error("cannot load a grammar: it was built for another version of tree-sitter");
    }
    // No gap fits a block this large, so it marks the end of the heap that is in use.
    const heapEnd = linked.runtime.malloc(1 << 20);
    linked.runtime.free(heapEnd);
    // The zeros after it matter: Swift's scanner reads its state before it has written any.
    const pristine = new Uint8Array(linked.memory.buffer).slice(linked.runtimeBase, heapEnd + (16 << 10));
    return { ...linked, parser: parser!, input: input!, pristine };
  }

  #read(buffer: number, offset: number, lengthAddress: number): void {
    const text = this.#text;
    const memory = this.#instance!.memory.buffer;
    const length = Math.max(0, Math.min(offset === this.#readEnd ? CHUNK : SHORT_CHUNK, this.#textEnd - offset));
    const units = new Uint16Array(memory, buffer, length);
    // The grammars take a NUL for the end of the text, even in a comment or string.
    for (let index = 0; index < length; index++) units[index] = text.charCodeAt(offset + index) || SPACE;
    new Uint32Array(memory, lengthAddress, 1)[0] = length;
    this.#readEnd = offset + length;
    this.#work += length / 1000;
  }

  /** Over the budget the text is cut short, which keeps what was parsed so far. At twice the budget we give up. */
  #progress(offset: number, work: number): boolean {
    this.#work += work;
    if (this.#work > this.#budget) this.#textEnd = Math.min(this.#textEnd, offset);
    return this.#work > 2 * this.#budget;
  }
}
