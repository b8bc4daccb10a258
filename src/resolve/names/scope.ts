/** Resolves a name or a dotted name at a position in a file, by the rules of its language. */
import { rulesOf } from "../../languages/table.ts";
import type { Definition } from "../../syntax/facts.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { importsByDeclaredName } from "../imports/bindings.ts";
import {
  byFullName,
  fullNameOf,
  importedName,
  outside,
  resolveByWildcard,
  resolveImported,
} from "../imports/exports.ts";
import { importsOf } from "../imports/modules.ts";
import { defined, definedBy, type Position, type Resolution, type Resolver } from "../resolver.ts";
import {
  definesType,
  type DefinitionSite,
  hasBody,
  isCallable,
  isOfWantedKind,
  isSameSite,
  isType,
  keyOf,
  namedIn,
  ownerNameOf,
  ownersOf,
  packageAround,
  packageOf,
  partsOf,
  scopesOf,
} from "../symbols.ts";
import { appliesIn, CAPITAL, resolveWithoutImport, type Use } from "./without_import.ts";

const MAX_ANCESTORS = 40;

export function positionOf({ path, outline, definition }: DefinitionSite): Position {
  return { path, outline, scopes: [definition, ...scopesOf(outline, definition.parent)] };
}

/** The type, or the object, to which the enclosing method belongs. */
export async function typeAround(
  resolver: Resolver,
  { path, outline, scopes }: Position,
): Promise<DefinitionSite | undefined> {
  const inner = scopes.find((scope) => scope.kind === "method" || scope.kind === "class" || scope.kind === "type") ??
    scopes.find(isType);
  if (!inner || isType(inner)) return inner && { path, outline, definition: inner };
  const owners = ownersOf(inner);
  const name = owners.at(-1);
  const parent = outline.definitions[inner.parent];
  if (name === undefined) return undefined;
  if (parent?.name === name) return { path, outline, definition: parent };
  const outer = await resolveName(resolver, { path, outline, scopes: scopesOf(outline, inner.parent) }, name, "owner");
  if (outer?.kind === "defined") return outer.found[0];
  // The type is defined outside the repository, or has no definition besides its methods, so a stand-in is made.
  return { path, outline, definition: { ...inner, name, symbol: owners.join("."), kind: "class" } };
}

/** The types with this name that are nested in a base of a type around a position. */
export async function inheritedTypes(resolver: Resolver, position: Position, name: string): Promise<DefinitionSite[]> {
  if (!rulesOf(position.path).implicitSelf) return [];
  for (const definition of position.scopes.filter(isType)) {
    const found = (await inheritedMembers(resolver, { ...position, definition }, name, "owner")).filter(definesType);
    if (found.length > 0) return found;
  }
  return [];
}

export async function basesOf(resolver: Resolver, type: DefinitionSite): Promise<DefinitionSite[]> {
  const position = { ...type, scopes: scopesOf(type.outline, type.definition.parent) };
  const bases: DefinitionSite[] = [];
  // The list is cached before it is filled. That ends the recursion if resolving a base leads back to this type.
  const known = resolver.remember(`bases ${keyOf(type)}`, () => bases);
  if (known !== bases) return known;
  for (const base of type.definition.bases ?? []) {
    const resolution = await resolveDottedName(resolver, position, partsOf(base), "owner", type.definition);
    const found = resolution ? definedBy(resolution) : await inheritedTypes(resolver, position, base);
    bases.push(...found.filter(definesType));
  }
  return bases;
}

/** The types that a type inherits from, in the order that members are looked for: each before its own bases. */
export async function ancestorsOf(resolver: Resolver, type: DefinitionSite): Promise<DefinitionSite[]> {
  const order = new Map<string, DefinitionSite>();
  if (rulesOf(type.path).staticDispatch) {
    // Of the types that a struct embeds, the one at the least depth gives the member.
    for (const base of await basesOf(resolver, type)) order.set(keyOf(base), base);
    for (const embedded of order.values()) {
      if (order.size > MAX_ANCESTORS) break;
      for (const base of await basesOf(resolver, embedded)) order.set(keyOf(base), base);
    }
    return [...order.values()];
  }
  let visits = 0;
  const visit = async (current: DefinitionSite): Promise<void> => {
    for (const base of await basesOf(resolver, current)) {
      if (visits++ > MAX_ANCESTORS) return;
      order.delete(keyOf(base));
      order.set(keyOf(base), base);
      await visit(base);
    }
  };
  await visit(type);
  return [...order.values()];
}

/** A type, and then its ancestors. */
export async function lineageOf(resolver: Resolver, type: DefinitionSite): Promise<DefinitionSite[]> {
  return [type, ...await ancestorsOf(resolver, type)];
}

/** Whether a type is `base`, or has it among its ancestors. */
export async function inherits(resolver: Resolver, type: DefinitionSite, base: DefinitionSite): Promise<boolean> {
  return (await lineageOf(resolver, type)).some((one) => isSameSite(one, base));
}

export async function ownMembers(
  resolver: Resolver,
  type: DefinitionSite,
  name: string,
  use: Use,
): Promise<DefinitionSite[]> {
  const { path, outline, definition } = type;
  const { openTypes, companionName } = rulesOf(path);
  const named = namedIn(path, outline, name);
  if (named.length === 0 && !openTypes) return named;
  const owner = partsOf(definition.symbol).join(".");
  const isMember = (member: DefinitionSite) => {
    const isField = use === "called" && member.definition.kind === "variable" &&
      rulesOf(member.path).fieldsAreNotCallable;
    return !isField && ownersOf(member.definition).filter((part) => part !== companionName).join(".") === owner;
  };
  const own = named.filter((one) => isMember(one) && packageOf(one) === packageOf(type));
  if (!openTypes || use === "owner" || own.some(hasBody)) return own;
  const all = await (openTypes === "folder" ? resolver.beside(path, name) : resolver.definitions(path, name));
  const isAdded = (member: DefinitionSite): boolean => {
    if (member.path === path || ownerNameOf(member.definition) !== definition.name) return false;
    if (openTypes === "reopened") return packageOf(member) === packageOf(type) && isMember(member);
    return !namedIn(member.path, member.outline, definition.name).some(definesType);
  };
  return [...own, ...all.filter(isAdded)];
}

export async function inheritedMembers(
  resolver: Resolver,
  type: DefinitionSite,
  name: string,
  use: Use = "called",
): Promise<DefinitionSite[]> {
  for (const ancestor of await ancestorsOf(resolver, type)) {
    const members = await ownMembers(resolver, ancestor, name, use);
    if (members.length > 0) return members;
  }
  return [];
}

export async function membersOf(
  resolver: Resolver,
  type: DefinitionSite,
  name: string,
  use: Use = "called",
): Promise<DefinitionSite[]> {
  const own = await ownMembers(resolver, type, name, use);
  return own.length > 0 ? own : inheritedMembers(resolver, type, name, use);
}

/** `except` is a class whose base is being looked up, which may have the same name. */
export async function resolveName(
  resolver: Resolver,
  position: Position,
  name: string,
  use: Use,
  except?: Definition,
): Promise<Resolution | undefined> {
  const { path, outline, scopes } = position;
  const { implicitSelf, methodsAreFunctions, reexportsBindNothing, importTarget } = rulesOf(path);
  const namespace = packageAround(outline, scopes.length === 0 && except ? [except] : scopes);
  if (namespace === undefined) return undefined;
  const named = namedIn(path, outline, name).filter((one) =>
    one.definition !== except && isOfWantedKind(one, name, use === "owner") && packageOf(one) === namespace
  );
  const inScope = (scope?: Definition) =>
    named.filter(({ definition }) =>
      outline.definitions[definition.parent] === scope &&
      // As an owner, the name of a class does not stand for its constructor.
      !(use === "owner" && definition.kind === "method" && scope?.name === name) &&
      (definition.kind !== "method" || implicitSelf || methodsAreFunctions) &&
      (scope !== undefined || ownersOf(definition).length === 0)
    );
  const imports = resolver.remember(
    `imports ${path}\n${namespace}`,
    () =>
      importsOf(path, outline).filter((one) => (!one.reexport || !reexportsBindNothing) && appliesIn(namespace, one)),
  );
  const importsIn = (scope: Definition) => imports.filter(({ startLine }) => holdsLine(scope, startLine));

  for (const [i, scope] of scopes.entries()) {
    const isClass = scope.kind === "class" || scope.kind === "type";
    if (isClass && !implicitSelf && i > 0) continue;
    const found = isClass && use === "called" && implicitSelf ? [] : inScope(scope);
    if (found.length > 0) return defined(found, "same file");
    const bound = isCallable(scope) || scope.kind === "module"
      ? await resolveImported(resolver, path, importsIn(scope), name)
      : undefined;
    if (bound !== undefined) return bound ?? undefined;
    if (!implicitSelf || use === "owner" || !(isClass || scope.kind === "method")) continue;
    const type = await typeAround(resolver, { path, outline, scopes: scopes.slice(i) });
    const members = type ? await membersOf(resolver, type, name) : [];
    if (members.length > 0) return defined(members, "self");
  }
  const own = inScope();
  const isDefinedHere = own.some(hasBody);
  const bound = isDefinedHere && !rulesOf(path).conditionalImports
    ? undefined
    : await resolveImported(resolver, path, imports, name);
  if (isDefinedHere) return defined([...own, ...definedBy(bound)], "same file");
  if (bound !== undefined) return bound ?? undefined;
  const opened = importsByDeclaredName(path) || importTarget === "library" ? [] : imports;
  return await resolveByWildcard(resolver, path, opened, name) ??
    await resolveWithoutImport(resolver, position, name, use, namespace) ??
    defined(own, "same file");
}

export async function memberOf(
  resolver: Resolver,
  owner: Resolution,
  name: string,
  use: Use,
): Promise<Resolution | undefined> {
  if (owner.kind === "external") return { kind: "external", name: `${owner.name}.${name}` };
  if (owner.kind === "module") {
    const member = await importedName(resolver, owner.from, owner.name, name);
    return member?.kind === "external" && owner.paths.length === 0 ? undefined : member;
  }
  const members = await flatMapInTurn(owner.found, (one) => membersOf(resolver, one, name, use));
  return defined(members, owner.proof === "import" ? "import" : "qualified name");
}

/**
 * Resolves a qualified name whose first part is not in scope: `crate::io::read`, `java.util.List`, `geo::Ring::grow`.
 */
async function resolveFullyQualified(
  resolver: Resolver,
  { path }: Position,
  parts: string[],
  use: Use,
): Promise<Resolution | undefined> {
  const { reach, modulePaths, builtInOwners } = rulesOf(path);
  const isBuiltIn = builtInOwners?.test(parts[0]!);
  const name = parts.at(-1)!;
  if (modulePaths) {
    const resolution = await resolveMembers(
      resolver,
      { kind: "module", name: parts[0]!, from: path, paths: [] },
      parts.slice(1),
      use,
    );
    const isForeign = isBuiltIn ||
      (!CAPITAL.test(parts[0]!) && (await resolver.filesOf(path, parts[0]!)).length === 0);
    return resolution ?? (isForeign ? outside(parts.join(".")) : undefined);
  }
  if (isBuiltIn) return { kind: "external", name: parts.join(".") };
  if (reach === "file" || reach === "folder") return undefined;
  if (reach === "package") return defined(await byFullName(resolver, path, parts), "qualified name");
  const pool = await (use === "owner" ? resolver.types(path, name) : resolver.definitions(path, name));
  const fitting = pool.filter((one) => `.${fullNameOf(one).join(".")}`.endsWith(`.${parts.join(".")}`));
  return new Set(fitting.map((one) => fullNameOf(one).join("."))).size === 1
    ? defined(fitting, "qualified name")
    : undefined;
}

async function resolveMembers(
  resolver: Resolver,
  owner: Resolution | undefined,
  names: string[],
  use: Use,
): Promise<Resolution | undefined> {
  for (const [i, name] of names.entries()) {
    owner &&= await memberOf(resolver, owner, name, i === names.length - 1 ? use : "owner");
  }
  return owner;
}

/**
 * Reads a name that starts at a namespace which is imported, or which lies in the current one: `Web\Pages::show` after
 * `use App\Http as Web`. It gives what the namespace holds, here `Pages`, and the names of members that follow. `first`
 * is what the first part means on its own.
 */
async function findInNamespace(
  resolver: Resolver,
  { path, outline, scopes }: Position,
  [head = "", ...rest]: string[],
  first: Resolution | undefined,
): Promise<{ owner: Resolution; members: string[] } | undefined> {
  const { namespaceSeparator } = rulesOf(path);
  // Most first parts are classes, and this saves a search for each of their members.
  if (!namespaceSeparator || !resolver.snapshot.source(path).text.includes(head + namespaceSeparator)) return undefined;
  // A namespace has no definition, so its import looks external, unless a class has the same name.
  const namespace = first === undefined
    ? [...partsOf(packageAround(outline, scopes) ?? ""), head]
    : first.kind === "defined"
    ? fullNameOf(first.found[0]!)
    : partsOf(first.name);
  for (let length = 1; length <= rest.length; length++) {
    const found = await byFullName(resolver, path, [...namespace, ...rest.slice(0, length)]);
    const owner = defined(found, "qualified name");
    if (owner) return { owner, members: rest.slice(length) };
  }
}

export async function resolveDottedName(
  resolver: Resolver,
  position: Position,
  parts: string[],
  use: Use,
  except?: Definition,
): Promise<Resolution | undefined> {
  const [head = "", ...rest] = parts;
  const first = await resolveName(resolver, position, head, rest.length === 0 ? use : "owner", except);
  if (rest.length === 0) return first;
  const resolution = await resolveMembers(resolver, first, rest, use);
  if (resolution?.kind === "defined") return resolution;
  const inNamespace = await findInNamespace(resolver, position, parts, first);
  if (inNamespace) return resolveMembers(resolver, inNamespace.owner, inNamespace.members, use);
  // A namespace may have more members in other files.
  const isOpen = first === undefined || (first.kind === "defined" && first.found[0]!.definition.kind === "module");
  return resolution ?? (isOpen ? resolveFullyQualified(resolver, position, parts, use) : undefined);
}
