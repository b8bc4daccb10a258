/** Fields that have no definition, since a constructor or a method makes them, as `self.size = 0` does. */
import { rulesOf } from "../../languages/table.ts";
import type { Subject } from "../definitions/subject.ts";
import { lineageOf, typeAround } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, ownerNameOf } from "../symbols.ts";
import { receiverBefore } from "../types/expressions.ts";
import { valueOfExpression } from "../types/infer.ts";
import { contextAt, type Offset } from "../types/receivers.ts";
import { typedFile } from "../types/typed_file.ts";
import { type CallSite, positionOfCall } from "./calls.ts";

async function typeOfReceiver(resolver: Resolver, site: CallSite, offset: Offset): Promise<DefinitionSite | undefined> {
  if (rulesOf(site.path).selfNames?.includes(site.call.receiver)) return typeAround(resolver, positionOfCall(site));
  const context = await contextAt(resolver, offset);
  const stretch = context && receiverBefore(context.file.text, offset.at, context.file.rules);
  const value = stretch && await valueOfExpression(context, stretch);
  return value?.kind === "instance" ? value.type : undefined;
}

/**
 * Whether such a field belongs to the class that the subject names, or to another. Undefined if the receiver's type is
 * not known, or makes no field of the name.
 */
export async function ownerOfAssignedField(
  resolver: Resolver,
  { owners, definitions }: Subject,
  site: CallSite,
  offset: Offset,
): Promise<"subject" | "other" | undefined> {
  const wanted = definitions.length > 0
    ? definitions.map(({ definition }) => ownerNameOf(definition))
    : owners.slice(-1);
  const type = wanted.length > 0 ? await typeOfReceiver(resolver, site, offset) : undefined;
  if (!type) return undefined;
  const lineage = await lineageOf(resolver, type);
  for (const { path, definition } of lineage) {
    if (!(await typedFile(resolver, path))?.fields(definition, site.call.name).length) continue;
    if (!lineage.some((one) => wanted.includes(one.definition.name))) return "other";
    return definitions.length === 0 ? "subject" : undefined;
  }
}
