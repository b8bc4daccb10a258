/**
 * Saves a compiled query, and restores it in another runtime. Compiling one analyses the whole grammar, which takes up
 * to half a second, so it is done at build time. Tree-sitter has no call for this, so its struct is copied.
 */

import type { Language, Query } from "web-tree-sitter";
import type { Runtime } from "./runtime.ts";

/** The release whose `struct TSQuery` (in `lib/src/query.c`) is described below. The build refuses any other. */
export const LAYOUT_VERSION = "0.27.2";

/** The struct starts with these arrays. Each number is the size of an item; `nested` is an array of arrays of bytes. */
const QUERY_ARRAYS = {
  captureCharacters: 1,
  captureSlices: 8,
  predicateCharacters: 1,
  predicateSlices: 8,
  captureQuantifiers: "nested",
  steps: 20,
  patternMap: 6,
  predicateSteps: 8,
  patterns: 28,
  stepOffsets: 8,
  negatedFields: 2,
  stringBuffer: 1,
  repeatSymbols: 2,
} as const;
/** An array is a pointer to its items, their count and its capacity. */
const ARRAY_SIZE = 12;
/** The arrays are followed by a pointer to the language, and one number. */
const LANGUAGE_OFFSET = Object.keys(QUERY_ARRAYS).length * ARRAY_SIZE;
const QUERY_SIZE = LANGUAGE_OFFSET + 8;

export interface SavedQuery {
  /** The struct and then the items of its arrays, in base64. Pointers in it count from its start. */
  bytes: string;
  /** The offsets of those pointers. */
  pointers: number[];
}

/** The library's objects keep their address in WASM memory under the key 0. */
function addressOf(object: Language | Query): number {
  return (object as unknown as [number])[0];
}

export function saveQuery({ memory }: Runtime, language: Language, query: Query): SavedQuery {
  const heap = new Uint8Array(memory.buffer);
  const saved = new Uint8Array(heap.length);
  const view = new DataView(saved.buffer);
  const pointers: number[] = [];
  let length = 0;

  const append = (address: number, size: number): number => {
    const offset = length;
    saved.set(heap.subarray(address, address + size), offset);
    length += Math.ceil(size / 4) * 4;
    return offset;
  };
  const appendItems = (array: number, item: number | "nested"): void => {
    const count = view.getUint32(array + 4, true);
    const items = append(view.getUint32(array, true), count * (item === "nested" ? ARRAY_SIZE : item));
    view.setUint32(array, items, true);
    view.setUint32(array + 8, count, true);
    pointers.push(array);
    if (item !== "nested") return;
    for (let index = 0; index < count; index++) appendItems(items + index * ARRAY_SIZE, 1);
  };

  append(addressOf(query), QUERY_SIZE);
  if (view.getUint32(LANGUAGE_OFFSET, true) !== addressOf(language)) {
    throw new Error("cannot save a query: tree-sitter's struct does not have the expected layout");
  }
  Object.values(QUERY_ARRAYS).forEach((item, index) => appendItems(index * ARRAY_SIZE, item));
  return { bytes: saved.subarray(0, length).toBase64(), pointers };
}

/** The query is one block of memory, so it must not be deleted or changed. It ends with its runtime. */
export function restoreQuery({ library, memory, bindings }: Runtime, language: Language, saved: SavedQuery): Query {
  const bytes = Uint8Array.fromBase64(saved.bytes);
  const address = bindings._malloc(bytes.length);
  if (address === 0) throw new WebAssembly.RuntimeError("out of memory");
  new Uint8Array(memory.buffer).set(bytes, address);
  const view = new DataView(memory.buffer, address);
  for (const pointer of saved.pointers) view.setUint32(pointer, address + view.getUint32(pointer, true), true);
  view.setUint32(LANGUAGE_OFFSET, addressOf(language), true);

  // The library's constructor reads the captures and predicates from whatever its compiler returns.
  const compile = bindings._ts_query_new;
  bindings._ts_query_new = () => address;
  try {
    return new library.Query(language, "");
  } finally {
    bindings._ts_query_new = compile;
  }
}
