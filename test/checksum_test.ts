/** The checksum that Deno computes, against values from Bun's built-in MurmurHash3. */
import assert from "node:assert/strict";
import { murmurHash } from "../src/host/checksum.ts";

Deno.test("both runtimes give the same checksum, for every length of tail", () => {
  const bytes = Uint8Array.from({ length: 5000 }, (_, i) => i * 37 + (i >> 3) * 101);
  const cases = [[0, 0], [0, 1], [1, 0xffffffff], [2, 5], [3, 0x9747b28c], [4, 7], [7, 0x80000000], [4099, 0xdeadbeef]];
  const fromBun = [0, 1364076727, 2001950620, 3192466018, 2868267618, 3547649778, 669821843, 500537235];
  assert.deepEqual(cases.map(([length, seed]) => murmurHash(bytes.subarray(3, 3 + length), seed)), fromBun);
});
