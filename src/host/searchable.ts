/** UTF-8 in the form that the runtime searches fastest: Bun's `Buffer` beats its strings, and Deno's does not. */
import { host } from "./mod.ts";

/** What a string and a `Buffer` share. Offsets have a meaning only to the object that gave them. */
export interface SearchableText {
  indexOf(text: string, from?: number): number;
  lastIndexOf(text: string, from: number): number;
  slice(start: number, end: number): { toString(): string };
}

export function searchable(utf8: Uint8Array): SearchableText {
  if (host.runtime === "deno") return new TextDecoder().decode(utf8);
  return globalThis.Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length);
}
