/** Resolves the member in `x.name` through the written type of `x`, whether it is called or not. */
import { ancestorsOf, ownMembers } from "../names/scope.ts";
import type { Resolution, Resolver, TypedMember } from "../resolver.ts";
import { definitionAt, type DefinitionSite, distinct, isCallable } from "../symbols.ts";
import { inheritsFromOutside, unwrapped } from "./containers.ts";
import { receiverBefore } from "./expressions.ts";
import { valueOfExpression } from "./infer.ts";
import { fittingOverloads } from "./overloads.ts";
import { underlyingOf } from "./type_names.ts";
import { typedFile } from "./typed_file.ts";
import { allKnown, type Context, deeper, MAX_DEPTH, MAX_WORK, type Value } from "./values.ts";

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
  return { resolver, file, owner, depth: 0, work: { left: MAX_WORK } };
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

async function memberIn(context: Context, value: Value, wanted: Wanted): Promise<TypedMember | undefined> {
  const { resolver } = context;
  if (context.depth > MAX_DEPTH) return undefined;
  if (value.kind === "external") return { types: [], externalTypes: [value.name], found: [] };
  if (value.kind === "named" && value.resolution.kind === "external") {
    return { types: [], externalTypes: [value.resolution.name], found: [] };
  }
  if (value.kind === "union") {
    const all = await allKnown(value.members, (alternative) => memberIn(deeper(context), alternative, wanted));
    return all && {
      types: all.flatMap(({ types }) => types),
      externalTypes: all.flatMap(({ externalTypes }) => externalTypes),
      found: distinct(all.flatMap(({ found }) => found)),
    };
  }
  if (value.kind !== "instance") return undefined;
  const types = [value.type];
  const found = await fittingMembers(resolver, value.type, wanted);
  if (found.length > 0) return { types, externalTypes: [], found };
  const underlying = await underlyingOf(context, value);
  if (underlying && underlying.kind !== "record") return memberIn(deeper(context), underlying, wanted);
  const isOutside = context.file.rules.rootMembers?.test(wanted.name) ||
    await inheritsFromOutside(resolver, value.type);
  return isOutside ? { types, externalTypes: [], found: [] } : undefined;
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
  let receiver = stretch && await valueOfExpression(context, stretch);
  if (receiver && context!.file.text.endsWith("->", offset.at)) receiver = await unwrapped(context!, receiver);
  const typed = receiver && await memberIn(context!, receiver, wanted);
  if (!typed) return undefined;
  if (typed.found.length > 0) return { kind: "defined", found: typed.found, proof: "type", typed };
  const owner = typed.types[0]?.definition.name ?? typed.externalTypes[0];
  return { kind: "external", name: owner ? `${owner}.${wanted.name}` : wanted.name, typed };
}
