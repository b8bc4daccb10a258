/** The regex engine: Rust's `regex` crate, which is ripgrep's, as WASM. It takes linear time for every pattern. */
// @ts-types="../../../wasm/generated/rregex_bindings.d.ts"
import {
  forgetInstance,
  type Hir,
  type InitOutput,
  initSync,
  RRegex,
} from "../../../wasm/generated/rregex_bindings.js";
import { loadWasm, loadWasmOnDemand } from "../../syntax/assets.ts";

export type { Hir };
/** The offsets of a match's start and end, in UTF-16 units. */
export type Span = [start: number, end: number];

type Compiled = RRegex & { __wbg_ptr: number; __destroy_into_raw(): void };

/** What the engine's raw calls return in place of an offset. */
const NO_MATCH = 2 ** 32 + 1;
const encoder = new TextEncoder();
/**
 * The engine's allocator reuses little of what is freed, and WASM memory never shrinks, so each pattern costs a megabyte
 * or more for good. An instance that has grown past this size is replaced before the next search.
 */
const MAX_MEMORY_BYTES = 16 * 2 ** 20;
let loadedModule: WebAssembly.Module | undefined;
let wasm: InitOutput;
/** The patterns that this instance has compiled, by their sources. */
const compiled = new Map<string, Compiled>();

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

function compile(source: string): Compiled {
  let regex = compiled.get(source);
  if (!regex) compiled.set(source, regex = new RRegex(source) as Compiled);
  return regex;
}

function replaceInstance(module: WebAssembly.Module): void {
  // Detach the patterns, or their finalizers would later free those addresses in the new instance's memory.
  for (const regex of compiled.values()) regex.__destroy_into_raw();
  compiled.clear();
  forgetInstance();
  wasm = initSync({ module });
}

/** A pattern. It holds no WASM memory itself, so it outlasts the instance that first compiled it. */
export class Engine {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
    compile(source);
  }

  get #regex(): Compiled {
    return compile(this.source);
  }

  syntax(): Hir {
    return this.#regex.syntax();
  }

  /**
   * An offset at which the first match can end, or -1. It calls the WASM directly, because the bindings copy text one
   * code unit at a time.
   */
  firstEnd(text: string): number {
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

  /** The offset at which the first match starts, or -1. It is slower than `firstEnd`. */
  firstStart(text: string): number {
    const match = this.#regex.find(text);
    return match ? offsetsIn(text)(match.start) : -1;
  }

  /** The replacement text for each match in one line. Neither `line` nor `replacement` may contain a line end. */
  replacements(line: string, replacement: string): string[] {
    return this.#regex.replaceAll(line, `\n${replacement}\n`).split("\n").filter((_, i) => i % 2 === 1);
  }

  spans(text: string): Span[] {
    const offsetOf = offsetsIn(text);
    return this.#regex.findAll(text).map(({ start, end }) => [offsetOf(start), offsetOf(end)]);
  }
}

/** Resolves to the function that compiles a pattern. That throws the engine's own error for a broken one. */
export async function loadEngine(): Promise<(source: string) => Engine> {
  loadedModule ??= new WebAssembly.Module(await loadWasm("rregex"));
  if (!wasm || wasm.memory.buffer.byteLength > MAX_MEMORY_BYTES) replaceInstance(loadedModule);
  return (source) => new Engine(source);
}

/** The same, for a search that will seldom need the engine. Its WASM is unpacked only when a pattern is compiled. */
export async function loadEngineOnDemand(): Promise<(source: string) => Engine> {
  if (loadedModule) return loadEngine();
  const unpack = await loadWasmOnDemand("rregex");
  return (source) => {
    if (!loadedModule) replaceInstance(loadedModule = new WebAssembly.Module(unpack()));
    return new Engine(source);
  };
}
