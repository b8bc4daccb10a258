/** Whether a call that names one method may run another, through an interface, a base or an extension. */
import { rulesOf } from "../../languages/table.ts";
import { inherits, lineageOf, membersOf, positionOf, typeAround } from "../names/scope.ts";
import type { Resolver, TypedMember } from "../resolver.ts";
import { type DefinitionSite, isCallable, isSameSite, isType, keyOf, partsOf } from "../symbols.ts";
import { overrideRelation, subtypesOf } from "./hierarchy.ts";
import { hasUnknownBase } from "./containers.ts";
import { isExtension } from "./extensions.ts";
import { typedFile } from "./typed_file.ts";
import { implementsImplicitly, mayImplementOutside } from "./implicit.ts";
import { fittingOverloads, parametersOf } from "./overloads.ts";

/** The named type that a method belongs to. Undefined for a function, or a method of an anonymous class or object. */
export async function ownerOf(resolver: Resolver, method: DefinitionSite): Promise<DefinitionSite | undefined> {
  const owner = method.definition.kind === "method" ? await typeAround(resolver, positionOf(method)) : undefined;
  return owner && isType(owner.definition) ? owner : undefined;
}

/** Whether a type has each member that an interface requires. */
async function hasMembersOf(resolver: Resolver, type: DefinitionSite, wanted: DefinitionSite): Promise<boolean> {
  // What a type inherits from outside is not known, so then only the methods of the repository are compared.
  const comparesFields = rulesOf(type.path).typing?.computedTypes && !await hasUnknownBase(resolver, type);
  const has = async (name: string) => {
    if ((await membersOf(resolver, type, name)).length > 0) return true;
    for (const { path, definition } of await lineageOf(resolver, type)) {
      if ((await typedFile(resolver, path))?.fields(definition, name).length) return true;
    }
    return false;
  };
  for (const { path, outline, definition } of await lineageOf(resolver, wanted)) {
    const methods = outline.definitions.filter((one) =>
      one.kind === "method" && outline.definitions[one.parent] === definition
    );
    const fields = comparesFields ? (await typedFile(resolver, path))?.ownedBy(definition, "field") ?? [] : [];
    const source = resolver.snapshot.source(path);
    const required = [
      ...methods.filter(({ name, nameLine }) => !source.line(nameLine)?.includes(`${name}?`)),
      ...fields.filter(({ name, start }) => source.text[start + name.length] !== "?"),
    ];
    for (const { name } of required) if (!await has(name)) return false;
  }
  return true;
}

/** Whether a value that is declared with `declared` can be of the type `actual`. */
function mayHold(resolver: Resolver, declared: DefinitionSite, actual: DefinitionSite): Promise<boolean> {
  return resolver.remember(`may hold ${keyOf(declared)}\n${keyOf(actual)}`, async () => {
    const { typing, staticDispatch } = rulesOf(declared.path);
    if (staticDispatch) return await implementsImplicitly(resolver, actual, declared) !== undefined;
    if (await inherits(resolver, actual, declared)) return true;
    // Two interfaces with the same members say nothing about each other.
    if (!typing?.isStructural?.(declared.definition) || typing.isStructural(actual.definition)) return false;
    return await hasMembersOf(resolver, actual, declared);
  });
}

/** Whether a value that is declared with `declared` can have `method`, which belongs to `owner`. */
async function mayRun(
  resolver: Resolver,
  declared: DefinitionSite,
  method: DefinitionSite,
  owner: DefinitionSite,
): Promise<boolean> {
  if (await mayHold(resolver, declared, owner)) return true;
  if (declared.definition.kind !== "type" || owner.definition.kind !== "class") return false;
  // A type may implement an interface with a method that it inherits from a type which does not.
  const { subtypes } = await resolver.remember(`heirs ${keyOf(owner)}`, () => subtypesOf(resolver, [owner]));
  for (const { found: heir } of subtypes) {
    if (!await mayHold(resolver, declared, heir)) continue;
    if ((await membersOf(resolver, heir, method.definition.name)).some((one) => isSameSite(one, method))) {
      return true;
    }
  }
  return false;
}

/** The types of a function's parameters, as far as they can be compared as text. */
function parameterTypes(resolver: Resolver, site: DefinitionSite): string | undefined {
  return parametersOf(resolver, site)?.map((one) => one.replace(/\bfinal |\s\w+$|^\w+:/g, "").trim()).join();
}

/** The first of some outside types that may be a base of `owner`, and so have the method that `target` overrides. */
async function outsideBaseAmong(
  resolver: Resolver,
  names: string[],
  target: DefinitionSite,
  owner: DefinitionSite,
): Promise<string | undefined> {
  const { rootType, rootMembers, overrides, primitives, platformBases } = rulesOf(target.path).typing ?? {};
  const { name, startLine, nameLine } = target.definition;
  const lineage = await lineageOf(resolver, owner);
  const bases = lineage.flatMap(({ definition }) => [
    ...definition.kind === "type" ? [definition.name] : [],
    ...definition.bases ?? [],
  ]);
  const named = bases.map((one) => partsOf(one).at(-1)!).find((one) => names.includes(one));
  if (named !== undefined) return named;
  const platformBase = bases.find((one) => platformBases?.test(one));
  if (platformBase && names.some((one) => one === "" || one.endsWith("Element"))) return platformBase;
  if (!overrides?.test(resolver.snapshot.source(target.path).lines(startLine, nameLine).join("\n"))) return undefined;
  if (rootMembers?.test(name)) return names.find((one) => one === rootType);
  // What an outside base extends in turn is not known.
  if (!await hasUnknownBase(resolver, owner)) return undefined;
  return names.find((one) => one !== "" && !primitives?.test(one));
}

/**
 * How a call of a member that is not `target` may still reach it: `through` a method of an interface or a base, or
 * else as an inherited overload or an extension. Undefined if it cannot.
 */
export async function routeTo(
  resolver: Resolver,
  { types, externalTypes, outsideInterfaces = [], found, isField, isAnonymous }: TypedMember,
  target: DefinitionSite,
  argumentCount?: number,
): Promise<{ through?: string } | undefined> {
  const { name, kind } = target.definition;
  const { overloadsInherited, staticDispatch, implementationHeader } = rulesOf(target.path);
  if (
    found.length === 0 && await isExtension(resolver, target)
  ) return {};
  const owner = await ownerOf(resolver, target);
  if (!owner) {
    // An anonymous class or an object literal does not say here what it implements.
    const declared = found.find((one) =>
      one.definition.declaration || !isCallable(one.definition) || overloadsInherited
    );
    if (kind === "method" && declared) return { through: declared.definition.symbol };
    return isField || (kind === "method" && found.length === 0 && overloadsInherited) ? {} : undefined;
  }
  if (isAnonymous && !target.definition.declaration) return {};
  // A struct passes a call on to an interface that it embeds.
  const embedded = staticDispatch && found[0] && await ownerOf(resolver, found[0]);
  for (const type of embedded ? [...types, embedded] : types) {
    if (await mayRun(resolver, type, target, owner)) return { through: `${type.definition.name}.${name}` };
    if (!overloadsInherited || found.length === 0 || !await mayHold(resolver, owner, type)) continue;
    if (fittingOverloads(resolver, [target], argumentCount).length === 0) continue;
    const inherited = parameterTypes(resolver, target);
    if (!found.some((one) => parameterTypes(resolver, one) === inherited)) return {};
  }
  for (const member of implementationHeader ? found : []) {
    if (await overrideRelation(resolver, target, member)) return { through: member.definition.symbol };
  }
  for (const outside of outsideInterfaces) {
    if (!await mayImplementOutside(resolver, target, owner, outside, argumentCount)) continue;
    return outside.name === "" ? {} : { through: `${partsOf(outside.name).at(-1)}.${name}` };
  }
  if (externalTypes.length === 0 || staticDispatch) return undefined;
  const base = await outsideBaseAmong(resolver, externalTypes, target, owner);
  const takesArguments = base !== undefined && fittingOverloads(resolver, [target], argumentCount).length > 0;
  return takesArguments ? { through: `${base}.${name}` } : undefined;
}
