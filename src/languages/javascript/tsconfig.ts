/** The options of `tsconfig.json` that decide where imports lead. */
import type { Repository } from "../language.ts";
import { childOf, isWithin, normalize, parentOf, prefixOf } from "../../workspace/paths.ts";
import { newMemory } from "../../workspace/memory.ts";
import { firstFile, firstFound, joinPath, perQuery, stringsOf, tableOf } from "../shared/files.ts";
import { exportedBy, fileAt, packageNameOf, packagesNamed, readJson, targetsInTable } from "./npm.ts";

export const CONFIGS = ["tsconfig.json", "jsconfig.json"];
const MAX_CONFIGS = 16;
/** Stands for the folder of the configuration in use, even when it is written in a file which that one extends. */
const CONFIG_DIR = "${configDir}";

/** The configuration file that `extends` or `references` names, by a path or in one of the repository's packages. */
function configNamed(repo: Repository, from: string, named: string): string[] {
  const configAt = (path: string) => firstFile(repo, [path, `${path}.json`, childOf(path, "tsconfig.json")]);
  if (named.startsWith(".")) return configAt(joinPath(parentOf(from), named));
  const name = packageNameOf(named);
  const subpath = `.${named.slice(name.length)}`;
  return firstFound(packagesNamed(repo, from, name), (manifest) => {
    const fields = subpath === "." ? stringsOf(readJson(repo, manifest)?.tsconfig) : [];
    const targets = [...exportedBy(repo, manifest, subpath), ...fields, subpath];
    return firstFound(targets, (target) => configAt(joinPath(parentOf(manifest), target)));
  });
}

/** The compiler options that decide where imports lead. Their paths start at the work dir. */
interface ModuleOptions {
  baseUrl?: string;
  paths: Record<string, string[]>;
  rootDirs: string[];
  moduleSuffixes: string[];
}

function moduleOptionsOf(repo: Repository, config: string): ModuleOptions {
  // A file overrides those that it extends, of which the last comes first.
  const chain = new Set<string>();
  const visit = (path: string): void => {
    if (chain.has(path) || chain.size >= MAX_CONFIGS) return;
    chain.add(path);
    const bases = stringsOf(readJson(repo, path)?.extends).reverse();
    bases.flatMap((named) => configNamed(repo, path, named)).forEach(visit);
  };
  visit(config);
  // An option is inherited whole or not at all, and `null` unsets it.
  const option = (name: string): { value?: unknown; folder: string } =>
    [...chain].map((path) => ({
      value: tableOf(readJson(repo, path)?.compilerOptions)[name],
      folder: parentOf(path),
    }))
      .find(({ value }) => value !== undefined) ?? { folder: "" };
  const located = (value: unknown, folder: string) =>
    stringsOf(value).map((path) =>
      path.startsWith(CONFIG_DIR)
        ? joinPath(parentOf(config), `./${path.slice(CONFIG_DIR.length)}`)
        : joinPath(folder, path)
    );
  const [base, paths, roots] = [option("baseUrl"), option("paths"), option("rootDirs")];
  const [baseUrl] = located(base.value, base.folder);
  const patterns = Object.entries(tableOf(paths.value)).map(([key, to]) => [key, located(to, baseUrl ?? paths.folder)]);
  return {
    baseUrl,
    paths: Object.fromEntries(patterns),
    rootDirs: located(roots.value, roots.folder),
    moduleSuffixes: stringsOf(option("moduleSuffixes").value),
  };
}

const memoryOf = perQuery(newMemory);

/** The options of a configuration file, then those of the projects that it refers to. */
export function projectsOf(repo: Repository, config: string | undefined): ModuleOptions[] {
  if (config === undefined) return [];
  return memoryOf(repo)(config, () => {
    const configs = new Set([config]);
    for (const path of configs) {
      for (const named of stringsOf(readJson(repo, path)?.references)) {
        const [referenced] = configNamed(repo, path, `./${named}`);
        if (referenced && configs.size < MAX_CONFIGS) configs.add(referenced);
      }
    }
    return [...configs].map((path) => moduleOptionsOf(repo, path));
  });
}

export function byCompilerOptions(repo: Repository, config: string, specifier: string): string[] {
  return firstFound(projectsOf(repo, config), ({ baseUrl, paths, moduleSuffixes }) => {
    const targets = [
      ...targetsInTable(paths, specifier),
      ...baseUrl === undefined ? [] : [childOf(baseUrl, specifier)],
    ];
    return firstFound(targets, (target) => fileAt(repo, normalize(target), moduleSuffixes));
  });
}

/** A path, and the same place in the other `rootDirs`, which TypeScript treats as one folder. */
export function inRootDirs(path: string, rootDirs: string[]): string[] {
  const [root] = rootDirs.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length);
  if (root === undefined) return [path];
  return [path, ...rootDirs.map((folder) => childOf(folder, path.slice(prefixOf(root).length)))];
}
