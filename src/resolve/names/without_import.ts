/** Resolves the names that a file sees without importing them: those of its folder, its package or the whole program. */
import { rulesOf } from "../../languages/table.ts";
import type { Import } from "../../syntax/facts.ts";
import { fullNameOf, isWildcard } from "../imports/exports.ts";
import { defined, type Position, type Resolution, type Resolver } from "../resolver.ts";
import { definesType, type DefinitionSite, hasBody, isOfWantedKind, ownersOf, packageOf, partsOf } from "../symbols.ts";

export const CAPITAL = /^\p{Lu}/u;

/** In `a.b.c()`, `c` is `called`, and `a` and `b` are each an `owner`. */
export type Use = "called" | "owner";

/** Whether an import counts in a namespace: it stands in that one, or in one around it. */
export function appliesIn(namespace: string, { package: written }: Import): boolean {
  return !written || namespace === written || namespace.startsWith(`${written}.`);
}

/** Whether a definition can be reached only from its own file. */
export function isPrivate(resolver: Resolver, { path, definition }: DefinitionSite): boolean {
  return rulesOf(path).isFilePrivate?.(definition, resolver.snapshot.source(path), path) ?? false;
}

/**
 * Narrows visible definitions to those that are certainly meant: all are in one file, or only one of their files is
 * included. Empty if it stays ambiguous.
 */
async function unambiguous(
  resolver: Resolver,
  { path, outline }: Position,
  found: DefinitionSite[],
): Promise<DefinitionSite[]> {
  // A macro may wrap the function of the same name.
  const bodies = found.filter(({ definition }) => !definition.declaration && definition.kind !== "macro");
  const homes = (list: DefinitionSite[]) => new Set(list.filter(hasBody).map((one) => one.path));
  const isReopened = rulesOf(path).openTypes === "reopened" && found.every(definesType);
  if (homes(found).size <= 1 || homes(bodies).size === 1 || isReopened) return found;
  const included = new Set(
    (await Promise.all(outline.imports.map(({ module }) => resolver.filesOf(path, module)))).flat(),
  );
  const near = found.filter((one) => included.has(one.path));
  return homes(near).size === 1 ? near : [];
}

/** Resolves a name that is visible without an import: in the folder, the package or the global scope. */
export async function resolveWithoutImport(
  resolver: Resolver,
  position: Position,
  name: string,
  use: Use,
  ownPackage: string,
): Promise<Resolution | undefined> {
  const { path, outline, scopes } = position;
  const { reach, implicitSelf, ignoresCase, packagesAreModules, modulesAreTables, packagesDoNotNest } = rulesOf(path);
  if (reach === "file" || (use === "owner" && !ignoresCase && !CAPITAL.test(name) && reach !== "folder")) {
    return undefined;
  }
  if (reach === "folder") {
    const isOfPackage = (one: DefinitionSite) =>
      one.outline.package === outline.package && ownersOf(one.definition).length === 0;
    return defined((await resolver.beside(path, name)).filter(isOfPackage), "same package");
  }

  const pool = (await (use === "owner" ? resolver.types(path, name) : resolver.definitions(path, name)))
    .filter((one) => isOfWantedKind(one, name, use === "owner"));
  const own = packagesAreModules ? [] : partsOf(ownPackage);
  const around = modulesAreTables
    ? undefined
    : scopes.find((scope) => scope.kind !== "test" && scope.kind !== "handler");
  const nested = [...own, ...partsOf(around?.symbol ?? "")];
  const enclosing = packagesDoNotNest ? [own] : [...nested.map((_, i) => nested.slice(0, nested.length - i)), []];
  const opened = outline.imports.filter((one) => isWildcard(one) && appliesIn(ownPackage, one));
  const spaces = Map.groupBy(pool, (one) => fullNameOf(one).slice(0, -1).join("."));
  const [found = []] = [...enclosing, ...opened.map(({ module }) => partsOf(module))]
    .map((space) => spaces.get(space.join("."))).filter((members) => members !== undefined);
  if (reach === "package") {
    return defined(found, found[0] && packageOf(found[0]) === ownPackage ? "same package" : "import");
  }
  // A method may come from a base class or a mixin that is not known.
  const isInMethod = implicitSelf && scopes.some(({ kind }) => kind === "method");
  if (isInMethod && !CAPITAL.test(name) && pool.some(({ definition }) => definition.kind === "method")) {
    return undefined;
  }
  const visible = found.filter((one) => one.path === path || !isPrivate(resolver, one));
  return defined(await unambiguous(resolver, position, visible), "global name");
}
