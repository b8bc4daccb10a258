/** Members that a repository adds to a type which does not declare them. */
import { rulesOf } from "../../languages/table.ts";
import { positionOf, typeAround } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, isType, keyOf, ownerNameOf } from "../symbols.ts";

/** Whether a member may have been added to a type that does not declare it. */
export function isExtension(resolver: Resolver, member: DefinitionSite): Promise<boolean> {
  return resolver.remember(`extension ${keyOf(member)}`, async () => {
    const { typing, openTypes } = rulesOf(member.path);
    const { kind, nameLine, parent } = member.definition;
    // A property that is added to a type names an owner, but stands in no definition.
    if (kind === "variable" && parent < 0 && openTypes && ownerNameOf(member.definition)) return true;
    const owner = kind === "method" ? await typeAround(resolver, positionOf(member)) : undefined;
    if (owner && isType(owner.definition)) {
      // An owner from outside the repository has a stand-in, which is in no outline.
      if (!owner.outline.definitions.includes(owner.definition)) return true;
      if (openTypes === "extended" && owner.definition.kind === "type") return true;
    }
    const source = resolver.snapshot.source(member.path);
    const lines = [nameLine, nameLine + 1, member.outline.definitions[parent]?.nameLine ?? nameLine];
    return lines.some((line) => typing?.extensions?.test(source.line(line) ?? ""));
  });
}

/** Whether the repository may add a member of this name to an outside type, for the code in the file `from`. */
export function hasExtension(resolver: Resolver, from: string, name: string): Promise<boolean> | false {
  const { typing, openTypes, family } = rulesOf(from);
  if (!typing?.extensions && openTypes !== "extended") return false;
  return resolver.remember(`has extension ${family} ${name}`, async () => {
    for (const site of await resolver.definitions(from, name)) if (await isExtension(resolver, site)) return true;
    return resolver.budget.hasRefusedLookup;
  });
}
