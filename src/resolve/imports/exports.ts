/** What an import binds, followed through re-exports to the definition. */
import { isSameName } from "../../languages/rules.ts";
import type { Import, Outline } from "../../syntax/facts.ts";
import { rulesOf } from "../../languages/table.ts";
import { defined, type Linker, type Meaning } from "../resolver.ts";
import { importsOf } from "./modules.ts";
import { type Found, namedIn, ownersOf, partsOf } from "../symbols.ts";

const MAX_REEXPORTS = 12;

export function importsByDeclaredName(path: string): boolean {
  return rulesOf(path).importTarget === "declaration";
}

/** The package, the owners and the name. */
export function fullNameOf({ path, outline, definition }: Found): string[] {
  const start = rulesOf(path).packagesAreModules ? [] : partsOf(outline.package ?? "");
  return [...start, ...ownersOf(definition), definition.name];
}

/** The definitions with this whole name. */
export async function byFullName(linker: Linker, from: string, parts: string[]): Promise<Found[]> {
  const name = parts.at(-1) ?? "";
  const whole = parts.join(".");
  const mayBeType = /^\p{Lu}/u.test(name);
  const isIt = (found: Found) => isSameName(rulesOf(from), fullNameOf(found).join("."), whole);
  const types = mayBeType ? (await linker.types(from, name)).filter(isIt) : [];
  if (types.length > 0) return types;
  // A constant or a function needs a wider search, which is worth it only in a package that is here.
  const owner = parts.at(-2);
  if (mayBeType && !(owner && (await linker.types(from, owner)).length > 0) && !rulesOf(from).packagesHoldValues) {
    return [];
  }
  return (await linker.definitions(from, name)).filter(isIt);
}

/** The name under which an import without names makes its module known. */
export function localNameOf(path: string, { module, names, alias }: Import): string | undefined {
  if (alias !== undefined || names.length > 0) return alias;
  return importsByDeclaredName(path) ? partsOf(module).at(-1) : rulesOf(path).localModuleName?.exec(module)?.[1];
}

/** An import that cannot be resolved is external only if it could name a package. */
export function outside(module: string, name?: string): Meaning | undefined {
  const isLocal = /^(?:[.~#$/]|@\/|(?:crate|self|super)\b)/.test(module);
  return isLocal ? undefined : { kind: "external", name: name === undefined ? module : `${module}.${name}` };
}

async function moduleNamed(linker: Linker, from: string, name: string): Promise<Meaning | undefined> {
  const paths = await linker.filesOf(from, name);
  return paths.length > 0 ? { kind: "module", name, from, paths } : outside(name);
}

/** What `name` is in the module that `from` calls `module`. */
export async function importedName(
  linker: Linker,
  from: string,
  module: string,
  name: string,
  depth = 0,
): Promise<Meaning | undefined> {
  if (importsByDeclaredName(from)) {
    return defined(await byFullName(linker, from, [...partsOf(module), name]), "import") ?? outside(module, name);
  }
  const { submoduleSeparator, importTarget } = rulesOf(from);
  let paths = await linker.filesOf(from, module);
  if (importTarget === "folder" && paths.length > 0) {
    const mentioning = new Set(linker.mentions(from, name).map(({ path }) => path));
    paths = paths.filter((path) => mentioning.has(path));
    if (paths.length === 0) return undefined;
  }
  const meanings: Meaning[] = [];
  for (const path of paths) {
    const meaning = await exportOf(linker, path, name, depth + 1);
    if (meaning) meanings.push(meaning);
  }
  if (meanings.length > 0) return merged(meanings);
  if (submoduleSeparator) {
    const inner = module.endsWith(submoduleSeparator) ? module + name : module + submoduleSeparator + name;
    const files = (await linker.filesOf(from, module, name)).filter((path) => !paths.includes(path));
    if (files.length > 0) return { kind: "module", name: inner, from, paths: files };
  }
  if (paths.length === 0) return outside(module, name);
  // The default export of a CommonJS module is the module.
  return name === "default" ? { kind: "module", name: module, from, paths } : undefined;
}

/** Alternatives, as under `try` or `#if`: all the definitions among them, or else the first. */
export function merged(meanings: Meaning[]): Meaning | undefined {
  const found = meanings.flatMap((meaning) => meaning.kind === "defined" ? meaning.found : []);
  return defined(found, "import") ?? meanings.find(({ kind }) => kind === "module") ?? meanings[0];
}

/** What the imports among `imports` that bind `name` make it mean. Undefined if none does; null if it is unclear. */
export async function boundBy(
  linker: Linker,
  path: string,
  imports: Import[],
  name: string,
  depth = 0,
): Promise<Meaning | undefined | null> {
  const meanings: (Meaning | undefined)[] = [];
  for (const imported of imports) {
    const { module, names, alias } = imported;
    const taken = names.find((one) => (one.alias ?? one.name) === name);
    if (taken) meanings.push(await importedName(linker, path, module, taken.name, depth));
    else if (localNameOf(path, imported) !== name) continue;
    else if (importsByDeclaredName(path)) {
      meanings.push(await importedName(linker, path, partsOf(module).slice(0, -1).join("."), partsOf(module).at(-1)!));
    } else if (alias === undefined && rulesOf(path).importBindsRoot) {
      // `import a.b` binds `a`, which may be a folder with no file of its own.
      const isHere = (await linker.filesOf(path, module)).length > 0;
      meanings.push(
        isHere ? { kind: "module", name, from: path, paths: await linker.filesOf(path, name) } : outside(name),
      );
    } else meanings.push(await moduleNamed(linker, path, module));
  }
  return meanings.length === 0 ? undefined : merged(meanings.filter((meaning) => meaning !== undefined)) ?? null;
}

/** Looks in the modules that `imports` take all names from. */
export async function throughWildcards(
  linker: Linker,
  path: string,
  imports: Import[],
  name: string,
  depth = 0,
): Promise<Meaning | undefined> {
  for (const { module, names } of imports) {
    if (!names.some((taken) => taken.name === "*")) continue;
    const meaning = await importedName(linker, path, module, name, depth);
    if (meaning && meaning.kind !== "external") return meaning;
  }
}

export function isPassedOn(path: string, imported: Import): boolean {
  return imported.reexport === true || rulesOf(path).importsAreExports === true;
}

function ownExports(path: string, outline: Outline, name: string): Found[] {
  const { defaultExports, modulesAreTables, methodsAreFunctions } = rulesOf(path);
  const renamed = !defaultExports ? [] : outline.definitions
    .filter(({ exportedAs, defaultExport }) => name === "default" ? defaultExport : exportedAs === name);
  if (renamed.length > 0) return renamed.map((definition) => ({ path, outline, definition }));
  const owners = modulesAreTables || methodsAreFunctions ? 1 : 0;
  return namedIn(path, outline, name).filter(({ definition }) => ownersOf(definition).length <= owners);
}

function exportOf(linker: Linker, path: string, name: string, depth: number): Promise<Meaning | undefined> | undefined {
  if (depth > MAX_REEXPORTS) return undefined;
  // The depth is part of the key, so that a cycle of imports ends instead of waiting for itself.
  return linker.remember(`export ${depth} ${path}\n${name}`, async () => {
    const outline = await linker.outline(path);
    const own = defined(ownExports(path, outline, name), "import");
    if (own && !rulesOf(path).conditionalImports) return own;
    const imports = importsOf(path, outline).filter((imported) => isPassedOn(path, imported));
    const bound = await boundBy(linker, path, imports, name, depth);
    if (own) return bound ? merged([own, bound]) : own;
    if (bound !== undefined || name === "default") return bound ?? undefined;
    return throughWildcards(linker, path, imports, name, depth);
  });
}
