/** Names this release's way of making an index, so that what another release stored is never used. */
import { indexDigest } from "../../wasm/generated/digest.ts";

/** A digest of `src/workspace/`, `src/index/` and the versions of the libraries that decide files and terms. */
export const INDEX_VERSION: string = indexDigest;
