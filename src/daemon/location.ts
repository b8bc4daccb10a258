/** The path of a daemon's socket. Every command computes it, so this module reads no file. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { digestOfText } from "../workspace/digest.ts";
import { absoluteFrom } from "../workspace/paths.ts";

/** The socket is in a private folder of the cache. Undefined if the user has no cache folder. */
export function socketPathOf(root: string, { cacheDir }: Settings): string | undefined {
  return cacheDir && `${absoluteFrom(host.cwd(), cacheDir)}/run/${digestOfText(root).toString(16)}.sock`;
}
