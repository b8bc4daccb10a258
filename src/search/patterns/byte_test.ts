/** Rules out a file by the literal text that its bytes lack, which takes a fraction of the time of decoding them. */
import { host } from "../../host/mod.ts";
import type { Requirement } from "../../index/prefilter.ts";
import { encodingOf } from "../../workspace/text.ts";

type ByteTest = (bytes: Uint8Array) => boolean;

/** The most literals that are sought, one after the other. */
const MAX_SEARCHES = 12;
/** Decoding can produce line ends, U+FFFD and the blocks that hide a key, so those may be absent from the bytes. */
const MADE_BY_DECODING = /[\n\ufffd█]/;

function literalsIn(need: Requirement<string>): string[] {
  return "one" in need ? [need.one] : ("all" in need ? need.all : need.any).flatMap(literalsIn);
}

/** Undefined if the requirement rules out nothing. */
function testOf(need: Requirement<string>): ByteTest | undefined {
  if ("one" in need) {
    if (MADE_BY_DECODING.test(need.one)) return undefined;
    const { Buffer } = globalThis;
    const needle = Buffer.from(need.one);
    return (bytes) => Buffer.prototype.includes.call(bytes, needle);
  }
  if ("any" in need) {
    const tests = need.any.map(testOf);
    return tests.every((test) => test !== undefined) ? (bytes) => tests.some((test) => test(bytes)) : undefined;
  }
  // A longer literal is more likely to be missing.
  const lengthOf = (part: Requirement<string>): number => Math.max(0, ...literalsIn(part).map(({ length }) => length));
  const tests = need.all.toSorted((a, b) => lengthOf(b) - lengthOf(a)).flatMap((part) => testOf(part) ?? []);
  return tests.length > 0 ? (bytes) => tests.every((test) => test(bytes)) : undefined;
}

/** The test is false only for bytes whose text does not meet the requirement. Deno decodes faster than it searches bytes. */
export function byteTestOf(need: Requirement<string>): ByteTest {
  const test = host.runtime === "bun" && literalsIn(need).length <= MAX_SEARCHES ? testOf(need) : undefined;
  return test ? (bytes) => test(bytes) || encodingOf(bytes) !== "utf-8" : () => true;
}
