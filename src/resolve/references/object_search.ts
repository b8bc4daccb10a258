/** Finds the references to objects that metadata declares. Their platform knows the ways to refer to one. */
import { rulesOf } from "../../languages/table.ts";
import { platformOf, repositoryOf } from "../platform.ts";
import type { Resolver } from "../resolver.ts";
import type { DefinitionSite } from "../symbols.ts";
import { Confidence } from "./classify.ts";
import type { Reference } from "./reference.ts";

/** Whether a definition is a whole object of metadata, and not a member of one. */
export function isObject({ path, definition: { parent, kind } }: DefinitionSite): boolean {
  return rulesOf(path).isMetadata === true && parent < 0 && kind !== "variable";
}

export async function searchObjects(resolver: Resolver, objects: DefinitionSite[]): Promise<Reference[]> {
  const references: Reference[] = [];
  const resolved = { confidence: Confidence.RESOLVED, proof: "qualified name" } as const;
  // An object has one definition in its configuration, and one in each extension that adopts it.
  for (const sites of Map.groupBy(objects, ({ definition }) => definition.symbol).values()) {
    const target = sites[0]!;
    const { name } = target.definition;
    for (const { path, definition } of sites) {
      references.push({ kind: "definition", path, line: definition.nameLine, name, order: -1, ...resolved, target });
    }
    const usages = await (await platformOf(target.path))?.usagesOf(repositoryOf(resolver), target) ?? [];
    for (const { isByName, ...usage } of usages) {
      const certainty = isByName ? { confidence: Confidence.POSSIBLE } : { ...resolved, target };
      references.push({ name, ...usage, ...certainty });
    }
  }
  return references;
}
