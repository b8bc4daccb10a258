/** Where the parts of a file's analysis are stored. They are apart because most questions need only one or two. */
import type { Store } from "../store/store.ts";

export const PARTS = ["outline", "calls", "lines"] as const;
export type Part = typeof PARTS[number];

export function needsParser(parts: readonly Part[]): boolean {
  return parts.some((part) => part !== "lines");
}

export function keyOf(part: Part, path: string): string {
  return `${part}/${path}`;
}

export function forgetFacts(store: Store, path: string): void {
  for (const part of PARTS) store.delete(keyOf(part, path));
}

/** How many files have been analysed. `0` follows `/`. */
export function countAnalysed(store: Store): number {
  return store.count("outline/", "outline0");
}
