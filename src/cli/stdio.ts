/** The program's standard streams. */
import { host } from "../host/mod.ts";
import type { Stream } from "../host/types.ts";
import { stdinSoFar } from "../sandbox/start.ts";
import { printableError } from "../workspace/escape.ts";
import { InputError } from "../workspace/errors.ts";

type SystemError = Error & { code?: string };
declare const Bun: Record<Stream, unknown> & { write(file: unknown, text: string | Uint8Array): Promise<number> };

/** Far more than any question, so that an endless pipe is refused before it fills memory. */
const MAX_STDIN_BYTES = 4 * 2 ** 20;
const READ_BYTES = 2 ** 16;
const encoder = new TextEncoder();

function giveUp(stream: Stream, error: SystemError): void {
  if (stream === "stderr") return;
  if (error.code === "EPIPE" || error.code === "EOF" || error.name === "BrokenPipe") host.exit(0);
  throw error;
}

/** Repeats a read or a write while its stream is not ready, since a parent process may have left it non-blocking. */
function whenReady(transfer: () => number): number {
  while (true) {
    try {
      return transfer();
    } catch (error) {
      const { code, name } = error as SystemError;
      if (code !== "EAGAIN" && name !== "WouldBlock") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes all of the text before it returns. If the reader of stdout has gone, the program ends without an error. */
export function writeAll(stream: Stream, text: string | Uint8Array): void {
  let bytes = typeof text === "string" ? encoder.encode(text) : text;
  try {
    while (bytes.length > 0) bytes = bytes.subarray(whenReady(() => host.write(stream, bytes)));
  } catch (error) {
    giveUp(stream, error as SystemError);
  }
}

/** `writeAll` for a process that touches no file, which on Bun then need not load the file system's module. */
export async function writeLightly(stream: Stream, text: string | Uint8Array): Promise<void> {
  if (host.runtime !== "bun") return writeAll(stream, text);
  await Bun.write(Bun[stream], text).catch((error) => giveUp(stream, error));
}

/** Resolves to the exit status of `run`. An error becomes one line on stderr and status 2. */
export async function reportingErrors(run: () => Promise<number>): Promise<number> {
  try {
    return await run();
  } catch (error) {
    writeAll("stderr", `fastcontext: ${printableError(error)}\n`);
    return 2;
  }
}

/** It reads synchronously, since Bun would start threads for a stream, and Landlock may then need a restart. */
export async function readStdin(what: string, maxBytes = MAX_STDIN_BYTES): Promise<string> {
  const buffer = new Uint8Array(READ_BYTES);
  for (let size = 0, count; (count = whenReady(() => host.read(buffer))) > 0;) {
    size += count;
    if (size > maxBytes) throw new InputError(`the ${what} on stdin is over ${maxBytes / 2 ** 20} MiB`);
    stdinSoFar.push(buffer.slice(0, count));
  }
  const { decode } = await import("../workspace/text.ts");
  return decode(await new Blob(stdinSoFar as BlobPart[]).bytes());
}
