/** The imports of JavaScript and TypeScript: relative paths, `tsconfig` paths, import maps and workspace packages. */
import { parse } from "jsonc-parser";
import type { Snapshot } from "../../index/snapshot.ts";
import { childOf, parentOf } from "../../workspace/paths.ts";
import {
  closestTo,
  filesEndingIn,
  firstFile,
  firstFound,
  foldersAround,
  joined,
  manifestReader,
  nearestFile,
  perQuery,
  type Resolver,
  stringsOf,
  tableOf,
} from "./files.ts";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".json"];
const COMPILED_ENDING = /\.(?:d\.[cm]?ts|[cm]?js|jsx)$/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|out|lib)\/(?:(?:esm|cjs|es|types|src)\/)?/;
/** Aliases that frameworks set up in generated or executable configuration, and the folders that they stand for. */
const USUAL_ALIASES = {
  "$lib": ["src/lib"],
  "$lib/*": ["src/lib/*"],
  "@/*": ["src/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "~~/*": ["*"],
  "#shared/*": ["shared/*"],
};
const MANIFESTS = ["package.json", "deno.json", "deno.jsonc"];
const CONFIGS = ["tsconfig.json", "jsconfig.json"];
const MAX_EXTENDED = 16;

const readJson = manifestReader((text) => tableOf(parse(text)));

function fileAt(snapshot: Snapshot, path: string): string[] {
  if (snapshot.has(path)) return [path];
  const withEnding = (stem: string) => firstFound(ENDINGS, (ending) => firstFile(snapshot, [stem + ending]));
  const stems = COMPILED_ENDING.test(path) ? [path.replace(COMPILED_ENDING, ""), path] : [path];
  return firstFound(snapshot.hasFolder(path) ? [...stems, childOf(path, "index")] : stems, withEnding);
}

/** What a table of patterns maps a specifier to. An exact key wins, then the one with the longest start. */
function mapped(table: unknown, specifier: string): string[] {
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
function builtFile(snapshot: Snapshot, folder: string, targets: string[]): string[] {
  const sources = targets.flatMap((target) => ["src/", ""].map((source) => target.replace(BUILD_FOLDER, source)));
  return firstFound([...sources, ...targets], (target) => fileAt(snapshot, joined(folder, target)));
}

/** `subpath` is `.` or starts with `./`. */
function entryOf(snapshot: Snapshot, manifestPath: string, subpath: string): string[] {
  const { exports, source, module, main, types } = readJson(snapshot, manifestPath) ?? {};
  const hasSubpaths = Object.keys(tableOf(exports)).some((key) => key.startsWith("."));
  const exported = mapped(hasSubpaths ? exports : { ".": exports }, subpath);
  const fields = subpath === "." ? stringsOf([source, module, main, types]) : [];
  return builtFile(snapshot, parentOf(manifestPath), [...exported, ...fields, `src/${subpath}`, subpath]);
}

const manifestsByName = perQuery((snapshot) => {
  const manifests = MANIFESTS.flatMap((name) => filesEndingIn(snapshot, name));
  return Map.groupBy(manifests, (path) => readJson(snapshot, path)?.name);
});

function inWorkspace(snapshot: Snapshot, from: string, specifier: string): string[] {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const manifests = closestTo(from, manifestsByName(snapshot).get(name) ?? []);
  return firstFound(manifests, (manifest) => entryOf(snapshot, manifest, `.${specifier.slice(name.length)}`));
}

/** A configuration file, then those that it extends, then those that it refers to. */
function configChain(snapshot: Snapshot, first: string): string[] {
  const chain = new Set([first]);
  for (const path of chain) {
    const config = readJson(snapshot, path) ?? {};
    for (const named of [...stringsOf(config.extends).reverse(), ...stringsOf(config.references)]) {
      const base = joined(parentOf(path), named);
      const found = named.startsWith(".")
        ? firstFile(snapshot, [base, `${base}.json`, childOf(base, "tsconfig.json")])
        : inWorkspace(snapshot, path, named);
      if (found[0] && chain.size < MAX_EXTENDED) chain.add(found[0]);
    }
  }
  return [...chain];
}

function byCompilerOptions(snapshot: Snapshot, config: string, specifier: string): string[] {
  const chain = configChain(snapshot, config).map((path) => {
    const { baseUrl, paths } = tableOf(readJson(snapshot, path)?.compilerOptions);
    return { folder: parentOf(path), baseUrl, paths };
  });
  const based = chain.find(({ baseUrl }) => typeof baseUrl === "string");
  const base = based && joined(based.folder, based.baseUrl as string);
  const targets = chain.flatMap(({ folder, paths }) =>
    mapped(paths, specifier).map((to) => joined(base ?? folder, to))
  );
  if (base !== undefined) targets.push(joined(base, specifier));
  return firstFound(targets, (target) => fileAt(snapshot, target));
}

function byConfiguration(snapshot: Snapshot, folder: string, specifier: string): string[] {
  const present = (...names: string[]) => firstFile(snapshot, names.map((name) => childOf(folder, name)));
  const byImportMap = (manifest: string) =>
    builtFile(snapshot, folder, mapped(readJson(snapshot, manifest)?.imports, specifier));
  return [
    ...present(...CONFIGS).flatMap((config) => byCompilerOptions(snapshot, config, specifier)),
    ...present("deno.json", "deno.jsonc").flatMap(byImportMap),
    ...present("package.json").flatMap(byImportMap),
  ].slice(0, 1);
}

export const resolveEcmascript: Resolver = (snapshot, from, { module }) => {
  const specifier = module.split("?")[0]!;
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    const path = joined(parentOf(from), specifier);
    const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    // To TypeScript, `a.js` means the source that it is compiled from, even where both exist.
    const sources = /\.[cm]?tsx?$/.test(from) ? [path.replace(/js(x?)$/, "ts$1")] : [];
    const found = firstFound(
      isFolder ? [childOf(path, "index")] : [...sources.filter((source) => snapshot.has(source)), path],
      (file) => fileAt(snapshot, file),
    );
    const manifest = childOf(path, "package.json");
    return found.length > 0 || !snapshot.has(manifest) ? found : entryOf(snapshot, manifest, ".");
  }
  if (/^[a-z]+:/.test(specifier)) return [];
  const configured = firstFound(foldersAround(from), (folder) => byConfiguration(snapshot, folder, specifier));
  if (configured.length > 0) return configured;
  const usual = mapped(USUAL_ALIASES, specifier);
  if (usual.length === 0) return inWorkspace(snapshot, from, specifier);
  const root = parentOf(nearestFile(snapshot, from, "package.json") ?? "");
  return firstFound(usual, (target) => fileAt(snapshot, joined(root, target)));
};

/** The specifiers that manifests spell out, by the file that each leads to. */
const namedSpecifiers = perQuery((snapshot) => {
  const byFile = new Map<string, Set<string>>();
  for (const manifest of [...MANIFESTS, ...CONFIGS].flatMap((name) => filesEndingIn(snapshot, name))) {
    const { name, exports, imports } = readJson(snapshot, manifest) ?? {};
    const subpaths = [".", ...Object.keys(tableOf(exports)).filter((key) => key.startsWith("./"))];
    const aliases = configChain(snapshot, manifest).map((path) =>
      tableOf(readJson(snapshot, path)?.compilerOptions).paths
    );
    const specifiers = [
      ...typeof name === "string" ? subpaths.map((subpath) => name + subpath.slice(1)) : [],
      ...[imports, ...aliases].flatMap((table) => Object.keys(tableOf(table))),
      "$lib",
    ];
    for (const module of specifiers.filter((specifier) => !specifier.includes("*"))) {
      const [file] = resolveEcmascript(snapshot, manifest, { module, names: [], startLine: 1, endLine: 1 });
      if (file) byFile.set(file, (byFile.get(file) ?? new Set<string>()).add(module));
    }
  }
  return byFile;
});

/** The names that a file is imported by, other than paths. */
export function specifiersOf(snapshot: Snapshot, path: string): string[] {
  return [...namedSpecifiers(snapshot).get(path) ?? []];
}
