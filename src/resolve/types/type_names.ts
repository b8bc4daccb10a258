/** Turns a type that is written in the source into a value of that type. */
import { rulesOf } from "../../languages/table.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch, Typing } from "../../syntax/facts.ts";
import { occurrences } from "../files/word_search.ts";
import { isWildcard } from "../imports/exports.ts";
import { basesOf, inheritedMembers, resolveDottedName, typeAround } from "../names/scope.ts";
import { defined, type Resolution } from "../resolver.ts";
import { definesType, type DefinitionSite, isCallable, isType, keyOf, partsOf } from "../symbols.ts";
import { typedFile } from "./typed_file.ts";
import {
  allKnown,
  container,
  type Context,
  contextOf,
  external,
  type Instance,
  instanceOf,
  lazily,
  type Lazy,
  MAX_DEPTH,
  mayGoOn,
  positionIn,
  UNKNOWN,
  type Value,
} from "./values.ts";
import { readType } from "./written_types.ts";

/** The names by which a type refers to the type of the current value. */
const SELF_TYPE = /^(?:this|self|Self|static)$/;
/** A name like this is a type parameter, even where its declaration is not recorded. */
const GENERIC_NAME = /^_?[A-Z]\d?$/;

export function lazyTypes(context: Context, stretches: Stretch[]): Lazy[] {
  return lazily(context, stretches, valueOfType);
}

/** The context in which the members of a definition are read. Undefined if its language has no typings. */
export async function contextInside(
  { resolver, depth, work }: Context,
  { path, definition }: DefinitionSite,
  self?: Instance,
): Promise<Context | undefined> {
  const file = await typedFile(resolver, path);
  return file && { resolver, file, owner: file.outline.definitions.indexOf(definition), depth: depth + 1, work, self };
}

/** The type arguments that a value has as an instance of `wanted`, which is its type or one that it inherits from. */
async function argumentsAs(context: Context, self: Instance, wanted: string): Promise<Lazy[] | undefined> {
  if (keyOf(self.type) === wanted) return self.typeArguments;
  const inside = context.depth < MAX_DEPTH ? await contextInside(context, self.type, self) : undefined;
  if (!inside) return undefined;
  const { text, rules } = inside.file;
  const source = context.resolver.snapshot.source(self.type.path);
  const { nameLine, signatureEnd } = self.type.definition;
  const start = source.startOf(nameLine);
  const header = text.slice(start, source.startOf(signatureEnd) + (source.line(signatureEnd)?.length ?? 0));
  for (const base of await basesOf(context.resolver, self.type)) {
    const { name } = base.definition;
    const at = [...occurrences(header, name)].at(-1) ?? header.length;
    const cursor = new Cursor(text, [start + at + name.length, start + header.length]);
    const written = cursor.takeList(rules.squareGenerics ? "[" : "<") ?? [];
    const found = await argumentsAs(inside, instanceOf(base, lazyTypes(inside, written)), wanted);
    if (found) return found;
  }
}

/** The type argument that was given for a type parameter, or else its bound. */
async function valueOfGeneric(context: Context, generic: Typing): Promise<Value | undefined> {
  const { file, self, callArguments } = context;
  const definition = file.outline.definitions[generic.owner];
  if (definition) {
    const site = { path: file.path, outline: file.outline, definition };
    const given = isCallable(definition) ? callArguments : self && await argumentsAs(context, self, keyOf(site));
    const value = await given?.[file.ownedBy(definition, "generic").indexOf(generic)]?.();
    if (value) return value;
  }
  const bound = generic.type && await valueOfType(contextOf(context, generic), generic.type);
  // Where the argument is not known, a bound from outside does not show that the value is from outside too.
  return bound?.kind === "external" && self ? undefined : bound;
}

/** A value of the type that a name stands for, where that name is not defined in the repository. */
export async function externalValue(context: Context, name: string, typeArguments: Lazy[]): Promise<Value | undefined> {
  const { primitives, unknownTypes, wrappers, holders, lists, maps, genericsMayForward } = context.file.rules;
  const [first = UNKNOWN] = typeArguments;
  if (wrappers?.test(name)) return first();
  if (unknownTypes?.test(name)) return undefined;
  if (holders?.test(name)) return container("holder", first, name);
  if (lists?.test(name)) return container("list", first, name);
  if (maps?.test(name)) return container("map", typeArguments.at(-1) ?? UNKNOWN, name);
  if (genericsMayForward) {
    for (const argument of typeArguments) if ((await argument())?.kind !== "external") return undefined;
  }
  return { kind: "external", name, typeArguments, isClosed: primitives?.test(name) && !/array|tuple/.test(name) };
}

/** Whether a name that leads to no definition is surely from outside: the repository has no type of that name. */
export async function isForeignType(
  { resolver, file }: Context,
  name: string,
  resolution?: Resolution,
): Promise<boolean> {
  const { reach, importTarget, stubFiles } = rulesOf(file.path);
  // An import that names a package or a declaration is exact. One that names a path may use an alias that we cannot see.
  if (resolution?.kind === "external" && (reach === "folder" || importTarget === "declaration")) return true;
  const isImported = file.outline.imports.some(({ names }) => names.some((one) => (one.alias ?? one.name) === name));
  if (!resolution && isImported) return false;
  const namesakes = await resolver.types(file.path, name);
  // Where a name must be imported, only a global declaration can be meant without that.
  const needsImport = !resolution && stubFiles &&
    !file.outline.imports.some(isWildcard);
  // A global interface most often adds to one of the platform's.
  const isGlobal = ({ path, outline, definition }: DefinitionSite) =>
    definition.kind === "class" && (stubFiles!.test(path) || outline.imports.length === 0);
  return (needsImport ? namesakes.filter(isGlobal) : namesakes).length === 0 && !resolver.budget.hasRefusedLookup;
}

/** A type that is nested in a base of the type around a place. */
async function inheritedType(context: Context, [name, ...inner]: string[]): Promise<Resolution | undefined> {
  const { resolver, file } = context;
  const own = inner.length === 0 && rulesOf(file.path).implicitSelf && await typeAround(resolver, positionIn(context));
  const members = own ? await inheritedMembers(resolver, own, name!, "owner") : [];
  return defined(members.filter(definesType), "self");
}

async function resolveType(context: Context, parts: string[]): Promise<Resolution | undefined> {
  const position = positionIn(context);
  const resolution = await resolveDottedName(context.resolver, position, parts, "owner");
  const isMember = ({ outline, definition }: DefinitionSite) =>
    definition.kind === "variable" && position.scopes.includes(outline.definitions[definition.parent]!);
  if (resolution?.kind !== "defined" || !resolution.found.every(isMember)) {
    return resolution ?? inheritedType(context, parts);
  }
  // A property may be named after its type, and does not hide it.
  return resolveDottedName(context.resolver, position, parts, "owner", resolution.found[0]!.definition);
}

async function valueOfName(
  context: Context,
  parts: string[],
  typeArguments: Lazy[],
  at: number,
): Promise<Value | undefined> {
  const { resolver, file } = context;
  const name = parts.at(-1)!;
  if (parts.length === 1) {
    if (file.rules.primitives?.test(name)) return externalValue(context, name, typeArguments);
    const generic = file.generic(name, at);
    if (generic) return valueOfGeneric(context, generic);
    if (SELF_TYPE.test(name)) {
      const type = context.self ? undefined : await typeAround(resolver, positionIn(context));
      return context.self ?? (type && instanceOf(type));
    }
  } else if (file.generic(parts[0]!, at) || SELF_TYPE.test(parts[0]!)) return undefined;
  const resolution = await resolver.remember(
    `type ${file.path}\n${context.owner} ${parts.join(".")}`,
    () => resolveType(context, parts),
  );
  if (resolution?.kind === "module") return undefined;
  if (resolution?.kind === "defined") {
    const types = resolution.found.filter(({ definition }) => isType(definition) || definition.kind === "function");
    const type = types.find(({ definition }) => definition.kind === "class") ?? types[0];
    return type && instanceOf(type, typeArguments);
  }
  if (!resolution && GENERIC_NAME.test(name)) return undefined;
  const ownName = resolution ? partsOf(resolution.name).at(-1)! : name;
  const { wrappers, holders, lists, maps } = file.rules;
  const isContainer = [wrappers, holders, lists, maps].some((names) => names?.test(ownName));
  const isForeign = (isContainer && typeArguments.length > 0) || await isForeignType(context, name, resolution);
  return isForeign ? externalValue(context, ownName, typeArguments) : undefined;
}

export async function valueOfType(context: Context, stretch: Stretch): Promise<Value | undefined> {
  const written = mayGoOn(context) ? readType(context.file.text, stretch, context.file.rules) : undefined;
  switch (written?.kind) {
    case "name":
      return valueOfName(context, written.parts, lazyTypes(context, written.typeArguments), stretch[0]);
    case "list":
    case "map":
      return container(written.kind, lazyTypes(context, [written.element])[0]!);
    case "tuple":
      return { kind: "tuple", items: lazyTypes(context, written.items) };
    case "record":
      return { kind: "record", start: written.start, context };
    case "function": {
      const [result, ...parameters] = lazyTypes(context, [written.result, ...written.parameters]);
      return { kind: "callback", parameters, result: result! };
    }
    case "union": {
      const members = await allKnown(lazyTypes(context, written.items), (item) => item());
      if (!members) return undefined;
      return members.length > 1 ? { kind: "union", members } : members[0] ?? external();
    }
  }
}

/** What the type of an instance is defined as, if it is an alias: the `[]Feed` of `type Feeds []Feed`. */
export async function underlyingOf(context: Context, self: Instance): Promise<Value | undefined> {
  const inside = await contextInside(context, self.type, self);
  const [alias] = inside?.file.ownedBy(self.type.definition, "alias", self.type.definition.name) ?? [];
  return alias?.type && valueOfType(inside!, alias.type);
}
