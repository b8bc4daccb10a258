/**
 * The files of one segment, in path order, as columns:
 *
 *     count:f64, digests:f64[], sizes:f64[], word counts:u32[], kinds:u8[], roles:u8[], misencoded:u8[],
 *     paths joined by NUL
 */
import type { ContentKind } from "../../workspace/workspace.ts";

/** A kind is stored as its position here. */
export const KINDS: readonly ContentKind[] = ["text", "oversized", "binary", "secret", "unreadable"];

export interface FileTable {
  paths: string[];
  /** The paths joined by NUL, which is cheaper than an array to send to a worker. */
  names: string;
  digests: Float64Array;
  sizes: Float64Array;
  wordCounts: Uint32Array;
  kinds: Uint8Array;
  roles: Uint8Array;
  /** 1 for a text file that is neither UTF-8 nor UTF-16. */
  misencoded: Uint8Array;
}

const HEADER_BYTES = 8;
const ROW_BYTES = 23;

function columnsOf(bytes: Uint8Array, count: number): Omit<FileTable, "paths" | "names"> {
  const start = bytes.byteOffset + HEADER_BYTES;
  return {
    digests: new Float64Array(bytes.buffer, start, count),
    sizes: new Float64Array(bytes.buffer, start + 8 * count, count),
    wordCounts: new Uint32Array(bytes.buffer, start + 16 * count, count),
    kinds: new Uint8Array(bytes.buffer, start + 20 * count, count),
    roles: new Uint8Array(bytes.buffer, start + 21 * count, count),
    misencoded: new Uint8Array(bytes.buffer, start + 22 * count, count),
  };
}

/**
 * Creates an empty table for these paths. Its columns are views of `bytes`, so filling them in also encodes the table.
 */
export function createFileTable(paths: string[]): { table: FileTable; bytes: Uint8Array } {
  const names = paths.join("\0");
  const encoded = new TextEncoder().encode(names);
  const bytes = new Uint8Array(HEADER_BYTES + ROW_BYTES * paths.length + encoded.length);
  new Float64Array(bytes.buffer, 0, 1)[0] = paths.length;
  bytes.set(encoded, bytes.length - encoded.length);
  return { table: { paths, names, ...columnsOf(bytes, paths.length) }, bytes };
}

/** `bytes` must start at a multiple of 8, as the store's values do. */
export function readFileTable(bytes: Uint8Array): FileTable {
  const count = new Float64Array(bytes.buffer, bytes.byteOffset, 1)[0]!;
  const names = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(HEADER_BYTES + ROW_BYTES * count));
  return { paths: names.split("\0"), names, ...columnsOf(bytes, count) };
}

/** Binary search: the position of the first path that sorts at or after `path`. */
export function lowerBound(paths: readonly string[], path: string): number {
  let low = 0;
  for (let high = paths.length; low < high;) {
    const middle = (low + high) >> 1;
    if (paths[middle]! < path) low = middle + 1;
    else high = middle;
  }
  return low;
}
