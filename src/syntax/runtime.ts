/**
 * Starts web-tree-sitter. Imported as a module, it would keep one WASM instance for the life of the process. A trap
 * would corrupt that for every later file, and its memory would never shrink. So `scripts/vendor.ts` wraps its code
 * in a function, which is run for each runtime.
 */

import type * as TreeSitter from "web-tree-sitter";
import { runLibrary } from "../../wasm/generated/tree_sitter_library.js";
import { loadWasm } from "./assets.ts";

export interface Runtime {
  library: typeof TreeSitter;
  memory: WebAssembly.Memory;
  bindings: Bindings;
}

/** The C functions that the library calls, which Emscripten adds to the object that holds its options. */
interface Bindings {
  _malloc(size: number): number;
  _ts_query_new(...parameters: number[]): number;
  /** It is replaced when the memory grows. */
  HEAP_DATA_VIEW: DataView;
  getValue(address: number, type: string): number;
  setValue(address: number, value: number, type: string): void;
}

/**
 * The library reads and writes five integers for every node, and examines the name of their type each time. That is
 * slow to run, and slower still to optimise wherever it is inlined.
 */
function shortenIntegerAccess(bindings: Bindings): void {
  const { getValue, setValue } = bindings;
  bindings.getValue = (address, type) =>
    type === "i32" ? bindings.HEAP_DATA_VIEW.getInt32(address, true) : getValue(address, type);
  bindings.setValue = (address, value, type) =>
    type === "i32" ? bindings.HEAP_DATA_VIEW.setInt32(address, value, true) : setValue(address, value, type);
}

/** In pages of 64 KiB. `scripts/wasm.ts` lowers the minimum that the library's WASM accepts. */
const MEMORY = { initial: 16, maximum: 4096 };

/** A finaliser must not run in a corrupted runtime, whose memory is collected as a whole. */
class InertRegistry {
  register(): void {}
  unregister(): void {}
}

export async function compile(name: string): Promise<WebAssembly.Module> {
  return new WebAssembly.Module(await loadWasm(name));
}

export async function startRuntime(): Promise<Runtime> {
  const wasm = await compile("web-tree-sitter");
  const module = { exports: {} as typeof TreeSitter };
  // It is given no `process`, so it loads no `node:*` modules, which on Deno would cost more than the rest of its start.
  runLibrary(module, InertRegistry);
  const memory = new WebAssembly.Memory(MEMORY);
  const options = {
    wasmMemory: memory,
    // A failure is reported in the facts of the file that caused it.
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: unknown, module: unknown) => void) {
      const instance = new WebAssembly.Instance(wasm, imports);
      const calloc = instance.exports.calloc as (count: number, size: number) => number;
      // Swift's scanner allocates zero items for its state, and would read what an earlier file left there.
      imports.env!.calloc = (count: number, size: number) => calloc(count || 1, size);
      done(instance, wasm);
    },
  };
  await module.exports.Parser.init(options);
  const bindings = options as unknown as Bindings;
  shortenIntegerAccess(bindings);
  return { library: module.exports, memory, bindings };
}
