/** Copies the JavaScript of two libraries into `wasm/generated/`. `wasm/manifest.json` pins their versions. */
import { readGenerated, root, writeGenerated } from "./generated.ts";

/** The private variable in which the bindings keep their one instance. */
const INSTANCE_VARIABLE = /^let wasm;$/m;

function copyOf(source: string): string {
  const text = Deno.readTextFileSync(new URL(`node_modules/${source}`, root));
  return `// A copy of ${source}, under its package's licence.\n${text}\n`;
}

function writeIfChanged(name: string, text: string): void {
  if (readGenerated(name) !== text) writeGenerated(name, text);
}

/**
 * The package does not export its bindings for browsers to Deno or Bun, and what it does export reads its WASM from
 * disk, which a bundle cannot do. The copy also exports `forgetInstance`, after which `initSync` starts a new instance.
 */
function vendorRregex(): void {
  const code = copyOf("rregex/lib/web.js");
  if (!INSTANCE_VARIABLE.test(code)) throw new Error("rregex no longer keeps its instance in the variable `wasm`");
  writeIfChanged("rregex_bindings.js", `${code}export function forgetInstance() { wasm = undefined; }\n`);
  writeIfChanged("rregex_bindings.d.ts", `${copyOf("rregex/lib/web.d.ts")}export function forgetInstance(): void;\n`);
}

/** Calls on paths that are never taken here. A bundler would follow the imports, and not minify around an `eval`. */
const UNUSED_CALLS = ['require("fs")', 'import("fs/promises")', "eval(func)"];

/** Wraps the CommonJS build in a function, so that it can be run again for each WASM instance. */
function vendorTreeSitter(): void {
  let code = copyOf("web-tree-sitter/web-tree-sitter.cjs").replace(/^\/\/# sourceMappingURL=.*/m, "");
  for (const call of UNUSED_CALLS) {
    if (!code.includes(call)) throw new Error(`web-tree-sitter no longer calls ${call}; check what replaced it`);
    code = code.replaceAll(call, "undefined");
  }
  const start = "export function runLibrary(module, FinalizationRegistry, process, __filename, __dirname) {";
  writeIfChanged("tree_sitter_library.js", `// @ts-self-types="./tree_sitter_library.d.ts"\n${start}\n${code}}\n`);
  writeIfChanged("tree_sitter_library.d.ts", "export function runLibrary(module: object, registry: unknown): void;\n");
}

export function vendorModules(): void {
  vendorRregex();
  vendorTreeSitter();
}
