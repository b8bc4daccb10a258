/**
 * Gives the bytes of the WASM files that `wasm/manifest.json` lists. Each is imported only when it is asked for.
 * In the Bun binary, `scripts/bun/build.ts` replaces this module with one that has the same exports.
 */

import { assets } from "../../wasm/generated/index.ts";

/** The file, compressed with gzip and written in base64. */
async function importPacked(name: string): Promise<string> {
  const load = assets[name];
  if (!load) throw new Error(`cannot load the WASM file "${name}": it is not in wasm/manifest.json`);
  return (await load()).default;
}

/** For a caller that seldom needs the file, but cannot wait when it does. Deno is slow to load `node:zlib`. */
export async function loadWasmOnDemand(name: string): Promise<() => Uint8Array<ArrayBuffer>> {
  const packed = await importPacked(name);
  return () => process.getBuiltinModule("node:zlib").gunzipSync(Uint8Array.fromBase64(packed));
}

export async function loadWasm(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = Uint8Array.fromBase64(await importPacked(name));
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const [bytes] = await Promise.all([new Response(readable).bytes(), writer.write(packed), writer.close()]);
  return bytes;
}
