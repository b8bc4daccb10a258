/** Resolves the member in `x.name` through the written type of `x`, whether it is called or not. */
import type { Stretch, Typing } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { holdsWord } from "../files/word_search.ts";
import { ancestorsOf, lineageOf, ownMembers } from "../names/scope.ts";
import type { Resolution, Resolver, TypedMember } from "../resolver.ts";
import { definitionAt, type DefinitionSite, distinct, isCallable, namedIn } from "../symbols.ts";
import { hasUnknownBase, inheritsFromOutside, unwrapped } from "./containers.ts";
import { readProperty, receiverBefore } from "./expressions.ts";
import { INFERENCE, valueOfExpression, valueOfTyping } from "./infer.ts";
import { embeddedInterfaces, interfacesOfValue, methodsCalledOn } from "./outside_interfaces.ts";
import { fittingOverloads } from "./overloads.ts";
import { contextInside, flattened, underlyingOf } from "./type_names.ts";
import { typedFile } from "./typed_file.ts";
import {
  type Context,
  deeper,
  type External,
  external,
  type Instance,
  MAX_DEPTH,
  MAX_WORK,
  type Union,
  type Value,
} from "./values.ts";

/** A place in a file. `owner` is the index of the innermost definition around it; the default goes by its line. */
export interface Offset {
  path: string;
  at: number;
  owner?: number;
}

/** Undefined for a file whose language has no typings. */
export async function contextAt(resolver: Resolver, { path, at, owner }: Offset): Promise<Context | undefined> {
  const file = await typedFile(resolver, path);
  if (!file) return undefined;
  owner ??= file.outline.definitions.indexOf(definitionAt(file.outline, resolver.snapshot.source(path).lineAt(at))!);
  return { resolver, inference: INFERENCE, file, owner, depth: 0, work: { left: MAX_WORK } };
}

/** A member that is looked for. */
export interface Wanted {
  name: string;
  /** It is read or written, in a language where that cannot mean a method. */
  isField?: boolean;
  /** Narrows the overloads of a method that is called. */
  argumentCount?: number;
}

/** The members of the nearest type in `type`'s lineage that has any that fit. */
export async function fittingMembers(
  resolver: Resolver,
  type: DefinitionSite,
  wanted: Wanted,
): Promise<DefinitionSite[]> {
  const fittingIn = async (owner: DefinitionSite) => {
    const own = await ownMembers(resolver, owner, wanted.name, wanted.isField ? "owner" : "called");
    return wanted.isField
      ? own.filter(({ definition }) => !isCallable(definition))
      : fittingOverloads(resolver, own, wanted.argumentCount);
  };
  let found = await fittingIn(type);
  for (const ancestor of found.length > 0 ? [] : await ancestorsOf(resolver, type)) {
    if (found.length === 0) found = await fittingIn(ancestor);
  }
  // A call that fits no overload may not yet have been updated after a change to the method.
  const isMisfit = found.length === 0 && wanted.argumentCount !== undefined;
  return isMisfit ? fittingMembers(resolver, type, { name: wanted.name }) : found;
}

/** The type is known, and has no such member. */
const ABSENT = "absent";
type Lookup = TypedMember | typeof ABSENT | undefined;

function fromOutside(name: string): TypedMember {
  return { types: [], externalTypes: [name], found: [] };
}

async function memberInExternal(context: Context, value: External, wanted: Wanted): Promise<TypedMember> {
  return { ...fromOutside(value.name), outsideInterfaces: await interfacesOfValue(context, value, wanted.name) };
}

async function memberInUnion(context: Context, union: Union, wanted: Wanted): Promise<Lookup> {
  const { members, isUncertain, isIntersection, isIncomplete } = await flattened(context, union);
  const lookups = await mapInTurn(members, (member) => memberIn(deeper(context), member, wanted));
  const all = lookups.filter((lookup) => typeof lookup === "object");
  const isDeclared = all.some(({ found, isField }) => found.length > 0 || isField);
  const hasUnknown = isIncomplete || lookups.includes(undefined);
  // What is joined to a list or a string is only there to tell it from other lists and strings.
  const isBranded = members.some((one) => one.kind === "external" && (one.holds || one.isClosed));
  if (hasUnknown && !(isIntersection && (isDeclared || isBranded))) return undefined;
  // A test may have narrowed the value to a subtype of one that lacks the member.
  const mayBeNarrowed = all.length < lookups.length && !isIntersection && !isUncertain;
  if (all.length === 0 || (mayBeNarrowed && !isDeclared)) return ABSENT;
  const found = distinct(all.flatMap(({ found }) => found));
  const isSameInAll = all.every((one) => one.found.length === found.length);
  return {
    types: distinct(all.flatMap(({ types }) => types)),
    externalTypes: [...new Set(all.flatMap(({ externalTypes }) => externalTypes))],
    found,
    outsideInterfaces: all.flatMap(({ outsideInterfaces = [] }) => outsideInterfaces),
    isField: all.some(({ isField }) => isField),
    isAnonymous: all.some(({ isAnonymous }) => isAnonymous),
    isUncertain: (isUncertain && !isSameInAll) || all.some(({ isUncertain }) => isUncertain),
  };
}

/** The declarations of a field in a type or in one of its bases, and the text of the file that has them. */
async function fieldsIn(context: Context, self: Instance, name: string): Promise<[Typing[], string]> {
  for (const type of await lineageOf(context.resolver, self.type)) {
    const file = (await contextInside(context, type))?.file;
    const fields = file?.fields(type.definition, name) ?? [];
    if (fields.length > 0) return [fields, file!.text];
  }
  return [[], ""];
}

async function memberInInstance(context: Context, self: Instance, wanted: Wanted): Promise<Lookup> {
  const { resolver, file } = context;
  const types = [self.type];
  const found = await fittingMembers(resolver, self.type, wanted);
  const typed = { types, externalTypes: [], found };
  if (found.some(({ definition }) => definition.kind !== "variable") || (found.length > 0 && wanted.isField)) {
    return typed;
  }
  const [fields, text] = file.rules.computedTypes ? await fieldsIn(context, self, wanted.name) : [[], ""];
  // As in `this.save = disk.save.bind(disk)`.
  const isForwarded = fields.some(({ value }) => value && text.slice(...value).includes(`.${wanted.name}`));
  if (fields.length > 0 && !isForwarded) return { ...typed, isField: true };
  if (found.length > 0) return typed;
  const underlying = await underlyingOf(context, self);
  if (underlying) {
    const member = await memberIn(deeper(context), underlying, wanted);
    return underlying.kind === "record" && typeof member === "object" ? { ...typed, isField: true } : member;
  }
  if (file.rules.rootMembers?.test(wanted.name) || await inheritsFromOutside(resolver, self.type)) {
    return { ...typed, outsideInterfaces: await embeddedInterfaces(context, self.type, wanted.name) };
  }
  const isComplete = fields.length === 0 && !await hasUnknownBase(resolver, self.type) &&
    !(await contextInside(context, self.type))?.file.ownedBy(self.type.definition, "alias").length;
  return isComplete ? ABSENT : undefined;
}

/** The methods with this name that are defined in a stretch, which is an object literal or an anonymous class. */
function methodsIn({ resolver, file }: Context, [start, end]: Stretch, name: string): TypedMember | undefined {
  const source = resolver.snapshot.source(file.path);
  const [first, last] = [source.lineAt(start), source.lineAt(end - 1)];
  const found = namedIn(file.path, file.outline, name).filter(({ definition: { kind, nameLine } }) =>
    kind === "method" && first <= nameLine && nameLine <= last
  );
  const isThere = found.length === 1 && holdsWord(file.text.slice(start, end), name);
  return isThere ? { types: [], externalTypes: [], found } : undefined;
}

async function memberIn(context: Context, value: Value, wanted: Wanted): Promise<Lookup> {
  if (context.depth > MAX_DEPTH) return undefined;
  switch (value.kind) {
    case "external":
      return memberInExternal(context, value, wanted);
    case "tuple":
      return context.file.rules.computedTypes && fromOutside("Array");
    case "signature":
      return ABSENT;
    case "named":
      return value.resolution.kind === "external"
        ? memberInExternal(context, external(value.resolution.name), wanted)
        : undefined;
    case "union":
      return await memberInUnion(context, value, wanted);
    case "instance":
      return memberInInstance(context, value, wanted);
    case "record":
      if (!context.file.rules.computedTypes) return undefined;
      return holdsWord(value.context.file.text.slice(...value.stretch), wanted.name)
        ? { types: [], externalTypes: [], found: [], isField: true, isAnonymous: true }
        : ABSENT;
    case "object": {
      const item = value.items.findLast((item) => readProperty(value.context.file.text, item).key === wanted.name);
      return item && methodsIn(value.context, item, wanted.name);
    }
  }
}

function resolutionOf(typed: Lookup, name: string): Resolution | undefined {
  if (typeof typed !== "object") return undefined;
  if (typed.found.length > 0) return { kind: "defined", found: typed.found, proof: "type", typed };
  const owner = typed.types[0]?.definition.name ?? typed.externalTypes[0];
  return { kind: "external", name: owner ? `${owner}.${name}` : name, typed };
}

/** Resolves the member that a variable was taken from, as in `const { save } = disk`. */
export async function resolveDetachedMember(context: Context, typing: Typing): Promise<Resolution | undefined> {
  const { name, parts = [] } = typing;
  const owner = await valueOfTyping(context, { ...typing, parts: parts.slice(0, -1) });
  return owner && resolutionOf(await memberIn(context, owner, { name }), name);
}

/**
 * Resolves the member whose name starts at `offset`, after a receiver. Undefined if there is no receiver, or if the source
 * does not show its type.
 */
export async function resolveMemberAt(
  resolver: Resolver,
  offset: Offset,
  wanted: Wanted,
): Promise<Resolution | undefined> {
  const context = await contextAt(resolver, offset);
  const stretch = context && receiverBefore(context.file.text, offset.at, context.file.rules);
  if (!stretch) return undefined;
  const isAnonymousClass = context.file.text.startsWith("new ", stretch[0]) &&
    context.file.text[stretch[1] - 1] === "}";
  const own = isAnonymousClass && methodsIn(context, stretch, wanted.name);
  if (own) return resolutionOf(own, wanted.name);
  let receiver = await valueOfExpression(context, stretch);
  if (receiver && context.file.text.endsWith("->", offset.at)) receiver = await unwrapped(context, receiver);
  const typed = receiver && await memberIn(context, receiver, wanted);
  const [outside] = typeof typed === "object" ? typed.outsideInterfaces ?? [] : [];
  if (outside?.library && outside.name !== "" && receiver?.kind === "external") {
    outside.methods = await methodsCalledOn(context, stretch, receiver);
  }
  return resolutionOf(typed, wanted.name);
}
