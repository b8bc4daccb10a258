/**
 * A fast 53-bit digest, which tells whether bytes changed. It is not cryptographic. Both runtimes share an index and
 * have no quick synchronous hash in common: `node:zlib` takes Deno 20 ms to load.
 */

const encoder = new TextEncoder();

function mix(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

export function digestOf(bytes: Uint8Array, seed = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { length } = bytes;
  let low = (seed >>> 0) ^ length;
  let high = (seed / 2 ** 32) ^ 0x2545f491;
  let offset = 0;
  for (; offset + 8 <= length; offset += 8) {
    const previous = low;
    low = mix(high, view.getInt32(offset, true), 0x9e3779b1);
    high = (mix(previous, view.getInt32(offset + 4, true), 0x85ebca6b) + low) | 0;
  }
  for (; offset < length; offset++) {
    low = mix(low, bytes[offset]!, 0x9e3779b1);
    high = mix(high, low, 0x85ebca6b);
  }
  low = mix(low, high, 0xc2b2ae35);
  high = mix(high, low, 0x27d4eb2f);
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function digestOfText(text: string, seed = 0): number {
  return digestOf(encoder.encode(text), seed);
}
