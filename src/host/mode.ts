/** Sets the permissions of a file. */
import { host } from "./mod.ts";

export function setMode(path: string, mode: number): void {
  if (host.runtime === "deno") Deno.chmodSync(path, mode);
  else process.getBuiltinModule("node:fs").chmodSync(path, mode);
}
