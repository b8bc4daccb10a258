/**
 * Fills `wasm/generated/` from the npm packages that `wasm/manifest.json` pins.
 * Each WASM file becomes a module that exports its gzipped bytes in base64. Modules, unlike data files, are found in
 * the same way from source, a bundle, JSR and a compiled binary.
 */
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { digest, generated, readGenerated, root, writeGenerated } from "./generated.ts";
import { run } from "./run.ts";
import { vendorModules } from "./vendor.ts";

interface Asset {
  name: string;
  package: string;
  version: string;
  file: string;
}

const lock = Deno.readTextFileSync(new URL("deno.lock", root));
const { imports } = JSON.parse(Deno.readTextFileSync(new URL("deno.json", root)));
const manifest = Deno.readTextFileSync(new URL("wasm/manifest.json", root));

function textOf(...paths: string[]): string {
  return paths.map((path) => Deno.readTextFileSync(new URL(path, root))).join("");
}

/** The names and contents of all files under a folder, in a fixed order. */
function folderText(folder: URL): string {
  const entries = [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  return entries.map(({ name, isDirectory }) => {
    const content = isDirectory
      ? folderText(new URL(`${name}/`, folder))
      : Deno.readTextFileSync(new URL(name, folder));
    return `${name}\n${content}`;
  }).join("\n");
}

/**
 * The runtime imports a memory of at least 512 pages. Bun counts all of it as heap and then lets garbage pile up in
 * proportion, so the minimum is set to one page, in the same two bytes.
 */
function lowerMinimumMemory(runtime: Uint8Array): void {
  const entry = [...new TextEncoder().encode("memory"), 0x02, 0x01, 0x80, 0x04];
  const at = runtime.findIndex((_, start) => entry.every((byte, index) => runtime[start + index] === byte));
  if (at < 0) throw new Error("cannot find the memory import of web-tree-sitter");
  runtime.set([0x81, 0x00], at + entry.length - 2);
}

async function writeAsset(asset: Asset): Promise<void> {
  const folder = new URL(`node_modules/${asset.package}/`, root);
  const { version } = JSON.parse(Deno.readTextFileSync(new URL("package.json", folder)));
  if (version !== asset.version) {
    throw new Error(`wasm/manifest.json pins ${asset.package} ${asset.version}, but ${version} is installed`);
  }
  const bytes = Deno.readFileSync(new URL(asset.file, folder));
  if (asset.name === "web-tree-sitter") lowerMinimumMemory(bytes);
  const packed = await new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  writeGenerated(`${asset.name}.ts`, `export default "${packed.toBase64()}" as string;\n`);
}

async function writeAssets(): Promise<void> {
  const script = textOf("scripts/wasm.ts");
  const stamp = `// Made by scripts/wasm.ts: ${await digest(manifest + script + lock + JSON.stringify(imports))}\n`;
  const hasPackages = existsSync(new URL("node_modules/.deno", root));
  if (hasPackages && readGenerated("index.ts").startsWith(stamp)) return;

  // Left to itself Deno would print a line for each package, so `deno.json` leaves the install to this script.
  if (!hasPackages) console.error("Installing the grammars and libraries into node_modules, which is done once");
  const install = new Deno.Command(Deno.execPath(), { args: ["install", "--quiet"], cwd: root, stderr: "inherit" });
  if (!install.outputSync().success) throw new Error("cannot install the packages that deno.json names");
  const assets: Asset[] = JSON.parse(manifest);
  await Promise.all(assets.map(writeAsset));
  const rows = assets.map(({ name }) => `  "${name}": () => import("./${name}.ts"),\n`).join("");
  writeGenerated(
    "index.ts",
    `${stamp}export const assets: Record<string, () => Promise<{ default: string }>> = {\n${rows}};\n`,
  );
}

/** It runs in a process of its own, since it imports what this one has just written. */
async function writeQueries(): Promise<void> {
  const code = textOf("scripts/queries.ts", "src/syntax/query.ts", "src/syntax/saved_query.ts");
  const format = await digest(manifest + code);
  await run(Deno.execPath(), ["run", "--quiet", "-A", "scripts/queries.ts", format], fileURLToPath(root));
}

/** Digests of the code that makes what is stored, so that no release reads what another one wrote. */
async function writeVersion(): Promise<void> {
  const codeOf = (name: string): string => folderText(new URL(`src/${name}/`, root));
  const libraries = lock.match(/"(?:ignore|stemmer)@[\d.]+"/g);
  const text = `export const digest: string = "${await digest(manifest + codeOf("syntax") + codeOf("languages"))}";\n` +
    `export const indexDigest: string = "${await digest(libraries + codeOf("workspace") + codeOf("index"))}";\n`;
  if (readGenerated("digest.ts") === text && readGenerated("queries.ts") !== "") return;
  // The digests are written last, so that they also show that the queries are up to date.
  await writeQueries();
  writeGenerated("digest.ts", text);
}

Deno.mkdirSync(generated, { recursive: true });
await writeAssets();
vendorModules();
await writeVersion();
