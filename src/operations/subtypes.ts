/** `subtypes`: what extends or implements a type, or overrides a method. */
import type { ResultLimits } from "../resolve/budget.ts";
import { definitionRank } from "../resolve/definitions/find.ts";
import { linkedProcedures } from "../resolve/definitions/interceptors.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject, type Subject } from "../resolve/definitions/subject.ts";
import { roleRank } from "../resolve/files/order.ts";
import { positionOf, typeAround } from "../resolve/names/scope.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definesType, type DefinitionSite, distinct, keyOf, ownersOf } from "../resolve/symbols.ts";
import { anonymousOverrides, overridesIn, standIn, type Subtype, subtypesOf } from "../resolve/types/hierarchy.ts";
import type { Findings } from "../result/answer.ts";
import { firstOfEach, sortedBy } from "../workspace/lists.ts";
import { citeDefinition, type DefinitionCitation, toCite } from "./citations.ts";

interface SubtypeCitation extends DefinitionCitation {
  confidence: "resolved" | "name";
}

interface Entry {
  site: DefinitionSite;
  reason: string;
  isResolved: boolean;
}

/** The types to start from, and whether the subject is a member of them. A base from a library gets a stand-in. */
async function basesMeant(
  resolver: Resolver,
  subject: Subject,
): Promise<{ types: DefinitionSite[]; isMember: boolean }> {
  const { name, definitions } = subject;
  if (definitions.length === 0) {
    return { types: [standIn({ path: "", outline: { definitions: [], imports: [] } }, name, 1)], isMember: false };
  }
  const types = definitions.filter(definesType);
  if (types.length > 0) {
    const rankOf = (one: DefinitionSite) => definitionRank(resolver.snapshot, one);
    return { types: types.filter((one) => rankOf(one) === rankOf(types[0]!)), isMember: false };
  }
  for (const member of definitions.filter(({ definition }) => ownersOf(definition).length > 0)) {
    const owner = await typeAround(resolver, positionOf(member));
    if (owner) types.push(owner);
  }
  return { types: distinct(types), isMember: true };
}

function entriesOfTypes(subtypes: Subtype[]): Entry[] {
  const entries = subtypes.map(({ found, base, block, isImplicit, isPointer, isResolved }) => {
    const verb = block || isImplicit || (base.definition.kind === "type" && found.definition.kind === "class")
      ? "implements"
      : "extends";
    const form = isPointer ? ` as *${found.definition.name}` : "";
    return { site: block ?? found, reason: `${verb} ${base.definition.name}${form}`, isResolved };
  });
  const definedApart = subtypes.filter(({ block, found }) => block && block !== found);
  return [
    ...entries,
    ...definedApart.map(({ found, isResolved }) => ({ site: found, reason: "its definition", isResolved })),
  ];
}

export async function subtypes(
  resolver: Resolver,
  written: string,
  limits: ResultLimits = {},
): Promise<Findings<SubtypeCitation>> {
  const { snapshot } = resolver;
  const { notes, ...subject } = await findSubject(resolver, written);
  const { types, isMember } = await basesMeant(resolver, subject);
  const derived = await subtypesOf(resolver, types);
  const entries = isMember ? [] : entriesOfTypes(derived.subtypes);
  for (const subtype of isMember ? derived.subtypes : []) {
    const reason = `overrides ${subtype.base.definition.name}.${subject.name}`;
    for (const site of await overridesIn(resolver, subtype, subject.name)) {
      entries.push({ site, reason, isResolved: subtype.isResolved });
    }
  }
  const all = sortedBy(firstOfEach(entries, ({ site }) => keyOf(site)), ({ site }) => roleRank(snapshot, site.path));
  for (const site of await linkedProcedures(resolver, written, subject.definitions)) {
    const { intercepts } = site.definition;
    if (intercepts) all.push({ site, reason: `${intercepts.directive} ${intercepts.name}`, isResolved: true });
  }
  for (const base of isMember ? types : []) {
    const reason = `overrides ${base.definition.name}.${subject.name}`;
    for (const site of await anonymousOverrides(resolver, base, subject.name)) {
      all.push({ site, reason, isResolved: false });
    }
  }
  const results = toCite(all, limits).map(({ site, reason, isResolved }): SubtypeCitation => ({
    ...citeDefinition(snapshot, site, {
      reason: isResolved ? reason : `${reason}, by name`,
      score: isResolved ? 1 : 0.5,
    }),
    confidence: isResolved ? "resolved" : "name",
  }));

  const name = written.trim();
  if (subject.definitions.length === 0) {
    notes.push(all.length > 0 ? { kind: "definedOutside", name } : await unknownNameNote(resolver, written));
  } else if (all.length === 0) notes.push({ kind: "noSubtype", name, isMember });
  return { results, total: all.length, notes: resolver.withBudgetNotes([...notes, ...derived.notes]) };
}
