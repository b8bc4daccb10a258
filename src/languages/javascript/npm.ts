/**
 * Finds JavaScript and TypeScript files as Node does: by a path without its ending, or through a package's manifest.
 */
import type { Repository } from "../language.ts";
import { parse } from "jsonc-parser";
import { childOf, parentOf } from "../../workspace/paths.ts";
import {
  closestTo,
  filesEndingIn,
  firstFile,
  firstFound,
  joinPath,
  manifestReader,
  nearestFile,
  perQuery,
  stringsOf,
  tableOf,
} from "../shared/files.ts";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".json"];
const COMPILED_ENDING = /\.(?:d\.[cm]?ts|[cm]?js|jsx)$/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|out|lib)\/(?:(?:esm|cjs|es|types|src)\/)?/;
export const MANIFESTS = ["package.json", "deno.json", "deno.jsonc"];

export const readJson = manifestReader((text) => tableOf(parse(text)));

/** `suffixes` are tried before each ending, as in `button.ios.ts`. */
export function fileAt(repo: Repository, path: string, suffixes: string[] = []): string[] {
  if (repo.has(path)) return [path];
  const endings = ENDINGS.flatMap((ending) => [...suffixes, ""].map((suffix) => suffix + ending));
  const withEnding = (stem: string) => firstFile(repo, endings.map((ending) => stem + ending));
  const stems = COMPILED_ENDING.test(path) ? [path.replace(COMPILED_ENDING, ""), path] : [path];
  return firstFound(repo.hasFolder(path) ? [...stems, childOf(path, "index")] : stems, withEnding);
}

/** What a table of patterns maps a specifier to. An exact key wins, then the one with the longest start. */
export function targetsInTable(table: unknown, specifier: string): string[] {
  const entries = tableOf(table);
  if (Object.hasOwn(entries, specifier)) return stringsOf(entries[specifier]);
  let best = { length: -1, targets: [] as string[] };
  for (const [key, value] of Object.entries(entries)) {
    const [start = "", end = key.endsWith("/") ? "" : undefined] = key.split("*");
    if (end === undefined || start.length <= best.length) continue;
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    const middle = specifier.slice(start.length, specifier.length - end.length);
    const fill = (target: string) => key.includes("*") ? target.split("*").join(middle) : target + middle;
    best = { length: start.length, targets: stringsOf(value).map(fill) };
  }
  return best.targets;
}

/** A manifest names built files, which are seldom in the repository, so their sources are tried too. */
export function builtFile(repo: Repository, folder: string, targets: string[]): string[] {
  const sources = targets.flatMap((target) => ["src/", ""].map((source) => target.replace(BUILD_FOLDER, source)));
  return firstFound([...sources, ...targets], (target) => fileAt(repo, joinPath(folder, target)));
}

/** The targets that a package's `exports` give for `subpath`, which is `.` or starts with `./`. */
export function exportedBy(repo: Repository, manifestPath: string, subpath: string): string[] {
  const { exports } = readJson(repo, manifestPath) ?? {};
  const hasSubpaths = Object.keys(tableOf(exports)).some((key) => key.startsWith("."));
  return targetsInTable(hasSubpaths ? exports : { ".": exports }, subpath);
}

export function entryOf(repo: Repository, manifestPath: string, subpath: string): string[] {
  const { source, module, main, types } = readJson(repo, manifestPath) ?? {};
  const exported = exportedBy(repo, manifestPath, subpath);
  const fields = subpath === "." ? stringsOf([source, module, main, types]) : [];
  return builtFile(repo, parentOf(manifestPath), [...exported, ...fields, `src/${subpath}`, subpath]);
}

const manifestsByName = perQuery((repo) => {
  const manifests = MANIFESTS.flatMap((name) => filesEndingIn(repo, name));
  return Map.groupBy(manifests, (path) => readJson(repo, path)?.name);
});

/** A dependency's version may name a folder, as `file:../ui` does, or another package, as `workspace:ui@*` does. */
const FOLDER_DEPENDENCY = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.))(.+)/;
const ALIASED_DEPENDENCY = /^(?:workspace|npm):(@?[a-z][^@]*)/i;

function dependenciesOf(repo: Repository, manifest: string | undefined): Record<string, unknown>[] {
  const { dependencies, devDependencies, optionalDependencies } = readJson(repo, manifest) ?? {};
  return [dependencies, devDependencies, optionalDependencies].map(tableOf);
}

/** The manifests of the repository's packages that `from` may mean by this name. */
export function packagesNamed(repo: Repository, from: string, name: string): string[] {
  const own = nearestFile(repo, from, "package.json");
  const [version = ""] = stringsOf(dependenciesOf(repo, own).map((table) => table[name]));
  const [, folder] = FOLDER_DEPENDENCY.exec(version) ?? [];
  if (folder !== undefined) return [joinPath(parentOf(own!), `${folder}/package.json`)];
  return closestTo(from, manifestsByName(repo).get(ALIASED_DEPENDENCY.exec(version)?.[1] ?? name) ?? []);
}

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

export function inWorkspace(repo: Repository, from: string, specifier: string): string[] {
  const name = packageNameOf(specifier);
  const subpath = `.${specifier.slice(name.length)}`;
  return firstFound(packagesNamed(repo, from, name), (manifest) => entryOf(repo, manifest, subpath));
}

function withSubpaths(name: string, exports: unknown): string[] {
  return [
    name,
    ...Object.keys(tableOf(exports)).filter((key) => key.startsWith("./")).map((key) => name + key.slice(1)),
  ];
}

/** The specifiers of a manifest's own package, and of those that it depends on by a folder or under another name. */
export function packageSpecifiersIn(repo: Repository, manifest: string): string[] {
  const { name, exports } = readJson(repo, manifest) ?? {};
  const renamed = dependenciesOf(repo, manifest).flatMap(Object.entries)
    .filter(([, version]) => FOLDER_DEPENDENCY.test(String(version)) || ALIASED_DEPENDENCY.test(String(version)))
    .flatMap(([alias]) =>
      packagesNamed(repo, manifest, alias).flatMap((real) => withSubpaths(alias, readJson(repo, real)?.exports))
    );
  return [...typeof name === "string" ? withSubpaths(name, exports) : [], ...renamed];
}
