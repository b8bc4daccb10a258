/** In a sandbox Deno makes every socket address absolute, so a deep cache folder needs a shorter name. */
import { parentOf } from "../workspace/paths.ts";

/** Runs `serve` while `FASTCONTEXT_CACHE_DIR` is a private symlink to the cache that holds this socket. */
export async function withShortCache(socket: string, serve: () => Promise<number>): Promise<number> {
  const folder = Deno.makeTempDirSync({ prefix: "fastcontext-" });
  try {
    Deno.symlinkSync(parentOf(parentOf(socket)), `${folder}/c`);
    Deno.env.set("FASTCONTEXT_CACHE_DIR", `${folder}/c`);
    return await serve();
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
