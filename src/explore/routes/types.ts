/** Questions about a type: its members, what derives from it, and what overrides one of its methods. */
import { citeDefinition, citeOutlineEntry } from "../../operations/citations.ts";
import { standingOf } from "../../resolve/definitions/find.ts";
import { findSubject } from "../../resolve/definitions/targets.ts";
import { roleRank } from "../../resolve/files/order.ts";
import type { Linker } from "../../resolve/resolver.ts";
import { type Found, isType, namedIn } from "../../resolve/symbols.ts";
import { allMembersOf, isMemberOf, subtypesOf } from "../../resolve/types/hierarchy.ts";
import type { Form } from "../forms.ts";
import { outline } from "./outline.ts";
import { citedCount, type Route } from "./route.ts";
import { definition, qualifiedName, uses } from "./symbol.ts";

/** The definitions of the subject that stand as high as its best one. */
async function meantBy(linker: Linker, form: Form): Promise<Found[]> {
  const { definitions: found } = await findSubject(linker, qualifiedName(form));
  return found.filter((one) => standingOf(linker.snapshot, one) === standingOf(linker.snapshot, found[0]!));
}

/** What a file, a folder or a type holds. */
export const contents: Route = async (linker, form, options) => {
  const { snapshot } = linker;
  const ofFile = await outline(linker, form, options);
  if (ofFile) return ofFile;
  const types = (await meantBy(linker, form)).filter((one) => isType(one.definition));
  const all: Found[] = [];
  for (const type of types) all.push(type, ...await allMembersOf(linker, type));
  const results = all.slice(0, citedCount(options))
    .map((one) => citeOutlineEntry(snapshot, one, one.definition.kind));
  return { results, total: all.length, notes: linker.budget.takeNotes() };
};

/** The method's namesakes in a subtype. */
function overridesIn(type: Found, method: Found): Found[] {
  return namedIn(type.path, type.outline, method.definition.name).filter((one) => isMemberOf(one, type));
}

export const subtypes: Route = async (linker, form, options) => {
  const { snapshot } = linker;
  const meant = await meantBy(linker, form);
  const method = meant.length === 1 && meant[0]!.definition.kind === "method" ? meant[0] : undefined;
  const owner = method?.outline.definitions[method.definition.parent];
  const types = owner ? [{ ...method!, definition: owner }] : meant.filter((one) => isType(one.definition));
  // A base from a library has no definition here, but its subtypes name it.
  if (meant.length === 0) return uses(linker, form, options);
  if (types.length === 0) return definition(linker, form, options);

  const derived = await subtypesOf(linker, types);
  const all = derived.subtypes.flatMap(({ found, base, isResolved }) => {
    const reason = `${owner ? "overrides it" : `extends ${base.definition.name}`}${isResolved ? "" : ", by name"}`;
    return (owner ? overridesIn(found, method!) : [found]).map((one) => ({ one, reason }));
  }).sort((a, b) => roleRank(snapshot, a.one.path) - roleRank(snapshot, b.one.path));
  const notes = [...derived.notes, ...linker.budget.takeNotes()];
  if (all.length === 0) {
    // Go's interfaces are met without being named, and Rust's traits in a block of their own.
    const used = await uses(linker, form, options);
    const none = `no type declares ${types[0]!.definition.name} as a base${owner ? " and overrides it" : ""}`;
    return { results: [], ...used, notes: [none, ...notes, ...used?.notes ?? []] };
  }
  const results = all.slice(0, citedCount(options)).map(({ one, reason }) => citeDefinition(snapshot, one, { reason }));
  return { results, total: all.length, notes };
};
