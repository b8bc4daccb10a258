/** The source keeps the layout that docs/architecture.md describes. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const ROOT = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

/** The rows of the table under "Layout", from the lowest layer up. Each is a list of folders or files of `src/`. */
const LAYERS = read("docs/architecture.md").split("## Layout")[1].split("\n#")[0].split("\n")
  .filter((line) => line.startsWith("| `"))
  .map((line) => line.split("|")[1].match(/[\w.]+/g));

/** Static imports and re-exports, including those of types alone, and calls of `import()`. */
const IMPORT = /^(?:import|export)\s(?:[^";]*\sfrom )?"(\.[^"]+)";|\bimport\(\s*"(\.[^"]+)"/gm;

/** The files that each file imports. */
const IMPORTS = new Map(
  ["src", "scripts"]
    .flatMap((folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => `${folder}/${name}`))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts"))
    .map((path) => [
      path,
      [...read(path).matchAll(IMPORT)].map((match) => posix.join(posix.dirname(path), match[1] ?? match[2])),
    ]),
);

const isSource = (path) => path.startsWith("src/");
const partOf = (path) => path.split("/")[1];
const layerOf = (path) => LAYERS.findIndex((parts) => parts.includes(partOf(path)));

/** One circle, as text, for each import that leads back to a file whose imports are still being followed. */
function circlesIn(imports) {
  const circles = [];
  const finished = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    else if (!finished.has(path)) {
      for (const target of new Set(imports.get(path))) visit(target, [...trail, path]);
      finished.add(path);
    }
  };
  for (const path of imports.keys()) visit(path, []);
  return circles;
}

Deno.test("the table of layers names exactly what src/ holds", () => {
  assert.deepEqual(LAYERS.flat().sort(), [...new Set([...IMPORTS.keys()].filter(isSource).map(partOf))].sort());
});

Deno.test("a folder of src/ imports only from its own layer and those before it", () => {
  assert.ok(IMPORTS.get("src/index/index.ts").includes("src/index/snapshot.ts"), "imports are found");
  const violations = [...IMPORTS].filter(([path]) => isSource(path)).flatMap(([path, targets]) =>
    targets.filter((target) => target.startsWith("scripts/") || (isSource(target) && layerOf(target) > layerOf(path)))
      .map((target) => `${path} -> ${target}`)
  );
  assert.deepEqual(violations, []);
});

Deno.test("src/ and scripts/ have no import circle", () => {
  assert.deepEqual(circlesIn(new Map([["a", ["b"]], ["b", ["a"]]])), ["a -> b -> a"]);
  assert.deepEqual(circlesIn(IMPORTS), []);
});
