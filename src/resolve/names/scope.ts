/** What a name or a dotted name means at a place in a file, by the rules of its language. */
import type { Definition } from "../../syntax/facts.ts";

import { rulesOf } from "../../languages/table.ts";
import {
  boundBy,
  byFullName,
  fullNameOf,
  importedName,
  importsByDeclaredName,
  outside,
  throughWildcards,
} from "../imports/exports.ts";
import { defined, type Linker, type Meaning, type Place } from "../resolver.ts";
import { importsOf } from "../imports/modules.ts";
import {
  type Found,
  isCallable,
  isOfWantedKind,
  isType,
  keyOf,
  namedIn,
  ownersOf,
  partsOf,
  scopesOf,
} from "../symbols.ts";

const MAX_ANCESTORS = 40;
const CAPITAL = /^\p{Lu}/u;

/** A name is `called` where it is the last of a call, and otherwise owns what follows it. */
type Use = "called" | "owner";

export function placeOf({ path, outline, definition }: Found): Place {
  return { path, outline, scopes: [definition, ...scopesOf(outline, definition.parent)] };
}

/** The type, or the object, whose method holds the place. */
export async function typeAround(linker: Linker, { path, outline, scopes }: Place): Promise<Found | undefined> {
  const inner = scopes.find((scope) => scope.kind === "method" || scope.kind === "class" || scope.kind === "type") ??
    scopes.find(isType);
  if (!inner || isType(inner)) return inner && { path, outline, definition: inner };
  const owners = ownersOf(inner);
  const name = owners.at(-1);
  const parent = outline.definitions[inner.parent];
  if (name === undefined) return undefined;
  if (parent?.name === name) return { path, outline, definition: parent };
  const outer = await meaningOf(linker, { path, outline, scopes: scopesOf(outline, inner.parent) }, name, "owner");
  if (outer?.kind === "defined") return outer.found[0];
  // The type is foreign, or is no more than a name that methods are given to.
  return { path, outline, definition: { ...inner, name, symbol: owners.join("."), kind: "class" } };
}

export async function basesOf(linker: Linker, type: Found): Promise<Found[]> {
  const place = { ...type, scopes: scopesOf(type.outline, type.definition.parent) };
  const bases: Found[] = [];
  // The list is remembered before it is filled, so that a base which is named through its own heir ends the search.
  const known = linker.remember(`bases ${keyOf(type)}`, () => bases);
  if (known !== bases) return known;
  for (const base of type.definition.bases ?? []) {
    const meaning = await meaningOfPath(linker, place, partsOf(base), "owner", type.definition);
    if (meaning?.kind === "defined") bases.push(...meaning.found.filter(({ definition }) => isType(definition)));
  }
  return bases;
}

/** The types that a type inherits from, in the order that members are looked for: each before its own bases. */
export async function ancestorsOf(linker: Linker, type: Found): Promise<Found[]> {
  const order = new Map<string, Found>();
  let visits = 0;
  const visit = async (current: Found): Promise<void> => {
    for (const base of await basesOf(linker, current)) {
      if (visits++ > MAX_ANCESTORS) return;
      order.delete(keyOf(base));
      order.set(keyOf(base), base);
      await visit(base);
    }
  };
  await visit(type);
  return [...order.values()];
}

async function ownMembers(linker: Linker, type: Found, name: string, use: Use): Promise<Found[]> {
  const { path, outline, definition } = type;
  const { openTypes, companionName } = rulesOf(path);
  const owner = partsOf(definition.symbol).join(".");
  const isMember = (member: Found) => {
    const isField = use === "called" && member.definition.kind === "variable" &&
      rulesOf(member.path).fieldsAreNotCallable;
    return !isField && ownersOf(member.definition).filter((part) => part !== companionName).join(".") === owner;
  };
  const own = namedIn(path, outline, name).filter(isMember);
  if (!openTypes || use === "owner" || own.some((member) => !member.definition.declaration)) return own;
  const all = await (openTypes === "folder" ? linker.beside(path, name) : linker.definitions(path, name));
  const isAdded = (member: Found): boolean => {
    if (member.path === path || ownersOf(member.definition).at(-1) !== definition.name) return false;
    if (openTypes === "reopened") return member.outline.package === outline.package && isMember(member);
    return !namedIn(member.path, member.outline, definition.name).some((other) => isType(other.definition));
  };
  return [...own, ...all.filter(isAdded)];
}

export async function inheritedMembers(
  linker: Linker,
  type: Found,
  name: string,
  use: Use = "called",
): Promise<Found[]> {
  for (const ancestor of await ancestorsOf(linker, type)) {
    const members = await ownMembers(linker, ancestor, name, use);
    if (members.length > 0) return members;
  }
  return [];
}

export async function membersOf(linker: Linker, type: Found, name: string, use: Use = "called"): Promise<Found[]> {
  const own = await ownMembers(linker, type, name, use);
  return own.length > 0 ? own : inheritedMembers(linker, type, name, use);
}

/** Whether a definition can be reached only from its own file. */
export function isPrivate(linker: Linker, { path, definition }: Found): boolean {
  return rulesOf(path).isFilePrivate?.(definition, linker.snapshot.source(path), path) ?? false;
}

/** Of definitions that are all in reach, those that are surely meant: the only one, or the one that is included. */
async function settled(linker: Linker, { path, outline }: Place, found: Found[]): Promise<Found[]> {
  // A macro may wrap the function of the same name.
  const bodies = found.filter(({ definition }) => !definition.declaration && definition.kind !== "macro");
  const homes = (list: Found[]) =>
    new Set(list.filter(({ definition }) => !definition.declaration).map((one) => one.path));
  const isReopened = rulesOf(path).openTypes === "reopened" && found.every(({ definition }) => isType(definition));
  if (homes(found).size <= 1 || homes(bodies).size === 1 || isReopened) return found;
  const included = new Set(
    (await Promise.all(outline.imports.map(({ module }) => linker.filesOf(path, module)))).flat(),
  );
  const near = found.filter((one) => included.has(one.path));
  return homes(near).size === 1 ? near : [];
}

/** Looks where a language finds names that no import spells out. */
async function inReach(linker: Linker, place: Place, name: string, use: Use): Promise<Meaning | undefined> {
  const { path, outline, scopes } = place;
  const { reach, implicitSelf, ignoresCase, packagesAreModules, modulesAreTables, packagesDoNotNest } = rulesOf(path);
  if (reach === "file" || (use === "owner" && !ignoresCase && !CAPITAL.test(name) && reach !== "folder")) {
    return undefined;
  }
  if (reach === "folder") {
    const isOfPackage = (one: Found) =>
      one.outline.package === outline.package && ownersOf(one.definition).length === 0;
    return defined((await linker.beside(path, name)).filter(isOfPackage), "same package");
  }

  const pool = (await (use === "owner" ? linker.types(path, name) : linker.definitions(path, name)))
    .filter((one) => isOfWantedKind(one, name, use === "owner"));
  const own = packagesAreModules ? [] : partsOf(outline.package ?? "");
  const around = modulesAreTables ? undefined : scopes.find((scope) => scope.kind !== "test");
  const nested = [...own, ...partsOf(around?.symbol ?? "")];
  const enclosing = packagesDoNotNest ? [own] : [...nested.map((_, i) => nested.slice(0, nested.length - i)), []];
  const opened = outline.imports.filter(({ names }) => names.some((taken) => taken.name === "*"));
  const spaces = Map.groupBy(pool, (one) => fullNameOf(one).slice(0, -1).join("."));
  const [found = []] = [...enclosing, ...opened.map(({ module }) => partsOf(module))]
    .map((space) => spaces.get(space.join("."))).filter((members) => members !== undefined);
  if (reach === "package") {
    return defined(found, found[0]?.outline.package === outline.package ? "same package" : "import");
  }
  // A method may come from a base class or a mixin that is not known.
  const isInMethod = implicitSelf && scopes.some(({ kind }) => kind === "method");
  if (isInMethod && !CAPITAL.test(name) && pool.some(({ definition }) => definition.kind === "method")) {
    return undefined;
  }
  const visible = found.filter((one) => one.path === path || !isPrivate(linker, one));
  return defined(await settled(linker, place, visible), "global name");
}

/** `except` is a class whose base is being looked up, which may have the same name. */
export async function meaningOf(
  linker: Linker,
  place: Place,
  name: string,
  use: Use,
  except?: Definition,
): Promise<Meaning | undefined> {
  const { path, outline, scopes } = place;
  const { implicitSelf, methodsAreFunctions, reexportsBindNothing, importTarget } = rulesOf(path);
  const named = namedIn(path, outline, name)
    .filter((one) => one.definition !== except && isOfWantedKind(one, name, use === "owner"));
  const inScope = (scope?: Definition) =>
    named.filter(({ definition }) =>
      outline.definitions[definition.parent] === scope &&
      (definition.kind !== "method" || implicitSelf || methodsAreFunctions) &&
      (scope !== undefined || ownersOf(definition).length === 0)
    );
  const imports = linker.remember(
    `imports ${path}`,
    () => importsOf(path, outline).filter(({ reexport }) => !reexport || !reexportsBindNothing),
  );
  const importsIn = (scope: Definition) =>
    imports.filter(({ startLine }) => scope.startLine <= startLine && startLine <= scope.endLine);

  for (const [i, scope] of scopes.entries()) {
    const isClass = scope.kind === "class" || scope.kind === "type";
    if (isClass && !implicitSelf && i > 0) continue;
    const found = isClass && use === "called" && implicitSelf ? [] : inScope(scope);
    if (found.length > 0) return defined(found, "same file");
    const bound = isCallable(scope) || scope.kind === "module"
      ? await boundBy(linker, path, importsIn(scope), name)
      : undefined;
    if (bound !== undefined) return bound ?? undefined;
    if (!implicitSelf || use === "owner" || !(isClass || scope.kind === "method")) continue;
    const type = await typeAround(linker, { path, outline, scopes: scopes.slice(i) });
    const members = type ? await membersOf(linker, type, name) : [];
    if (members.length > 0) return defined(members, "self");
  }
  const own = inScope();
  const hasBody = own.some(({ definition }) => !definition.declaration);
  const bound = hasBody && !rulesOf(path).conditionalImports ? undefined : await boundBy(linker, path, imports, name);
  if (hasBody) return defined([...own, ...bound?.kind === "defined" ? bound.found : []], "same file");
  if (bound !== undefined) return bound ?? undefined;
  const opened = importsByDeclaredName(path) || importTarget === "library" ? [] : imports;
  return await throughWildcards(linker, path, opened, name) ?? await inReach(linker, place, name, use) ??
    defined(own, "same file");
}

async function memberOf(linker: Linker, owner: Meaning, name: string, use: Use): Promise<Meaning | undefined> {
  if (owner.kind === "external") return { kind: "external", name: `${owner.name}.${name}` };
  if (owner.kind === "module") {
    const member = await importedName(linker, owner.from, owner.name, name);
    return member?.kind === "external" && owner.paths.length === 0 ? undefined : member;
  }
  const members: Found[] = [];
  for (const one of owner.found) members.push(...await membersOf(linker, one, name, use));
  return defined(members, owner.proof === "import" ? "import" : "qualified name");
}

/** A path that starts with no name in scope: `crate::io::read`, `java.util.List`, `geo::Ring::grow`. */
async function spelledOut(linker: Linker, { path }: Place, parts: string[], use: Use): Promise<Meaning | undefined> {
  const { reach, modulePaths, builtInOwners } = rulesOf(path);
  const isBuiltIn = builtInOwners?.test(parts[0]!);
  const name = parts.at(-1)!;
  if (modulePaths) {
    const meaning = await meaningOfMembers(
      linker,
      { kind: "module", name: parts[0]!, from: path, paths: [] },
      parts.slice(1),
      use,
    );
    const isForeign = isBuiltIn ||
      (!CAPITAL.test(parts[0]!) && (await linker.filesOf(path, parts[0]!)).length === 0);
    return meaning ?? (isForeign ? outside(parts.join(".")) : undefined);
  }
  if (isBuiltIn) return { kind: "external", name: parts.join(".") };
  if (reach === "file" || reach === "folder") return undefined;
  if (reach === "package") return defined(await byFullName(linker, path, parts), "qualified name");
  const pool = await (use === "owner" ? linker.types(path, name) : linker.definitions(path, name));
  const fitting = pool.filter((one) => `.${fullNameOf(one).join(".")}`.endsWith(`.${parts.join(".")}`));
  return new Set(fitting.map((one) => fullNameOf(one).join("."))).size === 1
    ? defined(fitting, "qualified name")
    : undefined;
}

async function meaningOfMembers(
  linker: Linker,
  owner: Meaning | undefined,
  names: string[],
  use: Use,
): Promise<Meaning | undefined> {
  for (const [i, name] of names.entries()) {
    owner &&= await memberOf(linker, owner, name, i === names.length - 1 ? use : "owner");
  }
  return owner;
}

export async function meaningOfPath(
  linker: Linker,
  place: Place,
  parts: string[],
  use: Use,
  except?: Definition,
): Promise<Meaning | undefined> {
  const [head = "", ...rest] = parts;
  const first = await meaningOf(linker, place, head, rest.length === 0 ? use : "owner", except);
  if (rest.length === 0) return first;
  const meaning = await meaningOfMembers(linker, first, rest, use);
  // A namespace may go on in other files.
  const isOpen = first === undefined || (first.kind === "defined" && first.found[0]!.definition.kind === "module");
  return meaning ?? (isOpen ? spelledOut(linker, place, parts, use) : undefined);
}
