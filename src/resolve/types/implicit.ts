/** Interfaces that a type implements by having their methods, without naming them. */
import { rulesOf } from "../../languages/table.ts";
import { occurrences } from "../files/word_search.ts";
import { basesOf, lineageOf, membersOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { definesCallable, type DefinitionSite, definitionsOfFile, keyOf, nameLineOf } from "../symbols.ts";

/** Whether a relation is proved, or only the names fit. */
export type Certainty = "resolved" | "name";

const MAX_SIGNATURE_CHARS = 2000;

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

async function fitOfSignature(
  resolver: Resolver,
  method: DefinitionSite,
  required: DefinitionSite,
): Promise<Certainty | undefined> {
  const [has, wants] = [await signatureTypesOf(resolver, method), await signatureTypesOf(resolver, required)];
  if (has.length !== wants.length) return undefined;
  let certainty: Certainty = "resolved";
  for (const [i, type] of has.entries()) {
    if (type === wants[i]) continue;
    if (!await mayBeOtherType(resolver, required, `${type} ${wants[i]}`)) return undefined;
    certainty = "name";
  }
  return certainty;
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
    let certainty: Certainty = isComplete ? "resolved" : "name";
    for (const required of methods) {
      const members = await membersOf(resolver, type, required.definition.name);
      const method = members.find(definesCallable);
      const fit = method && await fitOfSignature(resolver, method, required);
      if (!fit) return undefined;
      if (fit === "name") certainty = fit;
    }
    return certainty;
  });
}
