/** The host: one interface to the calls that differ between Deno and Bun, for the runtime that is running. */
import { createBunHost } from "./bun.ts";
import { createDenoHost } from "./deno.ts";
import type { Host } from "./types.ts";

export const host: Host = "Deno" in globalThis ? createDenoHost() : createBunHost();
