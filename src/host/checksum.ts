/**
 * The 32-bit MurmurHash3, which Bun has built in. A command checks hundreds of kilobytes of its index before a loop in
 * JavaScript would be compiled. Both runtimes share an index, so Deno computes the same value.
 */
import { host } from "./mod.ts";

declare const Bun: { hash: { murmur32v3(bytes: Uint8Array, seed: number): number } };

function rotateLeft(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}

function scramble(word: number): number {
  return Math.imul(rotateLeft(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
}

/** `seed` is an unsigned 32-bit number, as is the result. */
export function murmurHash(bytes: Uint8Array, seed: number): number {
  if (host.runtime === "bun") return Bun.hash.murmur32v3(bytes, seed);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordsEnd = bytes.length & ~3;
  let hash = seed | 0;
  for (let offset = 0; offset < wordsEnd; offset += 4) {
    hash = (Math.imul(rotateLeft(hash ^ scramble(view.getInt32(offset, true)), 13), 5) + 0xe6546b64) | 0;
  }
  let tail = 0;
  for (let offset = bytes.length - 1; offset >= wordsEnd; offset--) tail = (tail << 8) | bytes[offset]!;
  hash ^= scramble(tail) ^ bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
