/** Holds UTF-8 text in the form that the runtime searches fastest: a `Buffer` on Bun, and a string on Deno. */
import { host } from "./mod.ts";

/**
 * The methods that a string and a `Buffer` share. A string counts offsets in characters and a `Buffer` in bytes, so use
 * an offset only with the object that returned it.
 */
export interface SearchableText {
  indexOf(text: string, from?: number): number;
  lastIndexOf(text: string, from: number): number;
  slice(start: number, end: number): { toString(): string };
}

export function searchable(utf8: Uint8Array): SearchableText {
  if (host.runtime === "deno") return new TextDecoder().decode(utf8);
  return globalThis.Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length);
}
