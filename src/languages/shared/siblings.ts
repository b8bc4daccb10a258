/** A helper for queries that match a run of sibling nodes. */

/** Tree-sitter does not try a pattern without a parent inside a syntax error, so a second pattern covers that. */
export function siblings(run: string): string {
  return `(${run})\n(ERROR ${run})`;
}
