/** The value of a member of a value, and the result of a call. */
import type { TypingRules } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { perObject } from "../../workspace/memory.ts";
import { lineageOf, memberOf, ownMembers } from "../names/scope.ts";
import { definedBy, type Resolution } from "../resolver.ts";
import {
  definesCallable,
  definesType,
  type DefinitionSite,
  isCallable,
  isType,
  nameLineOf,
  ownerNameOf,
} from "../symbols.ts";
import { inheritsFromOutside, resultOfExternal, resultOfExternalFunction } from "./containers.ts";
import { type CallStep, readProperty } from "./expressions.ts";
import { withLaterValues, withOverrides } from "./later_values.ts";
import { fittingOverloads } from "./overloads.ts";
import { fittingSignatures, signatureOf } from "./signatures.ts";
import { acrossUnion, contextInside, lazyTypes, typeArgumentsOfBase, underlyingOf } from "./type_names.ts";
import {
  allKnown,
  type Context,
  deeper,
  external,
  type Instance,
  instanceOf,
  known,
  lazyExpressions,
  MAX_DEPTH,
  MAX_VALUES,
  oneOf,
  type Value,
} from "./values.ts";

const NO_ARGUMENTS: CallStep = { kind: "call", items: [], typeArguments: [] };

/** What some definitions stand for: the value of a variable, or else the definitions themselves. */
export async function valueOfResolution(context: Context, resolution?: Resolution): Promise<Value | undefined> {
  if (resolution?.kind === "external" && context.file.rules.openObjects?.test(resolution.name)) return undefined;
  if (resolution?.kind !== "defined") return resolution && { kind: "named", resolution };
  const { found } = resolution;
  if (found.some(definesType)) return { kind: "named", resolution };
  const values = await mapInTurn(found.slice(0, MAX_VALUES), async (site) => {
    const isFunction = definesCallable(site);
    const inside = !isFunction || rulesOf(site.path).typing?.computedTypes
      ? await contextInside(context, site)
      : undefined;
    if (!inside) return undefined;
    const { name, parent, kind } = site.definition;
    const owner = site.outline.definitions[parent];
    const typings = [
      ...inside.file.ownedBy(site.definition, "variable", name),
      ...owner ? inside.file.fields(owner, name) : [],
    ];
    // A function that is the value of an annotated variable has the variable's type.
    if (isFunction && !typings[0]?.type) return undefined;
    // The constants of an enumeration have no typing.
    const isEnumerated = typings.length === 0 && kind === "constant" && owner?.kind === "type";
    if (isEnumerated) return instanceOf({ ...site, definition: owner });
    const value = await context.inference.valueOfTypings(inside, typings);
    const isOpen = owner && isType(owner) && !typings.some(({ type }) => type);
    return isOpen ? withLaterValues(context, { name, home: { ...site, definition: owner } }, value) : value;
  });
  const value = oneOf(values);
  // An object's methods are definitions, and more of them may be added after its literal.
  return value && value.kind !== "object" ? value : { kind: "named", resolution, fallback: value };
}

/** The members that were found for each value. Every link of a chain of calls asks again for those of the links before it. */
const knownMembers = perObject((_: Instance) => new Map<string, Value>());

export async function memberOfInstance(
  context: Context,
  self: Instance,
  name: string,
  call?: CallStep,
): Promise<Value | undefined> {
  const members = knownMembers(self);
  const key = `${name} ${call?.items.length} ${context.file.rules.dynamicVariables && context.file.path}`;
  const member = members.get(key) ?? await findMember(context, self, name, call);
  if (member) members.set(key, member);
  return member;
}

async function findMember(
  context: Context,
  self: Instance,
  name: string,
  call?: CallStep,
): Promise<Value | undefined> {
  const { resolver, inference } = context;
  const lineage = await lineageOf(resolver, self.type);
  for (const type of lineage) {
    const inside = await contextInside(context, type, self);
    const own = (await ownMembers(resolver, type, name, call ? "called" : "owner"))
      .filter(({ definition }) => isCallable(definition) || isType(definition));
    const fields = call && rulesOf(type.path).fieldsAreNotCallable
      ? []
      : inside?.file.fields(type.definition, name) ?? [];
    const found = call ? fittingOverloads(resolver, own, call.items.length) : own;
    // A field whose value is a function is also a method, unless its annotation says more.
    const isMethod = inside?.file.rules.computedTypes ? !fields.some(({ type }) => type) : call || fields.length === 0;
    if (found.length > 0 && isMethod) {
      const methods = await withOverrides(context, self.type, found);
      return methods && { kind: "named", resolution: { kind: "defined", found: methods, proof: "type" }, self };
    }
    if (fields.length > 0) {
      const value = await inference.valueOfTypings(inside!, fields);
      return fields.some(({ type }) => type) ? value : withLaterValues(context, { name, home: self.type }, value);
    }
    const underlying = await underlyingOf(context, type === self.type ? self : instanceOf(type));
    const member = underlying && await memberValue(deeper(context), underlying, name, call);
    if (member) return member;
  }
  // An embedded type is also a field with the name of that type.
  const embedded = rulesOf(self.type.path).staticDispatch && lineage.find(({ definition }) => definition.name === name);
  if (embedded) return instanceOf(embedded);
  if (context.file.rules.copyMethods?.test(name)) return { kind: "signature", parameters: [], result: known(self) };
  const inherited = rulesOf(self.type.path).typing?.baseFields?.find(([, field]) => field === name);
  if (inherited) return await (await typeArgumentsOfBase(context, self, inherited[0]))?.[inherited[2]]?.();
  // The members of a generic base may give its type arguments.
  const isGeneric = (type: DefinitionSite) =>
    type.definition.bases !== undefined && /[<[]/.test(nameLineOf(resolver.snapshot, type));
  const isOutside = !lineage.some(isGeneric) && await inheritsFromOutside(resolver, self.type);
  if (!isOutside) return undefined;
  for (const type of lineage) if (await mayAddMember(context, type, name)) return undefined;
  return { kind: "externalMember", owner: external(), name };
}

/** Whether a type may have a member that its body does not show: one in another part of it, or a generated getter. */
async function mayAddMember(context: Context, type: DefinitionSite, name: string): Promise<boolean> {
  const field = /^get\p{Lu}/u.test(name) ? name[3]!.toLowerCase() + name.slice(4) : name;
  if ((await contextInside(context, type))?.file.fields(type.definition, field).length) return true;
  if (!rulesOf(type.path).openTypes) return false;
  const namesakes = await context.resolver.definitions(type.path, name);
  return namesakes.some(({ definition }) => ownerNameOf(definition) === type.definition.name);
}

/** The context of a record or an object, for the receiver that is being worked out now. */
function resumed(inner: Context, { depth, work }: Context): Context {
  return { ...inner, depth: depth + 1, work };
}

/** Whether a program may have added this member to an object of the platform, such as `document.body`. */
function mayBeAddedToGlobal({ globals, platformMembers }: TypingRules, owner: string, name: string): boolean {
  const [root = ""] = owner.split(".");
  const isObject = /^[a-z]/.test(root) && globals?.test(root) === true && !owner.endsWith(".env");
  return isObject && platformMembers?.test(name) === false;
}

export async function memberValue(
  context: Context,
  owner: Value,
  name: string,
  call?: CallStep,
): Promise<Value | undefined> {
  if (context.depth > MAX_DEPTH) return undefined;
  const { inference } = context;
  switch (owner.kind) {
    case "instance":
      return memberOfInstance(context, owner, name, call);
    case "external":
      return { kind: "externalMember", owner, name };
    case "dictionary":
      return owner.element();
    case "record": {
      const fields = owner.context.file.recordFields(owner.stretch[0], name);
      return inference.valueOfTypings(resumed(owner.context, context), fields);
    }
    case "object": {
      // An item without a key, such as `...others`, may replace any property before it.
      const properties = owner.items.map((item) => readProperty(owner.context.file.text, item));
      const last = properties.findLast(({ key }) => key === name || key === undefined);
      if (last?.key !== name) return undefined;
      const value = await inference.valueOfExpression(resumed(owner.context, context), last.value);
      const { path, outline } = owner.context.file;
      const definition = outline.definitions[owner.context.owner];
      const home = definition ? { path, outline, definition } : { path };
      return withLaterValues(context, { name, home, literal: owner }, value);
    }
    case "union":
      return acrossUnion(context, owner, async (inner, member) => {
        const value = await memberValue(inner, member, name, call);
        return call ? value : settled(inner, value);
      });
    case "named": {
      const { resolution, fallback } = owner;
      if (resolution.kind === "external" && !call && mayBeAddedToGlobal(context.file.rules, resolution.name, name)) {
        return undefined;
      }
      const member = await memberOf(context.resolver, resolution, name, call ? "called" : "owner");
      if (!member && fallback) return memberValue(context, fallback, name, call);
      const value = await valueOfResolution(context, member);
      const [type] = definedBy(resolution);
      return value?.kind === "named" && type && isType(type.definition) ? { ...value, self: instanceOf(type) } : value;
    }
  }
}

/** Without `call`, it is the result of any call. */
export async function resultOfCall(context: Context, callee: Value, call?: CallStep): Promise<Value | undefined> {
  if (context.depth > MAX_DEPTH) return undefined;
  if (callee.kind === "externalMember") return resultOfExternal(context, callee, call ?? NO_ARGUMENTS);
  if (callee.kind === "union" && callee.members.some(({ kind }) => kind === "externalMember" || kind === "named")) {
    return acrossUnion(context, callee, (inner, member) => resultOfCall(inner, member, call));
  }
  if (callee.kind === "named") {
    const { resolution, self } = callee;
    if (resolution.kind === "module") return undefined;
    if (resolution.kind === "external") {
      const step = call ?? NO_ARGUMENTS;
      return resultOfExternalFunction(context, resolution.name, step, lazyExpressions(context, step.items));
    }
    const type = resolution.found.find(definesType);
    const { factoryMethod } = context.file.rules;
    const factory = type && factoryMethod && await memberOf(context.resolver, resolution, factoryMethod, "called");
    const made = factory && await resultOfCall(deeper(context), { kind: "named", resolution: factory }, call);
    // A class that has such a method itself is still constructed by its name.
    if (made) return oneOf([made, instanceOf(type, lazyTypes(context, call?.typeArguments ?? []))]);
    if (type) return instanceOf(type, lazyTypes(context, call?.typeArguments ?? []));
    if (self && resolution.found[0]!.definition.name === self.type.definition.name) return self;
  }
  return oneOf(await allKnown(await fittingSignatures(context, callee, call), ({ result }) => result()));
}

function isGetter({ resolver }: Context, { path, definition: { startLine, nameLine } }: DefinitionSite): boolean {
  const header = resolver.snapshot.source(path).lines(startLine, nameLine).join("\n");
  return rulesOf(path).typing?.getters?.test(header) ?? false;
}

/** A member that is used without a call is a field, or a method that stands for its result as a getter does. */
export async function settled(context: Context, value: Value | undefined): Promise<Value | undefined> {
  if (value?.kind === "externalMember") return resultOfExternal(context, value);
  if (value?.kind !== "named" || value.resolution.kind !== "defined" || value.resolution.proof !== "type") return value;
  const getters = value.resolution.found.filter((site) => isGetter(context, site));
  if (getters.length === 0) return value;
  return oneOf(await allKnown(getters, async (site) => (await signatureOf(context, site, value.self)).result()));
}

/** The value of a member that is not called. */
export async function fieldOf(context: Context, owner: Value, name: string): Promise<Value | undefined> {
  return settled(context, await memberValue(context, owner, name));
}
