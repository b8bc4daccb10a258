/** `callers`: every call of a name, and every place that hands it on to be called. */
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { isAssignedField } from "../resolve/definitions/fields.ts";
import { linkedProcedures } from "../resolve/definitions/interceptors.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject } from "../resolve/definitions/subject.ts";
import { Confidence } from "../resolve/references/classify.ts";
import { findReferences } from "../resolve/references/find.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Reference } from "../resolve/references/reference.ts";
import { isType } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import { mapInTurn } from "../workspace/lists.ts";
import type { Scope } from "../workspace/scope.ts";
import {
  type CallCitation,
  citeDefinition,
  citeReference,
  countDistinct,
  type DefinitionCitation,
  labelOf,
  toCite,
} from "./citations.ts";

const MAX_PRIMARY = 5;
const LABELS: Partial<Record<Reference["kind"], string>> = {
  value: "as a value",
  read: "read",
  write: "written",
  string: "in a string",
  text: "in text",
};

/** Whether a reference may run the subject. A type runs only where it is called or handed on. */
function mayRun({ kind, confidence, label }: Reference, isValue: boolean): boolean {
  if (kind === "call") return true;
  if (confidence === Confidence.UNLIKELY) return false;
  return isValue || kind === "text" || label !== undefined;
}

/** With `scope`, only the calls in it. */
export async function callers(
  resolver: Resolver,
  written: string,
  limits: ResultLimits & { scope?: Scope } = {},
): Promise<Findings<CallCitation | DefinitionCitation>> {
  const { snapshot } = resolver;
  const subject = await findSubject(resolver, written);
  const { name, definitions: found, notes } = subject;
  const linked = await linkedProcedures(resolver, written, found);
  // An interceptor runs when the procedure that it intercepts is called.
  const intercepted = linked.filter(({ definition }) => !definition.intercepts);
  const interceptors = linked.filter(({ definition }) => definition.intercepts);
  const { scope } = limits;
  const references = await findReferences(resolver, { ...subject, definitions: [...found, ...intercepted] }, "uses", {
    isWanted: scope?.allows,
  });
  const isValue = found.some(({ definition }) => !isType(definition));
  const all = references.found;
  const lines = new Set<string>();
  // A line that holds a call needs no second entry. The sort is stable, so calls come first among equals.
  const isNew = ({ kind, path, line }: Reference) => lines.size < lines.add(`${path}:${line}`).size || kind === "call";
  const sites = all.filter((one) => mayRun(one, isValue)).filter(isNew).sort((a, b) => a.confidence - b.confidence);

  const hasSeveral = countDistinct(found) > 1 || intercepted.length > 0;
  const calls = await mapInTurn(toCite(sites, limits), async (site, i) => {
    const { confidence, proof, target, kind, label = LABELS[kind] } = site;
    const rule = hasSeveral && target ? `${proof}: ${labelOf(target)}` : proof ?? "by name";
    const primary = i < MAX_PRIMARY && (confidence < Confidence.UNLIKELY || i === 0);
    const more = { type: kind === "call" ? "call" : "reference", reason: label ? `${label}, ${rule}` : rule, primary };
    return { ...await citeReference(resolver, site, more), callee: site.name };
  });
  const hooks = interceptors.map((one) => {
    const { directive, name: base } = one.definition.intercepts!;
    return citeDefinition(snapshot, one, { reason: `${directive} ${base}` });
  });
  if (found.length === 0) {
    const isOutside = sites.length > 0 && !await isAssignedField(resolver, subject);
    notes.push(isOutside ? { kind: "definedOutside", name: written.trim() } : await unknownNameNote(resolver, written));
  } else if (found.every(({ path }) => !rulesOf(path).family)) {
    notes.push({ kind: "callersUnknown", name });
  } else if (sites.length === 0) {
    notes.push({ kind: "noCaller", name: written.trim(), scope });
  }
  const resolved = sites.filter(({ proof }) => proof).length;
  const ruledOut = references.ruledOut.filter(({ why }) => why !== "comment").length;
  if (sites.length + ruledOut > resolved) {
    notes.push({ kind: "callCounts", name, resolved, byName: sites.length - resolved, ruledOut });
  }
  const others = all.filter((one) => one.kind !== "call" && isNew(one)).length;
  if (others > 0) notes.push({ kind: "otherMentions", name, count: others });
  notes.push(...resolver.budget.takeNotes(scope));
  return { results: [...hooks, ...calls], total: hooks.length + sites.length, notes };
}
