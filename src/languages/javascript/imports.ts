/** The imports of JavaScript and TypeScript: relative paths, `tsconfig` paths, import maps and workspace packages. */
import type { Import } from "../../syntax/facts.ts";
import type { Repository } from "../language.ts";
import { childOf, nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import {
  filesEndingIn,
  firstFile,
  firstFound,
  foldersAround,
  joinPath,
  nearestFile,
  perQuery,
  stringsOf,
  tableOf,
} from "../shared/files.ts";
import {
  builtFile,
  entryOf,
  fileAt,
  inWorkspace,
  MANIFESTS,
  packageSpecifiersIn,
  readJson,
  targetsInTable,
} from "./npm.ts";
import { byCompilerOptions, CONFIGS, inRootDirs, projectsOf } from "./tsconfig.ts";

/** Aliases that frameworks set up in generated or executable configuration, and the folders that they stand for. */
const USUAL_ALIASES = {
  "$lib": ["src/lib"],
  "$lib/*": ["src/lib/*"],
  "@/*": ["src/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "~~/*": ["*"],
  "#shared/*": ["shared/*"],
};

/** Deno's import map stands in its manifest, or in a file that the manifest names. */
function importMapOf(repo: Repository, manifest: string): string {
  const [named] = stringsOf(readJson(repo, manifest)?.importMap);
  return named === undefined ? manifest : joinPath(parentOf(manifest), named);
}

function byConfiguration(repo: Repository, folder: string, specifier: string): string[] {
  const present = (...names: string[]) => firstFile(repo, names.map((name) => childOf(folder, name)));
  const targetsIn = (map: string) => targetsInTable(readJson(repo, map)?.imports, specifier);
  const byImportMap = (map: string) => firstFound(targetsIn(map), (to) => fileAt(repo, joinPath(parentOf(map), to)));
  const bySubpathImports = (manifest: string) =>
    firstFound(
      targetsIn(manifest),
      (to) => to.startsWith(".") ? builtFile(repo, folder, [to]) : inWorkspace(repo, manifest, to),
    );
  return [
    ...present(...CONFIGS).flatMap((config) => byCompilerOptions(repo, config, specifier)),
    ...present("deno.json", "deno.jsonc").flatMap((manifest) => byImportMap(importMapOf(repo, manifest))),
    ...present("package.json").flatMap(bySubpathImports),
  ].slice(0, 1);
}

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const specifier = module.split("?")[0]!;
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    const path = joinPath(parentOf(from), specifier);
    const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    // To TypeScript, `a.js` means the source that it is compiled from, even where both exist.
    const sources = /\.[cm]?tsx?$/.test(from) ? [path.replace(/js(x?)$/, "ts$1")] : [];
    const files = isFolder ? [childOf(path, "index")] : [...sources.filter((source) => repo.has(source)), path];
    const [{ rootDirs = [], moduleSuffixes = [] } = {}] = projectsOf(repo, nearestFile(repo, from, ...CONFIGS));
    const found = firstFound(
      files.flatMap((file) => inRootDirs(file, rootDirs)),
      (file) => fileAt(repo, file, moduleSuffixes),
    );
    const manifest = childOf(path, "package.json");
    return found.length > 0 || !repo.has(manifest) ? found : entryOf(repo, manifest, ".");
  }
  if (/^[a-z]+:/.test(specifier)) return [];
  const configured = firstFound(foldersAround(from), (folder) => byConfiguration(repo, folder, specifier));
  if (configured.length > 0) return configured;
  const usual = targetsInTable(USUAL_ALIASES, specifier);
  if (usual.length === 0) return inWorkspace(repo, from, specifier);
  const root = parentOf(nearestFile(repo, from, "package.json") ?? "");
  return firstFound(usual, (target) => fileAt(repo, joinPath(root, target)));
}

/** The specifiers that manifests spell out, by the file that each leads to. */
const namedSpecifiers = perQuery((repo) => {
  const byFile = new Map<string, Set<string>>();
  for (const manifest of [...MANIFESTS, ...CONFIGS].flatMap((name) => filesEndingIn(repo, name))) {
    const { imports } = readJson(repo, importMapOf(repo, manifest)) ?? {};
    const aliases = projectsOf(repo, manifest).map(({ paths }) => paths);
    const specifiers = [
      ...packageSpecifiersIn(repo, manifest),
      ...[imports, ...aliases].flatMap((table) => Object.keys(tableOf(table))),
      "$lib",
    ];
    for (const module of specifiers.filter((specifier) => !specifier.includes("*"))) {
      const [file] = resolveImport(repo, manifest, { module, names: [], startLine: 1, endLine: 1 });
      if (file) byFile.set(file, (byFile.get(file) ?? new Set<string>()).add(module));
    }
  }
  return byFile;
});

/** The names that a file is imported by, other than its own path. */
export function otherNamesOf(repo: Repository, path: string): string[] {
  const stem = stemOf(path);
  const index = /^index(?:\.d)?$/.test(stem) ? ["index"] : [];
  const suffixes = projectsOf(repo, nearestFile(repo, path, ...CONFIGS)).flatMap((one) => one.moduleSuffixes);
  const shortened = suffixes.filter((suffix) => suffix !== "" && stem.endsWith(suffix))
    .map((suffix) => stem.slice(0, -suffix.length)).map((name) => name === "index" ? nameOf(parentOf(path)) : name);
  return [...index, ...namedSpecifiers(repo).get(path) ?? [], ...shortened];
}
