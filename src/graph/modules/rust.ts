/** Rust's `use` and `mod`. A path leads to the file of the last module in it that has a file of its own. */
import { parse } from "smol-toml";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition, Import, Outline } from "../../syntax/facts.ts";
import { childOf, nameOf, parentOf } from "../../workspace/paths.ts";
import {
  closestTo,
  filesEndingIn,
  firstFile,
  firstFound,
  foldersAround,
  joined,
  manifestReader,
  perQuery,
  type Resolver,
  stringsOf,
  tableOf,
} from "./files.ts";

const OWNS_FOLDER = /(?:^|\/)(?:mod|lib|main|build)\.rs$/;
/** Cargo compiles each file directly in these folders as a crate of its own. */
const TARGET = /(?:^|\/)(?:tests|examples|benches|src\/bin)\/[^/]+\.rs$/;

export const readCargo = manifestReader((text) => {
  const { package: own, lib } = parse(text);
  const [name] = stringsOf(tableOf(own).name);
  const [library = name] = stringsOf(tableOf(lib).name);
  return { name, library: library?.replaceAll("-", "_"), root: stringsOf(tableOf(lib).path)[0] ?? "src/lib.rs" };
});

const cratesByName = perQuery((snapshot) =>
  Map.groupBy(filesEndingIn(snapshot, "Cargo.toml"), (path) => readCargo(snapshot, path)?.library)
);

function childModule(snapshot: Snapshot, file: string, name: string): string | undefined {
  const beside = OWNS_FOLDER.test(file) || TARGET.test(file) ? [parentOf(file)] : [];
  const bases = [...beside, file.slice(0, -".rs".length)].map((folder) => childOf(folder, name));
  const paths = bases.flatMap((base) => [`${base}.rs`, `${base}/mod.rs`]);
  return firstFile(snapshot, paths.filter((path) => path !== file))[0];
}

function rootsIn(snapshot: Snapshot, folder: string): string[] {
  return ["lib.rs", "main.rs"].map((name) => childOf(folder, name)).filter((path) => snapshot.has(path));
}

function parentModule(snapshot: Snapshot, file: string): string | undefined {
  const folder = parentOf(nameOf(file) === "mod.rs" ? parentOf(file) : file);
  return firstFile(snapshot, [childOf(folder, "mod.rs"), `${folder}.rs`, ...rootsIn(snapshot, folder)])[0];
}

function crateRoot(snapshot: Snapshot, file: string): string | undefined {
  if (/(?:^|\/)(?:lib|main)\.rs$/.test(file)) return file;
  const [root] = firstFound(foldersAround(file), (folder) => rootsIn(snapshot, folder));
  const isOwnCrate = TARGET.test(file) && (root === undefined || file.includes("src/bin/"));
  return isOwnCrate ? file : root;
}

function startOf(snapshot: Snapshot, from: string, name: string): string | undefined {
  if (name === "crate" || name === "$crate") return crateRoot(snapshot, from);
  if (name === "self") return from;
  if (name === "super") return parentModule(snapshot, from);
  const libraries = closestTo(from, cratesByName(snapshot).get(name) ?? [])
    .map((manifest) => joined(parentOf(manifest), readCargo(snapshot, manifest)!.root));
  return childModule(snapshot, from, name) ?? firstFile(snapshot, libraries)[0];
}

export const resolveRust: Resolver = (snapshot, from, { module, names }) => {
  const [first = "", ...rest] = module.split("::").filter(Boolean);
  let file = startOf(snapshot, from, first);
  if (file === undefined) return [];
  for (const part of rest) {
    const next: string | undefined = part === "super"
      ? parentModule(snapshot, file)
      : childModule(snapshot, file, part);
    if (next === undefined) return [file];
    file = next;
  }
  const owner = file;
  return names.length === 0
    ? [owner]
    : [...new Set(names.map(({ name }) => childModule(snapshot, owner, name) ?? owner))];
};

/** An import as it would be written outside the `mod name { … }` blocks around it, where `super` is still the file. */
export function outsideInlineModules({ definitions }: Outline, imported: Import): Import {
  const { module, startLine } = imported;
  if (!/^(?:super|self)\b/.test(module)) return imported;
  const isAround = (block: Definition) =>
    block.kind === "module" && block.startLine < startLine && startLine <= block.endLine;
  const blocks = definitions.filter(isAround).map(({ name }) => name);
  if (blocks.length === 0) return imported;
  const parts = module.split("::").filter((part) => part !== "self");
  while (parts[0] === "super" && blocks.pop() !== undefined) parts.shift();
  return { ...imported, module: (parts[0] === "super" ? parts : ["self", ...blocks, ...parts]).join("::") };
}
