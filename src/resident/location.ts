/** Where resident processes keep their sockets and barrier markers. It touches no file, since every command asks. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { digestOfText } from "../workspace/digest.ts";
import { absoluteFrom } from "../workspace/paths.ts";

/** The path, in a private folder of the cache, of one thing that belongs to the work dir `root`. */
export function runPathOf(root: string, { cacheDir }: Settings, ending: "sock" | "markers"): string | undefined {
  return cacheDir && `${absoluteFrom(host.cwd(), cacheDir)}/run/${digestOfText(root).toString(16)}.${ending}`;
}
