/** The one write outside the cache. It is not on a hot path, so both runtimes use the same call. */

/** Adds text to the end of a file. A new file is for this user alone. */
export function appendText(path: string, text: string): void {
  globalThis.process.getBuiltinModule("node:fs").appendFileSync(path, text, { mode: 0o600 });
}
