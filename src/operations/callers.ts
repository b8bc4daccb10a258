/** `callers`: every call site of a name, the resolved ones first. */
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { linkedProcedures } from "../resolve/definitions/interceptors.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject } from "../resolve/definitions/subject.ts";
import { Confidence } from "../resolve/references/classify.ts";
import { findReferences, listOf } from "../resolve/references/find.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { DefinitionSite } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import { isWithin } from "../workspace/paths.ts";
import { type CallCitation, citeCall, citeDefinition, type DefinitionCitation, toCite } from "./citations.ts";

const MAX_PRIMARY = 5;
/** By `Confidence`. */
const SCORES = [1, 0.7, 0.5, 0.2];

/** A label that distinguishes a definition from others with the same name. */
function labelOf({ path, definition: { symbol, name } }: DefinitionSite): string {
  return symbol === name && !rulesOf(path).globalModules ? path.split("/").slice(-2).join("/") : symbol;
}

/** With `within`, only the calls in that file or folder. */
export async function callers(
  resolver: Resolver,
  written: string,
  limits: ResultLimits & { within?: string } = {},
): Promise<Findings<CallCitation | DefinitionCitation>> {
  const { snapshot } = resolver;
  const subject = await findSubject(resolver, written);
  const { name, definitions: found, notes } = subject;
  const linked = await linkedProcedures(resolver, written, found);
  // An interceptor runs when the procedure that it intercepts is called.
  const intercepted = linked.filter(({ definition }) => !definition.intercepts);
  const interceptors = linked.filter(({ definition }) => definition.intercepts);
  const { within = "" } = limits;
  const references = await findReferences(resolver, { ...subject, definitions: [...found, ...intercepted] }, "calls", {
    isWanted: (path) => isWithin(path, within),
  });
  const sites = listOf(references);

  const hasSeveral = new Set(found.filter(({ definition }) => !definition.declaration).map(labelOf)).size > 1 ||
    intercepted.length > 0;
  const calls = toCite(sites, limits).map((site, i) => {
    const { confidence, proof, target } = site;
    const reason = hasSeveral && target ? `${proof}: ${labelOf(target)}` : proof ?? "by name";
    const primary = i < MAX_PRIMARY && (confidence < Confidence.UNLIKELY || i === 0);
    return citeCall(snapshot, site, {
      reason,
      primary,
      score: SCORES[confidence]!,
      isResolved: proof !== undefined,
      target,
    });
  });
  const hooks = interceptors.map((one) => {
    const { directive, name: base } = one.definition.intercepts!;
    return citeDefinition(snapshot, one, { reason: `${directive} ${base}` });
  });
  if (found.length === 0 && sites.length === 0) notes.push(await unknownNameNote(resolver, written));
  else if (found.length === 0) notes.push({ kind: "definedOutside", name: written.trim() });
  else if (found.every(({ path }) => !rulesOf(path).family)) {
    notes.push({ kind: "callersUnknown", name });
  } else if (sites.length === 0) {
    notes.push({ kind: "noCaller", name: written.trim(), within });
  }
  const { resolved, byName, ruledOut } = references;
  if (byName.length + ruledOut > 0) {
    notes.push({ kind: "referenceCounts", name, resolved: resolved.length, byName: byName.length, ruledOut });
  }
  notes.push(...resolver.budget.takeNotes(within));
  return { results: [...hooks, ...calls], total: hooks.length + sites.length, notes };
}
