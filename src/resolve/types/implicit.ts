/** Interfaces that a type implements by having their methods, without naming them. */
import { rulesOf } from "../../languages/table.ts";
import type { ImplicitInterfaces } from "../../languages/rules.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { parentOf } from "../../workspace/paths.ts";
import { escaped } from "../../workspace/text.ts";
import { occurrences } from "../files/word_search.ts";
import { basesOf, lineageOf, membersOf, resolveDottedName } from "../names/scope.ts";
import { definedBy, type OutsideInterface, type Resolution, type Resolver } from "../resolver.ts";
import {
  definesCallable,
  definesType,
  type DefinitionSite,
  definitionsOfFile,
  keyOf,
  nameLineOf,
  ownerNameOf,
  partsOf,
} from "../symbols.ts";

/** Whether a relation is proved, or only the names fit. */
export type Certainty = "resolved" | "name";

const MAX_SIGNATURE_CHARS = 2000;
/** Marks the packages of the repository in a qualified type. */
const OWN_PACKAGE = "~/";

/** The name of a type in a signature, with its package if that is written. */
const TYPE_NAME = /[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+)?/gu;

function interfaceRulesOf({ path }: DefinitionSite): Promise<ImplicitInterfaces> {
  return rulesOf(path).implicitInterfaces!();
}

function resolveTypeName(resolver: Resolver, site: DefinitionSite, name: string): Promise<Resolution | undefined> {
  return resolver.remember(
    `type in signature ${site.path}\n${name}`,
    () => resolveDottedName(resolver, { ...site, scopes: [] }, partsOf(name), "owner"),
  );
}

/** The full names of the outside types that a type embeds, itself or through others. */
export async function outsideBasesOf(resolver: Resolver, type: DefinitionSite): Promise<string[]> {
  return flatMapInTurn(
    await lineageOf(resolver, type),
    (one) =>
      flatMapInTurn(one.definition.bases ?? [], async (base) => {
        const resolution = await resolveTypeName(resolver, one, base);
        return resolution?.kind === "defined" ? [] : [resolution?.name ?? base];
      }),
  );
}

export async function isImplicitInterface({ snapshot }: Resolver, site: DefinitionSite): Promise<boolean> {
  const rules = site.definition.kind === "type" ? await rulesOf(site.path).implicitInterfaces?.() : undefined;
  return rules?.isInterface(nameLineOf(snapshot, site)) ?? false;
}

/**
 * The methods of an interface, with those of the interfaces that it embeds. The list is not complete if one of those is
 * outside the repository.
 */
export function requiredMethodsOf(
  resolver: Resolver,
  type: DefinitionSite,
): Promise<{ methods: DefinitionSite[]; isComplete: boolean }> {
  return resolver.remember(`required ${keyOf(type)}`, async () => {
    const methods: DefinitionSite[] = [];
    let isComplete = true;
    for (const one of await lineageOf(resolver, type)) {
      const isOwn = ({ outline, definition }: DefinitionSite) =>
        outline.definitions[definition.parent] === one.definition;
      methods.push(...definitionsOfFile(one).filter(isOwn).filter(definesCallable));
      isComplete &&= (await basesOf(resolver, one)).length >= (one.definition.bases?.length ?? 0);
    }
    return { methods, isComplete };
  });
}

async function signatureTypesOf({ snapshot }: Resolver, { path, definition }: DefinitionSite): Promise<string[]> {
  const { name, nameLine, endLine } = definition;
  const source = snapshot.source(path);
  let text = "";
  for (let line = nameLine; line <= endLine && text.length < MAX_SIGNATURE_CHARS; line++) {
    text += `${source.line(line)}\n`;
  }
  const start = occurrences(text, name).find((at) => text[at + name.length] === "(") ?? 0;
  return (await rulesOf(path).implicitInterfaces!()).typesOf(text.slice(start + name.length, MAX_SIGNATURE_CHARS));
}

/** Whether a type in a method's signature may stand for another: it holds a type parameter or an alias. */
async function mayBeOtherType(resolver: Resolver, method: DefinitionSite, written: string): Promise<boolean> {
  for (const name of written.match(/\p{Lu}[\p{L}\p{N}_]*/gu) ?? []) {
    if (name.length === 1) return true;
    const isAlias = (type: DefinitionSite) => nameLineOf(resolver.snapshot, type).includes(`${name} = `);
    if ((await resolver.types(method.path, name)).some(isAlias)) return true;
  }
  return false;
}

/** The same types as `signatureTypesOf`, with each package written in one way, however its file imports it. */
function qualifiedTypesOf(resolver: Resolver, method: DefinitionSite): Promise<string[]> {
  return resolver.remember(`qualified types ${keyOf(method)}`, async () => {
    const types = await signatureTypesOf(resolver, method);
    const qualified = new Map<string, string>();
    for (const name of types.flatMap((type) => type.match(TYPE_NAME) ?? [])) {
      const isBuiltIn = rulesOf(method.path).typing?.primitives?.test(name);
      const resolution = isBuiltIn ? undefined : await resolveTypeName(resolver, method, name);
      const [type] = definedBy(resolution).filter(definesType);
      if (type) qualified.set(name, `${OWN_PACKAGE}${parentOf(type.path)}.${type.definition.name}`);
      else if (resolution?.kind === "external") qualified.set(name, resolution.name);
    }
    return types.map((type) => type.replace(TYPE_NAME, (name) => qualified.get(name) ?? name));
  });
}

async function fitOfSignature(
  resolver: Resolver,
  method: DefinitionSite,
  required: DefinitionSite,
): Promise<Certainty | undefined> {
  const { isExported } = await interfaceRulesOf(method);
  if (!isExported(method.definition.name) && parentOf(method.path) !== parentOf(required.path)) return undefined;
  const [has, wants] = [await qualifiedTypesOf(resolver, method), await qualifiedTypesOf(resolver, required)];
  if (has.length !== wants.length) return undefined;
  let certainty: Certainty = "resolved";
  for (const [i, type] of has.entries()) {
    if (type === wants[i]) continue;
    if (!await mayBeOtherType(resolver, required, `${type} ${wants[i]}`)) return undefined;
    certainty = "name";
  }
  return certainty;
}

/** Whether a type has methods with these names, or may get them from an outside type that it embeds. */
async function mayHaveMethods(resolver: Resolver, type: DefinitionSite, names: string[]): Promise<boolean> {
  const { interfacesOf } = await interfaceRulesOf(type);
  for (const name of names) {
    if ((await membersOf(resolver, type, name)).some(definesCallable)) continue;
    const embedded = (await outsideBasesOf(resolver, type)).map((origin) => interfacesOf(origin).flat());
    if (!embedded.some((methods) => methods.length === 0 || methods.includes(name))) return false;
  }
  return true;
}

/** A method that a type does not define may come from an outside type that it embeds, unless it names one of our types. */
async function fitOfEmbedded(
  resolver: Resolver,
  type: DefinitionSite,
  required: DefinitionSite,
): Promise<Certainty | undefined> {
  const { name } = required.definition;
  const mayHaveIt = await mayHaveMethods(resolver, type, [name]) &&
    await mayImplementOutside(resolver, required, type, { name: "", methods: [] });
  return mayHaveIt ? "name" : undefined;
}

/**
 * Whether a call through an outside interface may run `method` of `owner`. Such an
 * interface cannot name the repository's types or its unexported methods.
 */
export async function mayImplementOutside(
  resolver: Resolver,
  method: DefinitionSite,
  owner: DefinitionSite,
  { name, methods, library }: OutsideInterface,
  argumentCount?: number,
): Promise<boolean> {
  const { isExported, isStandardSignature } = await interfaceRulesOf(method);
  if (!isExported(method.definition.name)) return false;
  const isStandard = !library && methods.length > 0;
  if (isStandard && !isStandardSignature(method.definition.name, await signatureTypesOf(resolver, method))) {
    return false;
  }
  const types = await qualifiedTypesOf(resolver, method);
  const parameters = types.slice(0, types.indexOf("->"));
  // One argument may be a call that gives several values.
  const takesArguments = argumentCount === undefined || argumentCount === parameters.length ||
    parameters.at(-1)?.startsWith("...") || (argumentCount === 1 && parameters.length > 1 && !library);
  if (!takesArguments || types.some((type) => type.includes(OWN_PACKAGE))) return false;
  // What a library's function gives is taken for its own value, unless the type was written for that library.
  const named = library && name === "" ? [...types, ...await outsideBasesOf(resolver, owner)] : undefined;
  if (named && !named.some((type) => type.includes(library!))) return false;
  return mayHaveMethods(resolver, owner, methods);
}

/** Whether a type, or one that it embeds, embeds a pointer to the type with this name. */
export async function embedsPointerTo(resolver: Resolver, type: DefinitionSite, name: string): Promise<boolean> {
  const field = new RegExp(String.raw`(?:^|[{;])\s*\*(?:\w+\.)?${escaped(name)}\b`);
  return (await lineageOf(resolver, type)).some(({ path, definition }) =>
    resolver.snapshot.source(path).lines(definition.nameLine, definition.endLine).some((line) => field.test(line))
  );
}

/** Whether only a pointer to a type implements an interface, since one of the methods has a pointer receiver. */
export async function needsPointer(resolver: Resolver, type: DefinitionSite, base: DefinitionSite): Promise<boolean> {
  const { hasPointerReceiver } = await interfaceRulesOf(type);
  const { snapshot } = resolver;
  for (const required of (await requiredMethodsOf(resolver, base)).methods) {
    const method = (await membersOf(resolver, type, required.definition.name)).find(definesCallable);
    if (!method || !hasPointerReceiver(nameLineOf(snapshot, method))) continue;
    if (!await embedsPointerTo(resolver, type, ownerNameOf(method.definition)!)) return true;
  }
  return false;
}

/** Whether a type has all the methods of an interface, as its own or through what it embeds. */
export function implementsImplicitly(
  resolver: Resolver,
  type: DefinitionSite,
  base: DefinitionSite,
): Promise<Certainty | undefined> {
  return resolver.remember(`implements ${keyOf(type)}\n${keyOf(base)}`, async () => {
    if (rulesOf(type.path).family !== rulesOf(base.path).family) return undefined;
    if (keyOf(type) === keyOf(base) || !await isImplicitInterface(resolver, base)) return undefined;
    const { methods, isComplete } = await requiredMethodsOf(resolver, base);
    if (methods.length === 0) return undefined;
    const { interfacesOf } = await interfaceRulesOf(base);
    const outside = isComplete ? [] : await outsideBasesOf(resolver, base);
    if (!await mayHaveMethods(resolver, type, outside.flatMap((name) => interfacesOf(name).flat()))) {
      return undefined;
    }
    let certainty: Certainty = isComplete ? "resolved" : "name";
    for (const required of methods) {
      const members = await membersOf(resolver, type, required.definition.name);
      const method = members.find(definesCallable);
      const fit = method
        ? await fitOfSignature(resolver, method, required)
        : await fitOfEmbedded(resolver, type, required);
      if (!fit) return undefined;
      if (fit === "name") certainty = fit;
    }
    return certainty;
  });
}
