/** Questions about a type: its members, what derives from it, and what overrides one of its methods. */
import { citeOutlineEntry } from "../../operations/citations.ts";
import { subtypes as subtypesOf } from "../../operations/subtypes.ts";
import { definitionRank } from "../../resolve/definitions/find.ts";
import { findSubject } from "../../resolve/definitions/subject.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definesType, type DefinitionSite } from "../../resolve/symbols.ts";
import { allMembersOf } from "../../resolve/types/hierarchy.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import type { Intent } from "../question/intent.ts";
import { outline } from "./outline.ts";
import { citedCount, limitsOf, type Route } from "./route.ts";
import { qualifiedName, uses } from "./symbol.ts";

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
  const types = (await bestDefinitionsOf(resolver, intent)).filter(definesType);
  const all = await flatMapInTurn(types, async (type) => [type, ...await allMembersOf(resolver, type)]);
  const results = all.slice(0, citedCount(options))
    .map((one) => citeOutlineEntry(snapshot, one, one.definition.kind));
  return { results, total: all.length, notes: resolver.budget.takeNotes() };
};

export const subtypes: Route = async (resolver, intent, options) => {
  const found = await subtypesOf(resolver, qualifiedName(intent), limitsOf(options));
  if (found.results.length > 0) return found;
  const used = await uses(resolver, intent, options);
  return used && { ...used, notes: [...found.notes, ...used.notes] };
};
