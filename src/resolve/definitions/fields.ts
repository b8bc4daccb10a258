/** Finds where a field is made that has no definition, as `self.size = 0` makes one. */
import { flatMapInTurn } from "../../workspace/lists.ts";
import { lineageOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { definesType, distinct } from "../symbols.ts";
import { typedFile } from "../types/typed_file.ts";
import { findDefinitions } from "./find.ts";
import type { WrittenName } from "./written_name.ts";

export interface AssignedField {
  path: string;
  line: number;
  /** The field's name, qualified by the class that assigns it. */
  symbol: string;
}

/** The first assignment of `Owner.name` in that class, and in each of its bases. Empty for a name without an owner. */
export async function assignedFields(resolver: Resolver, { name, owners }: WrittenName): Promise<AssignedField[]> {
  const { snapshot, budget } = resolver;
  const types = owners.length > 0 ? await findDefinitions(snapshot, owners.join("."), budget) : [];
  const lineages = await flatMapInTurn(types.filter(definesType), (type) => lineageOf(resolver, type));
  return flatMapInTurn(distinct(lineages), async ({ path, definition }) => {
    const [first] = (await typedFile(resolver, path))?.fields(definition, name) ?? [];
    if (!first) return [];
    return [{ path, line: snapshot.source(path).lineAt(first.start), symbol: `${definition.symbol}.${name}` }];
  });
}

export async function isAssignedField(resolver: Resolver, written: WrittenName): Promise<boolean> {
  return (await assignedFields(resolver, written)).length > 0;
}
