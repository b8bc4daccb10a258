/**
 * Keeps Bun from optimising the large functions of a WASM module. It starts on them after a few dozen calls, and while
 * they hold its compiler thread, the other functions wait in an interpreter. That triples the time for a few files.
 * No option of a running program controls this, but Bun leaves very large functions alone, so they are padded.
 */

import { Buffer } from "node:buffer";

/** JavaScriptCore's `maximumOMGCandidateCost`. */
const NEVER_OPTIMISED_BYTES = 100_000;
/** Smaller functions are optimised quickly. */
const LARGE_BYTES = 4000;

const HEADER_BYTES = 8;
const CODE_SECTION = 10;
const I32 = 0x7f;

/** A number in LEB128, at its longest. */
function encodeNumber(value: number): Uint8Array {
  return Uint8Array.from([0, 7, 14, 21, 28], (shift) => (value >>> shift) & 0x7f | (shift < 28 ? 0x80 : 0));
}

class Reader {
  constructor(readonly bytes: Uint8Array, public at = 0) {}

  number(): number {
    for (let value = 0, shift = 0;; shift += 7) {
      const byte = this.bytes[this.at++]!;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  /** Reads a length, and then that many bytes. */
  block(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.at, this.at += length);
  }
}

function withLength(parts: Uint8Array[]): Uint8Array[] {
  return [encodeNumber(parts.reduce((sum, { length }) => sum + length, 0)), ...parts];
}

/** A function starts with groups of local variables. The padding is groups that have none, so it runs the same code. */
function paddedCode(section: Uint8Array): Uint8Array[] {
  const emptyGroup = Uint8Array.of(...encodeNumber(0), I32);
  const groups = Math.ceil(NEVER_OPTIMISED_BYTES / emptyGroup.length);
  const padding = Buffer.alloc(groups * emptyGroup.length, emptyGroup);
  const reader = new Reader(section);
  const parts: Uint8Array[] = [];
  let copied = 0;
  for (let left = reader.number(); left > 0; left--) {
    const start = reader.at;
    const code = reader.block();
    if (code.length < LARGE_BYTES) continue;
    const body = new Reader(code);
    const padded = withLength([encodeNumber(body.number() + groups), padding, code.subarray(body.at)]);
    parts.push(section.subarray(copied, start), ...padded);
    copied = reader.at;
  }
  return [...parts, section.subarray(copied)];
}

export function withLargeFunctionsPadded(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const reader = new Reader(wasm, HEADER_BYTES);
  while (wasm[reader.at++] !== CODE_SECTION) reader.block();
  const before = wasm.subarray(0, reader.at);
  const code = withLength(paddedCode(reader.block()));
  return Buffer.concat([before, ...code, wasm.subarray(reader.at)]);
}
