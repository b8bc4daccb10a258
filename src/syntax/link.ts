/**
 * Links web-tree-sitter's runtime with one grammar in a memory of their own. Both are Emscripten dynamic libraries.
 * The package's own loader is not used: it keeps one instance for the life of the process, which a trap would spoil
 * for every later file, and on Deno its `node:*` imports cost more than the rest of the start-up.
 */

export interface Runtime {
  malloc(bytes: number): number;
  free(address: number): void;
  ts_init(): number;
  ts_parser_new_wasm(): void;
  ts_parser_set_language(parser: number, language: number): number;
  ts_parser_parse_wasm(parser: number, input: number, oldTree: number, ranges: number, rangeCount: number): number;
}

export interface Callbacks {
  /** Writes source text from `offset` to the address `buffer`, and its length to `lengthAddress`. */
  read(buffer: number, offset: number, row: number, column: number, lengthAddress: number): void;
  /** Called after every 100 steps of the parser. Returning true cancels the parse. */
  progress(offset: number, isRecovering: number): boolean;
}

export type Modules = [runtime: WebAssembly.Module, grammar: WebAssembly.Module];

export interface Linked {
  runtime: Runtime;
  memory: WebAssembly.Memory;
  /** The address of the grammar's `TSLanguage`. */
  language: number;
  /** Where the runtime's static data starts. Its heap follows directly. */
  runtimeBase: number;
}

const PAGE = 1 << 16;
const STACK_BYTES = 1 << 19;
const GROWTH_PAGES = 32;
const MAX_PAGES = 4096;

/** A library's static bytes and table slots, which open its `dylink.0` section as LEB128 numbers. */
function needsOf(module: WebAssembly.Module): { bytes: number; slots: number } {
  const section = new Uint8Array(WebAssembly.Module.customSections(module, "dylink.0")[0]!);
  let at = 0;
  const [, , bytes, , slots] = Array.from({ length: 5 }, () => {
    let value = 0;
    for (let shift = 0;; shift += 7) {
      const byte = section[at++]!;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  });
  return { bytes: Math.ceil(bytes! / 16) * 16, slots: slots! };
}

function trap(): never {
  throw new WebAssembly.RuntimeError("the parser aborted");
}

function variable(value: number): WebAssembly.Global {
  return new WebAssembly.Global({ value: "i32", mutable: true }, value);
}

/** Any function that a library imports and that we do not supply serves only to report a failure. */
function instantiate(module: WebAssembly.Module, supplied: WebAssembly.ModuleImports): WebAssembly.Exports {
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = supplied[name] ?? trap;
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  for (const name of ["__wasm_apply_data_relocs", "__wasm_call_ctors"]) (exports[name] as (() => void) | undefined)?.();
  return exports;
}

export function link([runtimeModule, grammarModule]: Modules, host: Callbacks): Linked {
  const runtimeNeeds = needsOf(runtimeModule);
  const grammarNeeds = needsOf(grammarModule);
  // The stack comes first and grows down, so that an overflow traps and overwrites nothing.
  const runtimeBase = STACK_BYTES + grammarNeeds.bytes;
  const heapBase = runtimeBase + runtimeNeeds.bytes;
  const initial = Math.ceil(heapBase / PAGE);
  const memory = new WebAssembly.Memory({ initial, maximum: MAX_PAGES });
  const shared = {
    memory,
    __indirect_function_table: new WebAssembly.Table({
      element: "anyfunc",
      initial: 1 + runtimeNeeds.slots + grammarNeeds.slots,
    }),
    __stack_pointer: variable(STACK_BYTES),
  };

  const runtime = instantiate(runtimeModule, {
    ...shared,
    __memory_base: runtimeBase,
    __table_base: 1,
    __stack_low: variable(0),
    __stack_high: variable(STACK_BYTES),
    __heap_base: variable(heapBase),
    tree_sitter_parse_callback: host.read,
    tree_sitter_progress_callback: host.progress,
    emscripten_resize_heap(bytes: number) {
      const pages = Math.ceil((bytes >>> 0) / PAGE);
      if (pages > MAX_PAGES) trap();
      memory.grow(Math.min(pages + GROWTH_PAGES, MAX_PAGES) - memory.buffer.byteLength / PAGE);
      return 1;
    },
  });
  const grammar = instantiate(grammarModule, {
    ...runtime,
    ...shared,
    __memory_base: STACK_BYTES,
    __table_base: 1 + runtimeNeeds.slots,
  });
  const entry = Object.keys(grammar).find((name) => name.startsWith("tree_sitter_") && !name.includes("_scanner_"))!;
  const language = (grammar[entry] as () => number)();
  return { runtime: runtime as unknown as Runtime, memory, language, runtimeBase };
}
