/**
 * Copies into `wasm/generated/` two modules that their packages hold but do not export to Deno or Bun.
 * What rregex exports reads its WASM from disk, which a bundle cannot do. What @exodus/bytes exports there loads
 * `node:buffer` and every legacy encoding, which takes Deno longer than starting does.
 */
import { readGenerated, root, writeGenerated } from "./generated.ts";

/** The source of each file, below `node_modules/`. */
const COPIES = {
  "rregex_bindings.js": "rregex/lib/web.js",
  "rregex_bindings.d.ts": "rregex/lib/web.d.ts",
  "encoding_api.js": "@exodus/bytes/fallback/encoding.api.js",
};

/** rregex's bindings start one instance for good. With this, `initSync` can start another. */
const ADDITIONS: Record<string, string> = {
  "rregex_bindings.js": "\nexport function forgetInstance() { wasm = undefined; }\n",
  "rregex_bindings.d.ts": "\nexport function forgetInstance(): void;\n",
};

export function vendorModules(): void {
  for (const [name, source] of Object.entries(COPIES)) {
    const text = `// A copy of ${source}, under its package's licence.\n` +
      Deno.readTextFileSync(new URL(`node_modules/${source}`, root)) + (ADDITIONS[name] ?? "");
    if (readGenerated(name) !== text) writeGenerated(name, text);
  }
}
