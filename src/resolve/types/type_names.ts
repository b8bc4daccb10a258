/** Turns a type that is written in the source into a value of that type. */
import { rulesOf } from "../../languages/table.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch, Typing } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { occurrences } from "../files/word_search.ts";
import { isWildcard } from "../imports/exports.ts";
import { basesOf, inheritedTypes, resolveDottedName, typeAround } from "../names/scope.ts";
import { defined, type Resolution } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType, keyOf, partsOf } from "../symbols.ts";
import { typedFile } from "./typed_file.ts";
import {
  allKnown,
  container,
  type Context,
  contextOf,
  deeper,
  external,
  type Instance,
  instanceOf,
  lazily,
  type Lazy,
  mayGoOn,
  once,
  oneOf,
  PLAIN,
  positionIn,
  type Union,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** The names by which a type refers to the type of the current value. */
const SELF_TYPE = /^(?:this|self|Self|static)$/;
/** A name like this is a type parameter, even where its declaration is not recorded. */
const GENERIC_NAME = /^_?[A-Z]\d?$/;

export function lazyTypes(context: Context, stretches: Stretch[]): Lazy[] {
  return lazily(context, stretches, valueOfType);
}

/** The context in which the members of a definition are read. Undefined if its language has no typings. */
export async function contextInside(
  { resolver, inference, depth, work }: Context,
  { path, definition }: DefinitionSite,
  self?: Instance,
): Promise<Context | undefined> {
  const file = await typedFile(resolver, path);
  if (!file) return undefined;
  return {
    resolver,
    inference,
    file,
    owner: file.outline.definitions.indexOf(definition),
    depth: depth + 1,
    work,
    self,
  };
}

/** The type arguments that the type of a value gives to its base of this name. */
export async function typeArgumentsOfBase(context: Context, self: Instance, name: string): Promise<Lazy[] | undefined> {
  const inside = await contextInside(context, self.type, self);
  if (!inside) return undefined;
  const { text, rules } = inside.file;
  const source = context.resolver.snapshot.source(self.type.path);
  const { nameLine, signatureEnd } = self.type.definition;
  const start = source.startOf(nameLine);
  const header = text.slice(start, source.startOf(signatureEnd) + (source.line(signatureEnd)?.length ?? 0));
  const at = [...occurrences(header, name)].at(-1) ?? header.length;
  const cursor = new Cursor(text, [start + at + name.length, start + header.length]);
  return lazyTypes(inside, cursor.takeList(rules.squareGenerics ? "[" : "<") ?? []);
}

/** The type arguments that a value has as an instance of `wanted`, which is its type or one that it inherits from. */
export async function argumentsAs(context: Context, self: Instance, wanted: string): Promise<Lazy[] | undefined> {
  if (keyOf(self.type) === wanted) return self.typeArguments;
  for (const base of await basesOf(context.resolver, self.type)) {
    if (!mayGoOn(context)) return undefined;
    const typeArguments = await typeArgumentsOfBase(context, self, base.definition.name);
    const found = await argumentsAs(deeper(context), instanceOf(base, typeArguments), wanted);
    if (found) return found;
  }
}

/** The type argument that was given for a type parameter, or else its bound. */
async function valueOfGeneric(context: Context, generic: Typing): Promise<Value | undefined> {
  const { file, self, callArguments, ignoresTypeArguments } = context;
  if (ignoresTypeArguments) return undefined;
  const definition = file.outline.definitions[generic.owner];
  if (definition) {
    const site = { path: file.path, outline: file.outline, definition };
    const given = isCallable(definition) ? callArguments : self && await argumentsAs(context, self, keyOf(site));
    const value = await given?.[file.ownedBy(definition, "generic").indexOf(generic)]?.();
    if (value) return value;
  }
  const isAnyType = !generic.type && !self && !callArguments && file.rules.rootType;
  if (isAnyType) return external(file.rules.rootType);
  const bound = generic.type && await valueOfType(contextOf(context, generic), generic.type);
  // Where the argument is not known, a bound from outside does not show that the value is from outside too.
  return bound?.kind === "external" && (self || callArguments) ? undefined : bound;
}

/** A value of the type that a name stands for, where that name is not defined in the repository. */
export async function externalValue(context: Context, name: string, typeArguments: Lazy[]): Promise<Value | undefined> {
  const { primitives, unknownTypes, wrappers, holders, lists, maps, genericsMayForward } = context.file.rules;
  const [first = UNKNOWN] = typeArguments;
  if (wrappers?.test(name)) return first();
  if (unknownTypes?.test(name)) return undefined;
  const computed = context.file.rules.computedTypes;
  if (computed?.results.test(name) || computed?.awaited.test(name)) {
    const operand = await first();
    if (!operand) return undefined;
    if (computed.results.test(name)) return context.inference.resultOfCall(context, operand);
    return operand.kind === "external" && operand.holds?.shape === "holder" ? operand.holds.element() : operand;
  }
  if (computed?.dictionaries.test(name)) return { kind: "dictionary", element: typeArguments.at(-1) ?? UNKNOWN };
  if (computed?.functions.test(name)) return { kind: "signature", parameters: [{ type: first }], result: UNKNOWN };
  if (holders?.test(name)) return container("holder", first, name);
  if (lists?.test(name)) return container("list", first, name);
  if (maps?.test(name)) return container("map", typeArguments.at(-1) ?? UNKNOWN, name);
  if (genericsMayForward) {
    const given = await allKnown(typeArguments, (argument) => argument());
    const forwarded = given?.filter(({ kind }) => kind !== "external");
    if (forwarded?.length !== 0) return forwarded && oneOf([{ kind: "external", name, typeArguments }, ...forwarded]);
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

async function resolveType(context: Context, parts: string[]): Promise<Resolution | undefined> {
  const position = positionIn(context);
  const resolution = await resolveDottedName(context.resolver, position, parts, "owner");
  const isMember = ({ outline, definition }: DefinitionSite) =>
    definition.kind === "variable" && position.scopes.includes(outline.definitions[definition.parent]!);
  if (resolution?.kind !== "defined" || !resolution.found.every(isMember)) {
    return resolution ?? defined(await inheritedTypes(context.resolver, position, parts.join(".")), "self");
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
  if (name.startsWith("$") && rulesOf(file.path).separateVariables) return undefined;
  if (parts.length === 1) {
    if (file.rules.primitives?.test(name)) return externalValue(context, name, typeArguments);
    if (file.rules.computedTypes?.idioms.test(name) && typeArguments.length === 1) return typeArguments[0]!();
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
  if (!resolution && typeArguments.length === 0 && file.rules.platformTypes?.test(name)) {
    return await isForeignType(context, name) ? { ...PLAIN, name } : undefined;
  }
  const ownName = resolution ? partsOf(resolution.name).at(-1)! : name;
  const { wrappers, holders, lists, maps } = file.rules;
  const isContainer = [wrappers, holders, lists, maps].some((names) => names?.test(ownName));
  const isForeign = (isContainer && typeArguments.length > 0) || await isForeignType(context, name, resolution);
  const value = isForeign ? await externalValue(context, ownName, typeArguments) : undefined;
  const hasOrigin = resolution && value?.kind === "external" && rulesOf(file.path).implicitInterfaces;
  return hasOrigin ? { ...value, origin: resolution.name } : value;
}

/** The condition is not evaluated, so the value may be of any branch. */
function valueOfConditional(context: Context, branches: Stretch[], at: number): Promise<Value | undefined> {
  const inBranch = { ...context, self: undefined, callArguments: undefined, ignoresTypeArguments: true };
  const compute = async () => oneOf(await allKnown(lazyTypes(inBranch, branches), (branch) => branch()));
  return context.resolver.remember(`conditional ${context.file.path}\n${at}`, () => once(compute))();
}

export async function valueOfType(context: Context, stretch: Stretch): Promise<Value | undefined> {
  const { file, inference } = context;
  const written = mayGoOn(context) ? file.typeAt(stretch) : undefined;
  switch (written?.kind) {
    case "name": {
      const value = await valueOfName(context, written.parts, lazyTypes(context, written.typeArguments), stretch[0]);
      const isPointer = value?.kind === "external" && value.origin && /^\s*\*/.test(file.text.slice(...stretch));
      return isPointer ? { ...value, isConcrete: true } : value;
    }
    case "literal":
      return { ...PLAIN, name: "string" };
    case "list":
    case "map":
      return container(written.kind, lazyTypes(context, [written.element])[0]!);
    case "dictionary":
      return { kind: "dictionary", element: lazyTypes(context, [written.element])[0]! };
    case "tuple":
      return { kind: "tuple", items: lazyTypes(context, written.items) };
    case "record":
      return { kind: "record", stretch: written.stretch, context };
    case "typeOf":
      return inference.valueOfExpression(deeper(context), written.expression);
    case "indexed": {
      const owner = await valueOfType(deeper(context), written.owner);
      if (written.key !== undefined) return owner && inference.fieldOf(context, owner, written.key);
      return owner?.kind === "external" ? owner.holds?.element() : undefined;
    }
    case "function": {
      const parameters = written.parameters.map((one) => ({ ...one, type: lazyTypes(context, [one.type])[0]! }));
      return { kind: "signature", parameters, result: lazyTypes(context, [written.result])[0]! };
    }
    case "conditional":
      return valueOfConditional(context, written.items, stretch[0]);
    case "intersection":
    case "union": {
      const operands = await mapInTurn(written.items, (item) => valueOfType(deeper(context), item));
      const members = operands.filter((operand) => operand !== undefined);
      const isIncomplete = members.length < operands.length;
      if (!isIncomplete && members.length <= 1) return members[0] ?? external();
      if (written.kind === "intersection") return { kind: "union", members, isIntersection: true, isIncomplete };
      return isIncomplete ? undefined : { kind: "union", members };
    }
  }
}

/** The same union, in which no member is a union or an alias of one. An alias may lead back to the union itself. */
export async function flattened(context: Context, union: Union): Promise<Union> {
  if (union.isIntersection) return union;
  const flat: Union = { kind: "union", members: [] };
  const pending = new Set<Value>([union]);
  for (const value of pending) {
    const inner = value.kind === "instance" ? await underlyingOf(context, value) : value;
    if (inner?.kind !== "union" || inner.isIntersection) {
      flat.members.push(value);
      continue;
    }
    flat.isUncertain ||= inner.isUncertain;
    for (const member of inner.members) pending.add(member);
  }
  return flat;
}

/** What `read` gives for the members of a union. A member that gives nothing is taken to be excluded by a test. */
export async function acrossUnion(
  context: Context,
  union: Union,
  read: (context: Context, member: Value) => Promise<Value | undefined>,
): Promise<Value | undefined> {
  const { members, isUncertain } = await flattened(context, union);
  const values = await mapInTurn(members, (member) => read(deeper(context), member));
  const isLost = values.includes(undefined) &&
    (context.work.left <= 0 || (isUncertain && !context.file.rules.computedTypes));
  return isLost ? undefined : oneOf(values.filter((value) => value !== undefined));
}

/** What the type of an instance is defined as, if it is an alias: the `[]Feed` of `type Feeds []Feed`. */
export async function underlyingOf(context: Context, self: Instance): Promise<Value | undefined> {
  if (self.type.definition.kind === "class" && !rulesOf(self.type.path).staticDispatch) return undefined;
  const inside = await contextInside(context, self.type, self);
  const [alias] = inside?.file.ownedBy(self.type.definition, "alias", self.type.definition.name) ?? [];
  return alias?.type && valueOfType(inside!, alias.type);
}
