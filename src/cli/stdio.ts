/** The program's standard streams. */
import { host } from "../host/mod.ts";
import type { Stream } from "../host/types.ts";
import { InputError } from "../workspace/errors.ts";
import { decode } from "../workspace/text.ts";

/** Far more than any question, so that an endless pipe is refused before it fills memory. */
const MAX_STDIN_BYTES = 4 * 2 ** 20;
const encoder = new TextEncoder();

/** Writes all of the text before it returns. If the reader of stdout has gone, the program ends without an error. */
export function writeAll(stream: Stream, text: string | Uint8Array): void {
  let bytes = typeof text === "string" ? encoder.encode(text) : text;
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(host.write(stream, bytes));
    } catch (error) {
      const { code, name } = error as { code?: string; name?: string };
      // A parent process may have left the pipe non-blocking.
      if (code === "EAGAIN" || name === "WouldBlock") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (stream === "stderr") return;
      else if (code === "EPIPE" || code === "EOF" || name === "BrokenPipe") host.exit(0);
      else throw error;
    }
  }
}

export async function readStdin(): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of host.stdin()) {
    size += chunk.length;
    if (size > MAX_STDIN_BYTES) throw new InputError(`the query on stdin is over ${MAX_STDIN_BYTES / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return decode(await new Blob(chunks as BlobPart[]).bytes());
}
