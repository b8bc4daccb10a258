/** Writes `dist/LICENCES.txt`: the project's licence, and those of the grammars and libraries that a build embeds. */
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TEST_ONLY = ["@types/node", "fast-check", "typescript"];
const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const sections = new Map([["fastcontext", readFileSync("LICENSE", "utf8")]]);

/** Adds a package and all that it depends on, which Deno installs beside it. */
function addPackage(modules: string, name: string, withDependencies: boolean): void {
  const folder = realpathSync(join(modules, name));
  const { version, license, dependencies = {} } = readJson(join(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
  sections.set(`${name} ${version} (${license})`, texts.join("\n") || "Its package holds no licence text.\n");
  if (!withDependencies) return;
  for (const dependency of Object.keys(dependencies)) addPackage(folder.slice(0, -name.length), dependency, true);
}

const assets: Record<string, string>[] = readJson("wasm/manifest.json");
const rows = assets.map((asset) => `${asset.name}: ${asset.licence}, from ${asset.package} ${asset.version}\n`);
sections.set("Embedded WASM files", `${rows.join("")}\n${readFileSync("wasm/notices.txt", "utf8")}`);
for (const name of Object.keys(readJson("deno.json").imports)) {
  // Of a grammar's package only the WASM file is embedded.
  if (!TEST_ONLY.includes(name)) addPackage("node_modules", name, !assets.some((asset) => asset.package === name));
}
mkdirSync("dist", { recursive: true });
writeFileSync("dist/LICENCES.txt", [...sections].map(([title, text]) => `==== ${title}\n\n${text}\n`).join(""));
