/** Where a daemon's socket is. It touches no file, since every command asks. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { digestOfText } from "../workspace/digest.ts";
import { absoluteFrom } from "../workspace/paths.ts";

/** The path lies in a private folder of the cache. */
export function socketOf(root: string, { cacheDir }: Settings): string | undefined {
  return cacheDir && `${absoluteFrom(host.cwd(), cacheDir)}/run/${digestOfText(root).toString(16)}.sock`;
}
