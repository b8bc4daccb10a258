/**
 * The keys under which a file's facts are stored. Each part has its own key, because most queries need only one or two.
 */
import type { Store } from "../store/store.ts";

export const PARTS = ["outline", "calls", "typings"] as const;
export type Part = typeof PARTS[number];

export function keyOf(part: Part, path: string): string {
  return `${part}/${path}`;
}

export function forgetFacts(store: Store, path: string): void {
  for (const part of PARTS) store.delete(keyOf(part, path));
}

/**
 * How many files have a stored outline. `0` is the character after `/`, so the range covers every key below `outline/`.
 */
export function countAnalysed(store: Store): number {
  return store.keys("outline/", "outline0").size;
}
