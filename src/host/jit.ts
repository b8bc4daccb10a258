/**
 * Most commands end before optimising their code pays off. So on Bun a thread first parses with WASM that is kept from
 * the optimiser (see `scripts/padding.ts`), until it is known to have much to parse.
 */
import { host } from "./mod.ts";

let isShortRun = host.runtime === "bun";

export function prefersQuickStart(): boolean {
  return isShortRun;
}

/** From now on, this thread parses with optimised code. */
export function expectLongRun(): void {
  isShortRun = false;
}
