/** Calls into the system's C library, for the little that neither runtime offers. Under Deno it needs `--allow-ffi`. */
import { host } from "./mod.ts";

/** On Bun, a `pointer` takes a number or a buffer. */
type Parameter = "i32" | "u32" | "usize" | "buffer" | "pointer";
export type CFunction = (...args: (number | bigint | ArrayBufferView)[]) => number;
type Ffi = { dlopen(library: string, symbols: object): { symbols: unknown } };

const LIBRARIES: Record<string, string> = { linux: "libc.so.6", macos: "libSystem.B.dylib" };

/** Each function returns an `int`. Throws where the library has another name. */
export function loadLibc<Name extends string>(signatures: Record<Name, Parameter[]>): Record<Name, CFunction> {
  const library = LIBRARIES[host.system];
  if (!library) throw new Error("this system's C library is not known");
  const isDeno = host.runtime === "deno";
  const symbols = Object.entries(signatures).map(([name, parameters]) => [
    name,
    isDeno ? { parameters, result: "i32" } : { args: parameters, returns: "i32" },
  ]);
  const ffi = (isDeno ? Deno : process.getBuiltinModule("bun:ffi")) as Ffi;
  return ffi.dlopen(library, Object.fromEntries(symbols)).symbols as Record<Name, CFunction>;
}

export function cString(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${text}\0`);
}

function addressOf(bytes: Uint8Array<ArrayBuffer>): bigint {
  if (host.runtime === "deno") return Deno.UnsafePointer.value(Deno.UnsafePointer.of(bytes));
  return BigInt((process.getBuiltinModule("bun:ffi") as { ptr(bytes: Uint8Array): number }).ptr(bytes));
}

/**
 * An array of C strings that ends with a null pointer, as `argv` is. The strings follow it in the same buffer, so that
 * they live as long as it does.
 */
export function cStringArray(texts: string[]): BigUint64Array {
  const strings = cString(texts.join("\0"));
  const start = (texts.length + 1) * BigUint64Array.BYTES_PER_ELEMENT;
  const bytes = new Uint8Array(new ArrayBuffer(start + strings.length));
  bytes.set(strings, start);
  const pointers = new BigUint64Array(bytes.buffer, 0, texts.length + 1);
  const address = addressOf(bytes);
  for (let i = 0, offset = start; i < texts.length; i++, offset = bytes.indexOf(0, offset) + 1) {
    pointers[i] = address + BigInt(offset);
  }
  return pointers;
}

/** Replaces this process with `execv`, which keeps its id, its streams and its signals. Returns only if that fails. */
export function replaceProcess(command: string[]): void {
  loadLibc({ execv: ["buffer", "buffer"] }).execv(cString(command[0]!), cStringArray(command));
}
