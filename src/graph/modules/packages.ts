/**
 * Imports that name a declared package, namespace or module rather than a file. These rules follow the convention that
 * files are laid out as the names are. Where they are not, `filesImported` reads the declarations.
 */
import { parse } from "jsonc-parser";
import type { Snapshot } from "../../index/snapshot.ts";
import { parentOf } from "../../workspace/paths.ts";
import {
  byPaths,
  closestTo,
  filesEndingIn,
  filesIn,
  firstFile,
  firstFound,
  foldersEndingIn,
  joined,
  manifestReader,
  nearestFile,
  type Resolver,
  stringsOf,
  tableOf,
} from "./files.ts";

const JVM_ENDINGS = [".java", ".kt", ".scala"];
const WORD_START = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;

function closestNamed(snapshot: Snapshot, from: string, stem: string, endings: readonly string[]): string[] {
  return closestTo(from, endings.flatMap((ending) => filesEndingIn(snapshot, stem + ending)));
}

function filesOfFolders(snapshot: Snapshot, folders: string[], endings: readonly string[]): string[] {
  const files = folders.flatMap((folder) => filesIn(snapshot, folder));
  return files.filter((path) => endings.some((ending) => path.endsWith(ending)));
}

export const resolveJvm: Resolver = (snapshot, from, { module, names }) => {
  const found = (names.length > 0 ? names : [{ name: "*" }]).flatMap(({ name }) => {
    const parts = [...module.split("."), name];
    // What follows the outermost class is a member of it.
    const outermost = parts.findIndex((part) => /^\p{Lu}/u.test(part));
    if (outermost >= 0) return closestNamed(snapshot, from, parts.slice(0, outermost + 1).join("/"), JVM_ENDINGS);
    if (name !== "*") return [];
    return filesOfFolders(snapshot, foldersEndingIn(snapshot, module.replaceAll(".", "/")), JVM_ENDINGS);
  });
  return [...new Set(found)];
};

/** A project's folder is named after its namespace, dots and all: `Shop.Core/Orders` holds `Shop.Core.Orders`. */
export const resolveCSharp: Resolver = (snapshot, from, { module }) => {
  const parts = module.split(".");
  const layouts = parts.map((_, i) => [parts.slice(0, i + 1).join("."), ...parts.slice(i + 1)].join("/"));
  const folders = layouts.flatMap((layout) => foldersEndingIn(snapshot, layout));
  if (folders.length > 0) return filesOfFolders(snapshot, folders, [".cs"]);
  return parts.length > 1 ? firstFound(layouts, (layout) => closestNamed(snapshot, from, layout, [".cs"])) : [];
};

const readAutoloads = manifestReader((text) => {
  const manifest = tableOf(parse(text));
  return [manifest.autoload, manifest["autoload-dev"]].flatMap((rules) =>
    Object.entries(tableOf(tableOf(rules)["psr-4"]))
  );
});

export const resolvePhpClass: Resolver = (snapshot, from, { module, names }) => {
  const manifest = nearestFile(snapshot, from, "composer.json");
  const autoloads = readAutoloads(snapshot, manifest) ?? [];
  return (names.length > 0 ? names.map(({ name }) => `${module}\\${name}`) : [module]).flatMap((written) => {
    const full = written.replace(/^\\/, "");
    const below = (prefix: string) => full.slice(prefix.length).replaceAll("\\", "/");
    const paths = autoloads.filter(([prefix]) => full.startsWith(prefix)).flatMap(([prefix, folders]) =>
      stringsOf(folders).map((folder) => joined(parentOf(manifest!), `./${folder}/${below(prefix)}.php`))
    );
    const loaded = firstFile(snapshot, paths);
    return loaded.length > 0 || !full.includes("\\") ? loaded : closestNamed(snapshot, from, below(""), [".php"]);
  });
};

export const resolveElixir: Resolver = (snapshot, from, { module, names }) => {
  const modules = names.filter(({ name }) => /^[A-Z]/.test(name)).map(({ name }) => `${module}.${name}`);
  return (modules.length > 0 ? modules : [module]).flatMap((name) => {
    const stem = name.replace(WORD_START, "_").toLowerCase().replaceAll(".", "/");
    return closestNamed(snapshot, from, `lib/${stem}`, [".ex"]);
  });
};

export const resolveHaskell: Resolver = (snapshot, from, { module }) => {
  const stem = module.replaceAll(".", "/");
  // Below a folder with a capital, the file is a module with a longer name.
  const isWhole = (path: string) => !/(?:^|\/)[A-Z]\w*\/$/.test(path.slice(0, path.lastIndexOf(stem)));
  const files = [".hs", ".hsc", ".lhs"].flatMap((ending) => filesEndingIn(snapshot, stem + ending));
  return closestTo(from, files.filter((path) => path !== from && isWhole(path)));
};

const swiftFilesBelow = byPaths(({ paths }, folder) =>
  paths.filter((path) => path.endsWith(".swift") && `/${path}`.includes(folder))
);

/** A module is a target of a Swift package, or a folder beside an Xcode project. */
export const resolveSwift: Resolver = (snapshot, _from, { module }) => {
  const name = module.split(".")[0]!;

  const declared = readSwiftTargets(snapshot, "Package.swift")?.get(name);
  return firstFound(
    [declared === undefined ? `/Sources/${name}/` : `/${declared}/`, `/${name}/${name}/`],
    (folder) => swiftFilesBelow(snapshot, folder),
  );
};

const readSwiftTargets = manifestReader((text) =>
  new Map(
    text.split(/\.\w*[tT]arget\(/).slice(1).map((target) => {
      const field = (name: string) => new RegExp(`\\b${name}:\\s*"([^"]*)"`).exec(target)?.[1];
      return [field("name"), field("path")];
    }),
  )
);
