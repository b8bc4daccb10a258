/**
 * Copies rregex's bindings for browsers into `wasm/generated/`. The package does not export them to Deno or Bun, and
 * what it does export reads its WASM from disk, which a bundle cannot do. `wasm/manifest.json` pins its version.
 */
import { readGenerated, root, writeGenerated } from "./generated.ts";

/** The private variable in which the bindings keep their one instance. */
const INSTANCE_VARIABLE = /^let wasm;$/m;

function readBindings(extension: string): string {
  const source = `rregex/lib/web.${extension}`;
  const text = Deno.readTextFileSync(new URL(`node_modules/${source}`, root));
  return `// A copy of ${source}, under its package's licence.\n${text}\n`;
}

function writeIfChanged(name: string, text: string): void {
  if (readGenerated(name) !== text) writeGenerated(name, text);
}

/** The copy also exports `forgetInstance`, after which `initSync` starts a new instance. */
export function vendorModules(): void {
  const code = readBindings("js");
  if (!INSTANCE_VARIABLE.test(code)) throw new Error("rregex no longer keeps its instance in the variable `wasm`");
  writeIfChanged("rregex_bindings.js", `${code}export function forgetInstance() { wasm = undefined; }\n`);
  writeIfChanged("rregex_bindings.d.ts", `${readBindings("d.ts")}export function forgetInstance(): void;\n`);
}
