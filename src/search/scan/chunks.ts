/** Reads a file of any size as chunks of whole lines, in constant memory. */
import { host } from "../../host/mod.ts";
import { withoutAccessTokens } from "../../workspace/access_tokens.ts";
import { MAX_HELD_CHARS } from "../../workspace/limits.ts";
import { chunksWithoutPrivateKeys, withoutPrivateKeys } from "../../workspace/private_keys.ts";
import { encodingOf, withPlainLineEnds } from "../../workspace/text.ts";

const CHUNK_BYTES = 2 ** 16;

export { MAX_HELD_CHARS };

export class TooLongError extends Error {}

/** The decoded text of the file, cut after line ends, or not cut at all if `isWhole`. */
export function chunksOf(absolute: string, isWhole = false): Iterable<string> {
  const chunks = unguardedChunksOf(absolute, isWhole);
  return (isWhole ? chunks.map(withoutPrivateKeys) : chunksWithoutPrivateKeys(chunks)).map(withoutAccessTokens);
}

function* unguardedChunksOf(absolute: string, isWhole: boolean): Generator<string> {
  const file = host.open(absolute);
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    let size = file.read(buffer);
    const decoder = new TextDecoder(encodingOf(buffer.subarray(0, size)));
    let held = "";
    let wasCut = false;
    for (; size > 0; size = file.read(buffer)) {
      const text = decoder.decode(buffer.subarray(0, size), { stream: true });
      const cut = isWhole ? 0 : text.lastIndexOf("\n") + 1;
      if (cut > 0) yield withPlainLineEnds(held + text.slice(0, cut));
      held = cut > 0 ? text.slice(cut) : held + text;
      wasCut ||= cut > 0;
      if (held.length > MAX_HELD_CHARS) throw new TooLongError();
    }
    held += decoder.decode();
    if (held !== "") yield wasCut ? held : withPlainLineEnds(held);
  } finally {
    file.close();
  }
}

/** Splits text that is already decoded into chunks of whole lines. */
export function* slicesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf("\n", start + CHUNK_BYTES) + 1 || text.length;
    yield text.slice(start, end);
  }
}
