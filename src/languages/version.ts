/** Names this release's way of making facts, so that stored facts of another release are never used. */

import { digest } from "../../wasm/generated/digest.ts";

/** A digest of `src/syntax/`, `src/languages/` and `wasm/manifest.json`. */
export const FACTS_VERSION: string = digest;
