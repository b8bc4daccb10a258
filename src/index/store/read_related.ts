/** Reads from the store of another work dir. */
import { databaseIn } from "../cache/location.ts";
import type { RelatedIndex } from "../cache/related.ts";
import { Store, StoreError } from "./store.ts";

/**
 * Runs `read` in one transaction on the related store, which it must not keep. Returns undefined if that store is busy,
 * damaged or gone: the caller then does the work itself.
 */
export function readRelated<Result>({ folder }: RelatedIndex, read: (store: Store) => Result): Result | undefined {
  let store: Store | undefined;
  try {
    const opened = store = new Store(databaseIn(folder), { isReadOnly: true });
    return opened.transaction(() => read(opened));
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
  } finally {
    store?.close();
  }
}
