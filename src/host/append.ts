/**
 * Appends to the trajectory file, the only write outside the cache. Speed does not matter here, so both runtimes use
 * `node:fs`.
 */

/** Adds text to the end of a file. If the file is new, only this user can read it. */
export function appendText(path: string, text: string): void {
  globalThis.process.getBuiltinModule("node:fs").appendFileSync(path, text, { mode: 0o600 });
}
