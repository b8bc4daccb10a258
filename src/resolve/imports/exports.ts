/** What an import binds, followed through re-exports to the definition. */
import { isSameName } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Import, Outline } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { newMemory } from "../../workspace/memory.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { defined, definedBy, type Resolution, type Resolver } from "../resolver.ts";
import { type DefinitionSite, namedIn, ownersOf, packageOf, partsOf, sitesIn } from "../symbols.ts";
import { bindingsOf, importsByDeclaredName } from "./bindings.ts";
import { importsOf } from "./modules.ts";

const MAX_REEXPORTS = 12;

/** The parts of a definition's fully qualified name: its package, its owners and its own name. */
export function fullNameOf({ path, outline, definition }: DefinitionSite): string[] {
  const start = rulesOf(path).packagesAreModules ? [] : partsOf(packageOf({ outline, definition }));
  return [...start, ...ownersOf(definition), definition.name];
}

/** The definitions with this fully qualified name. */
export async function byFullName(resolver: Resolver, from: string, parts: string[]): Promise<DefinitionSite[]> {
  const name = parts.at(-1) ?? "";
  const whole = parts.join(".");
  const mayBeType = /^\p{Lu}/u.test(name);
  const isIt = (found: DefinitionSite) => isSameName(rulesOf(from), fullNameOf(found).join("."), whole);
  const types = mayBeType ? (await resolver.types(from, name)).filter(isIt) : [];
  if (types.length > 0) return types;
  // Finding a constant or a function needs a wider search, which is done only if its owner is in the repository.
  const owner = parts.at(-2);
  if (mayBeType && !(owner && (await resolver.types(from, owner)).length > 0) && !rulesOf(from).packagesHoldValues) {
    return [];
  }
  return (await resolver.definitions(from, name)).filter(isIt);
}

/** For an import that leads to no file: `external` if it could name a package, and undefined if it is a local path. */
export function outside(module: string, name?: string): Resolution | undefined {
  const isLocal = /^(?:[.~#$/]|@\/|(?:crate|self|super)\b)/.test(module);
  return isLocal ? undefined : { kind: "external", name: name === undefined ? module : `${module}.${name}` };
}

async function moduleNamed(resolver: Resolver, from: string, name: string): Promise<Resolution | undefined> {
  const paths = await resolver.filesOf(from, name);
  return paths.length > 0 ? { kind: "module", name, from, paths } : outside(name);
}

/** What `name` is in the module that `from` calls `module`. */
export async function importedName(
  resolver: Resolver,
  from: string,
  module: string,
  name: string,
  depth = 0,
): Promise<Resolution | undefined> {
  if (importsByDeclaredName(from)) {
    return defined(await byFullName(resolver, from, [...partsOf(module), name]), "import") ?? outside(module, name);
  }
  const { submoduleSeparator, importTarget } = rulesOf(from);
  let paths = await resolver.filesOf(from, module);
  if (importTarget === "folder" && paths.length > 0) {
    const mentioning = new Set(pathsOf(resolver.mentions(from, name)));
    paths = paths.filter((path) => mentioning.has(path));
    if (paths.length === 0) return undefined;
  }
  const exported = merged(await mapInTurn(paths, (path) => exportOf(resolver, path, name, depth + 1)));
  if (exported) return exported;
  if (submoduleSeparator) {
    const inner = module.endsWith(submoduleSeparator) ? module + name : module + submoduleSeparator + name;
    const files = (await resolver.filesOf(from, module, name)).filter((path) => !paths.includes(path));
    if (files.length > 0) return { kind: "module", name: inner, from, paths: files };
  }
  if (paths.length === 0) return outside(module, name);
  // The default export of a CommonJS module is the module.
  return name === "default" ? { kind: "module", name: module, from, paths } : undefined;
}

/**
 * Joins the alternatives for one name, as under `try` or `#if`: all their definitions or, if there are none, one of
 * them.
 */
export function merged(resolutions: (Resolution | undefined)[]): Resolution | undefined {
  return defined(resolutions.flatMap(definedBy), "import") ?? resolutions.find((one) => one?.kind === "module") ??
    resolutions.find(Boolean);
}

/**
 * Resolves `name` through these imports. Returns undefined if none of them binds it, and null if one does but leads
 * nowhere.
 */
export async function resolveImported(
  resolver: Resolver,
  path: string,
  imports: Import[],
  name: string,
  depth = 0,
): Promise<Resolution | undefined | null> {
  if (imports.length === 0) return undefined;
  // Files with the same content can share one list of imports, so the path is part of the key.
  const bindings = resolver.remember(imports, newMemory)(path, () => bindingsOf(path, imports));
  const resolutions: (Resolution | undefined)[] = [];
  for (const { imported: { module, alias }, name: taken } of bindings.get(name) ?? []) {
    if (taken !== undefined) resolutions.push(await importedName(resolver, path, module, taken, depth));
    else if (importsByDeclaredName(path)) {
      resolutions.push(
        await importedName(resolver, path, partsOf(module).slice(0, -1).join("."), partsOf(module).at(-1)!),
      );
    } else if (alias === undefined && rulesOf(path).importBindsRoot) {
      // `import a.b` binds `a`, which may be a folder with no file of its own.
      const isHere = (await resolver.filesOf(path, module)).length > 0;
      resolutions.push(
        isHere ? { kind: "module", name, from: path, paths: await resolver.filesOf(path, name) } : outside(name),
      );
    } else resolutions.push(await moduleNamed(resolver, path, module));
  }
  return resolutions.length === 0 ? undefined : merged(resolutions) ?? null;
}

export function isWildcard({ names }: Import): boolean {
  return names.some(({ name }) => name === "*");
}

/** Resolves `name` through the wildcard imports among `imports`. */
export async function resolveByWildcard(
  resolver: Resolver,
  path: string,
  imports: Import[],
  name: string,
  depth = 0,
): Promise<Resolution | undefined> {
  for (const { module } of imports.filter(isWildcard)) {
    const resolution = await importedName(resolver, path, module, name, depth);
    if (resolution && resolution.kind !== "external") return resolution;
  }
}

export function isReexported(path: string, imported: Import): boolean {
  return imported.reexport === true || rulesOf(path).importsAreExports === true;
}

function ownExports(path: string, outline: Outline, name: string): DefinitionSite[] {
  const { defaultExports, modulesAreTables, methodsAreFunctions } = rulesOf(path);
  const renamed = !defaultExports ? [] : outline.definitions
    .filter(({ exportedAs, defaultExport }) => name === "default" ? defaultExport : exportedAs === name);
  if (renamed.length > 0) return sitesIn({ path, outline }, renamed);
  const owners = modulesAreTables || methodsAreFunctions ? 1 : 0;
  return namedIn(path, outline, name).filter(({ definition }) => ownersOf(definition).length <= owners);
}

function exportOf(
  resolver: Resolver,
  path: string,
  name: string,
  depth: number,
): Promise<Resolution | undefined> | undefined {
  if (depth > MAX_REEXPORTS) return undefined;
  // The depth is part of the cache key. Otherwise a cycle of imports would await its own promise forever.
  return resolver.remember(`export ${depth} ${path}\n${name}`, async () => {
    const outline = await resolver.outline(path);
    const own = defined(ownExports(path, outline, name), "import");
    if (own && !rulesOf(path).conditionalImports) return own;
    const imports = importsOf(path, outline).filter((imported) => isReexported(path, imported));
    const bound = await resolveImported(resolver, path, imports, name, depth);
    if (own) return bound ? merged([own, bound]) : own;
    if (bound !== undefined || name === "default") return bound ?? undefined;
    return resolveByWildcard(resolver, path, imports, name, depth);
  });
}
