/** The host of the running program. */
import { createBunHost } from "./bun.ts";
import { createDenoHost } from "./deno.ts";
import type { Host } from "./types.ts";

export const host: Host = "Deno" in globalThis ? createDenoHost() : createBunHost();
