/** Calls into the system's C library, for the little that neither runtime offers. Under Deno it needs `--allow-ffi`. */
import { host } from "./mod.ts";

type Parameter = "i32" | "u32" | "usize" | "buffer";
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
