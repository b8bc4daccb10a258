/** `refs`: every line that refers to a name, by file. */
import type { Snapshot } from "../index/snapshot.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { assignedFields, isAssignedField } from "../resolve/definitions/fields.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject, type Subject } from "../resolve/definitions/subject.ts";
import { rankAround, roleRank } from "../resolve/files/order.ts";
import { findReferences, type References } from "../resolve/references/find.ts";
import type { Reference } from "../resolve/references/reference.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { locationOf } from "../workspace/lines.ts";
import { mapInTurn, sortedBy } from "../workspace/lists.ts";
import { pathsOf } from "../workspace/paths.ts";
import type { Scope } from "../workspace/scope.ts";
import { citeReference, countDistinct, labelOf, type ReferenceCitation, toCite } from "./citations.ts";

interface RefsOptions extends ResultLimits {
  /** Only the references in this scope. */
  scope?: Scope;
  /** Only the lines that pass this test. */
  isWanted?: (reference: Reference) => boolean;
  /** Puts imports and definitions after the other lines, for a reader who asks how the name is used. */
  usesFirst?: boolean;
}

/** One reference for each line: the surest, and among equals the definition. */
function onePerLine(references: Reference[]): Reference[] {
  const rank = ({ confidence, kind }: Reference) =>
    2 * confidence - Number(kind === "definition" || kind === "override");
  return [...Map.groupBy(references, locationOf).values()]
    .map((ofLine) => sortedBy(ofLine, rank)[0]!);
}

/** Source comes before tests. Within each, the files with the surest references lead, and then those near `home`. */
function byFile(snapshot: Snapshot, references: Reference[], home: string): Reference[] {
  const nearness = rankAround(snapshot, home);
  const files = sortedBy(Map.groupBy(references, ({ path }) => path), ([path, lines]) => [
    roleRank(snapshot, path),
    lines.reduce((best, { confidence }) => Math.min(best, confidence), Infinity),
    path === home ? -Infinity : nearness(path),
    path,
  ]);
  return files.flatMap(([, lines]) => sortedBy(lines, ({ line }) => line));
}

/** The totals count lines, as grep does. A line is ruled out only if nothing on it may be a reference. */
function totalsOf(name: string, listed: Reference[], references: References): Note[] {
  const notes: Note[] = [];
  const resolved = listed.filter(({ proof }) => proof).length;
  const kinds = [...Map.groupBy(listed, ({ kind, label = kind, order }) => order === undefined ? kind : label)].map((
    [kind, all],
  ): [string, number] => [kind, all.length])
    .sort((a, b) => b[1] - a[1]);
  const files = new Set(pathsOf(listed)).size;
  if (files > 0) notes.push({ kind: "referenceCounts", files, resolved, byName: listed.length - resolved, kinds });

  const kept = new Set(references.found.map(locationOf));
  const reasons = new Map(
    references.ruledOut.filter((one) => !kept.has(locationOf(one))).map((one) => [locationOf(one), one.why]),
  );
  const counts = { otherDefinition: 0, otherLanguage: 0, comment: 0 };
  for (const why of reasons.values()) counts[why]++;
  if (reasons.size > 0) notes.push({ kind: "ruledOut", name, ...counts });
  return notes;
}

/** `refs` for a subject that has been found already. */
export async function citeReferencesOf(
  resolver: Resolver,
  subject: Subject,
  options: RefsOptions = {},
): Promise<Findings<ReferenceCitation> & { total: number }> {
  const { name, definitions } = subject;
  const { scope, isWanted = () => true } = options;
  const references = await findReferences(resolver, subject, "all", { isWanted: scope?.allows });
  const [home] = definitions.length > 0 ? definitions : await assignedFields(resolver, subject);
  const lines = byFile(resolver.snapshot, onePerLine(references.found.filter(isWanted)), home?.path ?? "");
  const isAside = ({ kind }: Reference) => kind === "import" || kind === "definition";
  const listed = sortedBy(lines, (one) => [!!options.usesFirst && isAside(one), one.order ?? 0]);

  const count = countDistinct(definitions);
  const results = await mapInTurn(toCite(listed, options), (reference) => {
    const { kind, label = kind, proof, target } = reference;
    const reason = !proof ? `${label}, by name` : count > 1 && target ? `${label}: ${labelOf(target)}` : label;
    return citeReference(resolver, reference, { type: "reference", reason, primary: false });
  });
  const notes = totalsOf(name, listed, references);
  if (count > 1) notes.push({ kind: "severalDefinitions", name, count });
  const isUnused = definitions.length > 0 && onePerLine(references.found).every(({ kind }) => kind === "definition");
  if (isUnused) notes.push({ kind: "noUse", name, scope });
  return { results, total: listed.length, notes: [...notes, ...resolver.budget.takeNotes(scope)] };
}

export async function refs(
  resolver: Resolver,
  written: string,
  options: RefsOptions = {},
): Promise<Findings<ReferenceCitation>> {
  const { notes, ...subject } = await findSubject(resolver, written);
  const findings = await citeReferencesOf(resolver, subject, options);
  if (subject.definitions.length === 0 && !await isAssignedField(resolver, subject)) {
    notes.push(
      findings.total > 0
        ? { kind: "noDefinition", name: written.trim(), nearNames: [] }
        : await unknownNameNote(resolver, written),
    );
  }
  return { ...findings, notes: [...notes, ...findings.notes] };
}
