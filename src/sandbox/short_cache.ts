/**
 * A socket's path may have only about 100 bytes. Outside the sandbox a longer one is given relative to its folder, but
 * inside it Deno makes every such path absolute. So a deep cache folder is given a short second name.
 */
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
