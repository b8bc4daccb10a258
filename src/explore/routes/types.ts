/** Questions about a type: its members, what derives from it, and what overrides one of its methods. */
import { citeDefinition, citeOutlineEntry } from "../../operations/citations.ts";
import { definitionRank } from "../../resolve/definitions/find.ts";
import { findSubject } from "../../resolve/definitions/subject.ts";
import { roleRank } from "../../resolve/files/order.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type DefinitionSite, isType, namedIn } from "../../resolve/symbols.ts";
import { allMembersOf, isMemberOf, subtypesOf } from "../../resolve/types/hierarchy.ts";
import type { Intent } from "../forms.ts";
import { outline } from "./outline.ts";
import { citedCount, type Route } from "./route.ts";
import { definition, qualifiedName, uses } from "./symbol.ts";

/** The definitions of the subject that rank as high as its best one. */
async function bestDefinitionsOf(resolver: Resolver, intent: Intent): Promise<DefinitionSite[]> {
  const { definitions: found } = await findSubject(resolver, qualifiedName(intent));
  return found.filter((one) => definitionRank(resolver.snapshot, one) === definitionRank(resolver.snapshot, found[0]!));
}

/** What a file, a folder or a type holds. */
export const contents: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const ofFile = await outline(resolver, intent, options);
  if (ofFile) return ofFile;
  const types = (await bestDefinitionsOf(resolver, intent)).filter((one) => isType(one.definition));
  const all: DefinitionSite[] = [];
  for (const type of types) all.push(type, ...await allMembersOf(resolver, type));
  const results = all.slice(0, citedCount(options))
    .map((one) => citeOutlineEntry(snapshot, one, one.definition.kind));
  return { results, total: all.length, notes: resolver.budget.takeNotes() };
};

/** The methods of a subtype that have the same name as `method`. */
function overridesIn(type: DefinitionSite, method: DefinitionSite): DefinitionSite[] {
  return namedIn(type.path, type.outline, method.definition.name).filter((one) => isMemberOf(one, type));
}

export const subtypes: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const meant = await bestDefinitionsOf(resolver, intent);
  const method = meant.length === 1 && meant[0]!.definition.kind === "method" ? meant[0] : undefined;
  const owner = method?.outline.definitions[method.definition.parent];
  const types = owner ? [{ ...method!, definition: owner }] : meant.filter((one) => isType(one.definition));
  // A base from a library has no definition here, but its subtypes name it.
  if (meant.length === 0) return uses(resolver, intent, options);
  if (types.length === 0) return definition(resolver, intent, options);

  const derived = await subtypesOf(resolver, types);
  const all = derived.subtypes.flatMap(({ found, base, isResolved }) => {
    const reason = `${owner ? "overrides it" : `extends ${base.definition.name}`}${isResolved ? "" : ", by name"}`;
    return (owner ? overridesIn(found, method!) : [found]).map((one) => ({ one, reason }));
  }).sort((a, b) => roleRank(snapshot, a.one.path) - roleRank(snapshot, b.one.path));
  const notes = [...derived.notes, ...resolver.budget.takeNotes()];
  if (all.length === 0) {
    // A Go type implements an interface without naming it, and a Rust type does so in a separate block, so the uses are
    // listed.
    const used = await uses(resolver, intent, options);
    const none = `no type declares ${types[0]!.definition.name} as a base${owner ? " and overrides it" : ""}`;
    return { results: [], ...used, notes: [none, ...notes, ...used?.notes ?? []] };
  }
  const results = all.slice(0, citedCount(options)).map(({ one, reason }) => citeDefinition(snapshot, one, { reason }));
  return { results, total: all.length, notes };
};
