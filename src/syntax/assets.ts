/** Gives the bytes of the WASM files that `wasm/manifest.json` lists. Each is imported only when it is asked for. */

import { assets } from "../../wasm/generated/index.ts";

export async function loadWasm(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const load = assets[name];
  if (!load) throw new Error(`cannot load the WASM file "${name}": it is not in wasm/manifest.json`);
  const packed = Uint8Array.fromBase64((await load()).default);
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const [bytes] = await Promise.all([new Response(readable).bytes(), writer.write(packed), writer.close()]);
  return bytes;
}
