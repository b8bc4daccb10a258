/** What the queries share that match a run of siblings. */

/** Tree-sitter tries a pattern without a parent everywhere but in a syntax error, which may span a whole file. */
export function siblings(run: string): string {
  return `(${run})\n(ERROR ${run})`;
}
