/** The regex engine: Rust's `regex` crate, which is ripgrep's, as WASM. It takes linear time for every pattern. */
// @ts-types="../../wasm/generated/rregex_bindings.d.ts"
import { type Hir, type InitOutput, initSync, RRegex } from "../../wasm/generated/rregex_bindings.js";
import { loadWasm } from "../syntax/assets.ts";

export type { Hir };
/** The offsets of a match's start and end, in UTF-16 units. */
export type Span = [start: number, end: number];

/** What the engine's raw calls return in place of an offset. */
const NO_MATCH = 2 ** 32 + 1;
const encoder = new TextEncoder();
/** A search needs up to two patterns, for each of its batches. */
const KEPT_PATTERNS = 4;
const recent: Engine[] = [];
let loading: Promise<InitOutput> | undefined;

/** Turns ascending offsets in the UTF-8 form of `text` into offsets in `text`. */
function offsetsIn(text: string): (byteOffset: number) => number {
  let units = 0;
  let bytes = 0;
  return (byteOffset) => {
    while (bytes < byteOffset) {
      const unit = text.charCodeAt(units++);
      bytes += unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3;
    }
    return units;
  };
}

export class Engine {
  readonly source: string;
  readonly #wasm: InitOutput;
  readonly #regex: RRegex & { __wbg_ptr: number };

  constructor(wasm: InitOutput, source: string) {
    this.source = source;
    this.#wasm = wasm;
    this.#regex = new RRegex(source) as RRegex & { __wbg_ptr: number };
  }

  syntax(): Hir {
    return this.#regex.syntax();
  }

  /** An offset at which the first match may end, or -1. It skips the bindings, which copy text a unit at a time. */
  firstEnd(text: string): number {
    const wasm = this.#wasm;
    const room = 3 * text.length + 1;
    const block = wasm.__wbindgen_malloc(room, 1) >>> 0;
    const { written } = encoder.encodeInto(text, new Uint8Array(wasm.memory.buffer, block, room));
    if (written === 0) {
      wasm.__wbindgen_free(block, room, 1);
      return this.#regex.isMatch("") ? 0 : -1;
    }
    // The call frees the block, and must be told its true size.
    const start = wasm.__wbindgen_realloc(block, room, written, 1);
    const end = wasm.rregex_shortestMatch(this.#regex.__wbg_ptr, start, written);
    return end === NO_MATCH ? -1 : written === text.length ? end : offsetsIn(text)(end);
  }

  spans(text: string): Span[] {
    const offsetOf = offsetsIn(text);
    return this.#regex.findAll(text).map(({ start, end }) => [offsetOf(start), offsetOf(end)]);
  }
}

/** Resolves to the function that compiles a pattern. That throws the engine's own error for a broken one. */
export async function loadEngine(): Promise<(source: string) => Engine> {
  const wasm = await (loading ??= loadWasm("rregex").then((module) => initSync({ module })));
  return (source) => {
    const known = recent.find((engine) => engine.source === source);
    if (known) return known;
    if (recent.unshift(new Engine(wasm, source)) > KEPT_PATTERNS) recent.pop();
    return recent[0]!;
  };
}
