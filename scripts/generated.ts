/** Reads and writes the files of `wasm/generated/`. */

export const root = new URL("../", import.meta.url);
export const generated = new URL("wasm/generated/", root);

/** Empty if there is no such file. */
export function readGenerated(name: string): string {
  try {
    return Deno.readTextFileSync(new URL(name, generated));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return "";
    throw error;
  }
}

/** Writes by renaming, so that a program that starts meanwhile never imports half a module. */
export function writeGenerated(name: string, text: string): void {
  const temporary = new URL(`${name}.${Deno.pid}.tmp`, generated);
  Deno.writeTextFileSync(temporary, text);
  Deno.renameSync(temporary, new URL(name, generated));
}

export async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(hash, 0, 8).toHex();
}
