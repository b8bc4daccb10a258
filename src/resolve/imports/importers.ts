/** Finds the imports that lead to a file, directly or through a barrel: a module that exports the file's names again. */
import { isEntry, rulesOf } from "../../languages/table.ts";
import type { Import, Outline } from "../../syntax/facts.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { codeFiles } from "../files/candidates.ts";
import { rankAround } from "../files/order.ts";
import { anyNameFilter, importFilter, passes } from "../files/text_filters.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { ownersOf, parseFiles, partsOf } from "../symbols.ts";
import { importsByDeclaredName, localNameOf } from "./bindings.ts";
import { importedName } from "./exports.ts";
import { filesImported } from "./files.ts";
import { filesInside, importsOf, moduleWordsOf } from "./modules.ts";

export interface Importer {
  path: string;
  imported: Import;
  resolved: string[];
  /** The barrel through which the file is imported, if the import is not direct. */
  through?: string;
  /** The importer takes the whole package, and uses none of the file's names. */
  isOfPackageOnly?: boolean;
}

const MAX_BARRELS = 24;
const MAX_NAME_WORDS = 40;
const RELATIVE = /\bfrom \.+ import\b|["']\.[./]*["']|\b(?:super|crate)::/;

/** The names under which other files can use a file's definitions. */
export function publicNamesOf({ definitions }: Outline): string[] {
  const top = definitions.filter((one) =>
    one.kind !== "test" && one.kind !== "handler" && (definitions[one.parent]?.kind ?? "module") === "module"
  );
  const named = top.filter((one) => one.kind !== "method" || ownersOf(one).length > 0);
  return [...new Set(named.map(({ name, exportedAs }) => exportedAs ?? name))];
}

async function wordsFor(resolver: Resolver, file: string): Promise<string[]> {
  const words = await moduleWordsOf(resolver.snapshot, file);
  if (!importsByDeclaredName(file)) return words;
  const outline = await resolver.outline(file);
  const packages = new Set([outline.package, ...outline.definitions.map((definition) => definition.package)]);
  const lastParts = [...packages].flatMap((name) => partsOf(name ?? "").slice(-1));
  return [...words, ...lastParts, ...publicNamesOf(outline).slice(0, MAX_NAME_WORDS)];
}

async function candidatesFor(
  { snapshot, budget }: Resolver,
  file: string,
  words: string[],
  rank: (path: string) => number,
): Promise<string[]> {
  const { family } = rulesOf(file);
  const paths = [...new Set(words)].flatMap((word) =>
    budget.select(codeFiles(snapshot, word, family), importFilter(word), rank)
  );
  const inner = await filesInside(snapshot, file);
  paths.push(...budget.select(inner, { key: "relative import", test: (text) => RELATIVE.test(text) }, rank));
  return [...new Set(paths)];
}

/** Whether an import of a barrel takes a name that `target` defines. `known` lists those names and their aliases. */
async function takesFrom(
  resolver: Resolver,
  path: string,
  imported: Import,
  barrel: string,
  target: string,
  known: string[],
): Promise<boolean> {
  const { module, names } = imported;
  const uses = (prefix?: string) => passes(resolver.snapshot, anyNameFilter(known, prefix), path);
  const { importBindsRoot, submoduleSeparator = "." } = rulesOf(path);
  const isWhole = importBindsRoot && !imported.alias;
  const modules = names.length === 0 ? [isWhole ? module : localNameOf(path, imported)] : [];
  for (const { name, alias } of names) {
    if (name === "*") return imported.reexport || isEntry(path) || uses();
    const resolution = await importedName(resolver, path, module, name);
    if (definedBy(resolution).some((found) => found.path === target)) return true;
    if (resolution?.kind === "module" && resolution.paths.includes(target)) return true;
    if (resolution?.kind === "module" && resolution.paths.includes(barrel)) modules.push(alias ?? name);
  }
  // The barrel is imported as a whole, so what counts is which of its names the file uses or passes on.
  return modules.some((local) => local !== undefined && (imported.reexport || uses(local + submoduleSeparator)));
}

/**
 * A quick test of whether an import could lead to a file: it holds one of the file's `words`, or is purely relative,
 * like `..`.
 */
function mayName({ module, names }: Import, words: string[]): boolean {
  return /^[./]*$|^(?:crate|super|self)\b/.test(module) ||
    words.some((word) => module.includes(word) || names.some(({ name }) => name === word));
}

/** The direct importers first, and source before tests. */
export async function findImporters(resolver: Resolver, target: string): Promise<Importer[]> {
  const { snapshot } = resolver;
  const rank = rankAround(snapshot, target);
  const known = publicNamesOf(await resolver.outline(target));
  const usesTarget = anyNameFilter([...known]);
  const importers = new Map<string, Importer>();
  // Barrels join the set as they are found.
  const providers = new Set([target]);
  for (const file of providers) {
    const words = await wordsFor(resolver, file);
    const paths = await candidatesFor(resolver, file, words, rank);
    const isNamed = rulesOf(file).importTarget !== "library";
    for (const { path, outline } of await parseFiles(snapshot, paths)) {
      for (const imported of path === target ? [] : importsOf(path, outline)) {
        if (isNamed && !mayName(imported, words)) continue;
        const resolved = await filesImported(resolver, path, imported);
        if (!resolved.includes(file)) continue;
        if (file !== target && !await takesFrom(resolver, path, imported, file, target, known)) continue;
        const isOfPackage = rulesOf(path).importTarget === "folder" ||
          (resolved.length > 1 && imported.names[0]?.name === "*");
        const isOfPackageOnly = isOfPackage && !passes(snapshot, usesTarget, path);
        const key = `${path}:${imported.startLine}`;
        if (!importers.has(key)) {
          importers.set(key, { path, imported, resolved, isOfPackageOnly, ...file !== target && { through: file } });
        }
        const isBarrel = imported.reexport || (rulesOf(path).reexportingFiles?.test(path) && imported.names.length > 0);
        if (!isBarrel) continue;
        if (providers.size > MAX_BARRELS && !providers.has(path)) {
          resolver.budget.markCut(MAX_BARRELS, "files that export it again");
          continue;
        }
        providers.add(path);
        const renamed = imported.names.filter(({ name }) => file === target || known.includes(name));
        known.push(...[imported, ...renamed].flatMap(({ alias }) => alias ?? []));
      }
    }
  }
  const indirectness = ({ through, isOfPackageOnly }: Importer): number => isOfPackageOnly ? 2 : through ? 1 : 0;
  return sortedBy(importers.values(), (one) => [indirectness(one), rank(one.path), one.path]);
}
